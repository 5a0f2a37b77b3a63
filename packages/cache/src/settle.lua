-- Releases the locks that still hold this token, and stores entries.
-- KEYS: the entries, then the locks. ARGV: the token, then each entry's text and its expiry in this server's ms.
-- Returns: nothing.
local count = (#ARGV - 1) / 2
for i = count + 1, #KEYS do
  if redis.call("GET", KEYS[i]) == ARGV[1] then redis.call("DEL", KEYS[i]) end
end
for i = 1, count do
  redis.call("SET", KEYS[i], ARGV[2 * i], "PXAT", ARGV[2 * i + 1])
end
