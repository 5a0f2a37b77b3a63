-- Reads entries, and tries to take the refresh lock of the first few.
-- KEYS: every entry, then the locks to try. ARGV: the number of entries, the lock's token, its life in ms.
-- Returns: this server's time in ms, the entries (nil where absent), and 1 or 0 for each lock.
local count = tonumber(ARGV[1])
local time = redis.call("TIME")
local taken = {}
for i = count + 1, #KEYS do
  taken[i - count] = redis.call("SET", KEYS[i], ARGV[2], "NX", "PX", ARGV[3]) and 1 or 0
end
return { time[1] * 1000 + math.floor(time[2] / 1000), redis.call("MGET", unpack(KEYS, 1, count)), taken }
