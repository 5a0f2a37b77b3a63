-- Edits the rankings' sorted sets. Each is exactly the head of its list: all that it lacks rank below its last member.
--
-- KEYS[1]  the index: a hash of "revision", and of each set's name to "whole" (it holds its entire list) or "head".
--          A set is KEYS[1]:NAME.
-- ARGV[1]  the revision that the edits start from. Sets at any other are dropped.
-- ARGV[2]  the revision that they lead to
-- ARGV[3]  the most members that a set keeps
-- ARGV[4]  a head with fewer members than this needs filling
-- ARGV[5]  JSON: a list of [name, "update" | "fill" | "drop", [[member, score], ...]]; a score of "-inf" removes
-- Result   the names of the updated sets that need filling

local index, capacity = KEYS[1], tonumber(ARGV[3])

local function drop(name)
  redis.call("HDEL", index, name)
  redis.call("DEL", index .. ":" .. name)
end

local function fill(name, entries)
  drop(name)
  for _, entry in ipairs(entries) do redis.call("ZADD", index .. ":" .. name, entry[2], entry[1]) end
  redis.call("HSET", index, name, #entries < capacity and "whole" or "head")
end

-- Returns whether the set needs filling.
local function update(name, entries)
  local set, extent = index .. ":" .. name, redis.call("HGET", index, name)
  if not extent then return false end
  -- Below a head's last member lie articles that Redis does not know, so whatever falls there must leave.
  local cutMember, cutScore = "", -math.huge
  if extent == "head" then
    local last = redis.call("ZRANGE", set, 0, 0, "WITHSCORES")
    if #last == 0 then return true end
    cutMember, cutScore = last[1], tonumber(last[2])
  end
  for _, entry in ipairs(entries) do
    local member, score = entry[1], tonumber(entry[2])
    if score > -math.huge and (score > cutScore or (score == cutScore and member >= cutMember)) then
      redis.call("ZADD", set, entry[2], member)
    else
      redis.call("ZREM", set, member)
    end
  end
  if redis.call("ZREMRANGEBYRANK", set, 0, -capacity - 1) > 0 then redis.call("HSET", index, name, "head") end
  return extent == "head" and redis.call("ZCARD", set) < tonumber(ARGV[4])
end

if redis.call("HGET", index, "revision") ~= ARGV[1] then
  for _, name in ipairs(redis.call("HKEYS", index)) do drop(name) end
end
-- A script that fails midway is not undone, so the sets have no revision until it ends.
redis.call("HSET", index, "revision", "")
local short = {}
for _, edit in ipairs(cjson.decode(ARGV[5])) do
  local name, action, entries = edit[1], edit[2], edit[3]
  if action == "drop" then
    drop(name)
  elseif action == "fill" then
    fill(name, entries)
  elseif update(name, entries) then
    table.insert(short, name)
  end
end
redis.call("HSET", index, "revision", ARGV[2])
return short
