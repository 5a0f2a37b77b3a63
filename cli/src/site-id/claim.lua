#!lua flags=allow-oom
-- Claims a site's prefix for one run of one database, and gives the calling process a lease on it.
--
-- KEYS[1]  the holder: a hash of its run, its generation, and the run that it took for dead
-- KEYS[2]  the leases of the holder's processes, scored by their ends
-- ARGV[1]  the caller's run
-- ARGV[2]  the latest generation that the caller's database knows of
-- ARGV[3]  the caller's role: "starting", "running", or "issuing" for an id that was made for its database
-- ARGV[4]  the caller's process
-- ARGV[5]  the lease in milliseconds
-- Result   the generation and 0, or if it is refused, 0 and the end of the holder's last lease (0 if it has none)

local run, known, role = ARGV[1], tonumber(ARGV[2]), ARGV[3]
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call("ZREMRANGEBYSCORE", KEYS[2], "-inf", now)

local holder, generation, presumedDead = unpack(redis.call("HMGET", KEYS[1], "run", "generation", "presumedDead"))
generation = tonumber(generation) or 0

if holder ~= run then
  local leasedUntil = tonumber(redis.call("ZRANGE", KEYS[2], -1, -1, "WITHSCORES")[2]) or 0
  -- A later generation is a database that has used the prefix since this one last did.
  local isSuccessor = generation <= known
  local granted = role == "issuing"
    or role == "starting" and isSuccessor and leasedUntil == 0
    or role == "running" and (isSuccessor or leasedUntil == 0 or presumedDead == run)
  if not granted then return { 0, leasedUntil } end

  generation = math.max(generation, known) + 1
  redis.call("HSET", KEYS[1], "run", run, "generation", generation, "presumedDead", role == "starting" and holder or "")
  redis.call("DEL", KEYS[2])
end

redis.call("ZADD", KEYS[2], now + ARGV[5], ARGV[4])
redis.call("PEXPIRE", KEYS[2], ARGV[5])
return { generation, 0 }
