#!lua flags=no-writes
-- Reads the views that some articles have waiting.
--
-- KEYS[1]  the shard (see record.lua)
-- ARGV     article ids
-- Result   for each batch that holds any of them: its id, and a list of article ids and views in turn

local found = {}
for _, id in ipairs(redis.call("HKEYS", KEYS[1])) do
  local views = {}
  for _, article in ipairs(ARGV) do
    local count = redis.call("HGET", KEYS[1] .. ":" .. id, article)
    if count then
      table.insert(views, article)
      table.insert(views, count)
    end
  end
  if #views > 0 then table.insert(found, { id, views }) end
end
return found
