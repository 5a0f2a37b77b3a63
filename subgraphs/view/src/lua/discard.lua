#!lua flags=allow-oom
-- Deletes batches that the ledger has.
--
-- KEYS[1]  the shard (see record.lua)
-- ARGV     batch ids
-- Result   none

for _, id in ipairs(ARGV) do
  redis.call("HDEL", KEYS[1], id)
  redis.call("UNLINK", KEYS[1] .. ":" .. id)
end
