#!lua flags=allow-oom
-- Closes the shard's batches to further views. While sealed ones are still waiting it closes no more,
-- so batches do not pile up when PostgreSQL is down.
--
-- KEYS[1]  the shard (see record.lua)
-- Result   for each sealed batch: its id, and a list of its fields and their views in turn

local batches = redis.call("HGETALL", KEYS[1])
local ids = {}
for i = 1, #batches, 2 do
  if batches[i + 1] == "sealed" then table.insert(ids, batches[i]) end
end
if #ids == 0 then ids = redis.call("HKEYS", KEYS[1]) end

local sealed = {}
for i, id in ipairs(ids) do
  redis.call("HSET", KEYS[1], id, "sealed")
  sealed[i] = { id, redis.call("HGETALL", KEYS[1] .. ":" .. id) }
end
return sealed
