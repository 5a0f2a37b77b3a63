-- Takes each reader's window, and counts the views that got one into the shard's open batch.
--
-- KEYS[1]    the shard: a hash from each batch's id to "sealed", or to the run of the server that opened it.
--            A batch is the hash KEYS[1]:ID, from an article's id to its views, and from "-ID" to those that are unranked.
-- KEYS[2..]  for each view: its reader's window, and its address's. That is a hash of the address's views of each
--            article, with those of its self-named readers under "".
-- ARGV[1]    an id for the batch, should one have to be opened
-- ARGV[2]    the window in seconds; 0 counts and ranks every view
-- ARGV[3]    how many of an address's views of one article are ranked
-- ARGV[4..]  for each view: its article's id, its field in the address's hash, and 1 if its reader is self-named
-- Result     for each view, 1 if it counted and 0 if not

-- Reader ids cost nothing to invent, and each that counts takes a key, so an address has room for only so many.
local MOST_AT_ARTICLE, MOST_IN_SHARD = 1000, 2500

local window, mostRanked = ARGV[2], tonumber(ARGV[3])

local function openBatch()
  -- A batch from another run came back with a snapshot or a replica. The ledger may have it already,
  -- and would then turn away whatever was added to it.
  local run = serverRun(KEYS[1] .. ":run")
  local batches = redis.call("HGETALL", KEYS[1])
  for i = 1, #batches, 2 do
    if batches[i + 1] == run then return KEYS[1] .. ":" .. batches[i] end
  end
  redis.call("HSET", KEYS[1], ARGV[1], run)
  return KEYS[1] .. ":" .. ARGV[1]
end

-- Which of the address's views of the article this is, from 1. False for one that does not count.
local function admit(reader, address, field, selfNamed)
  if selfNamed then
    local seen = redis.call("HMGET", address, field, "")
    if tonumber(seen[1] or 0) >= MOST_AT_ARTICLE or tonumber(seen[2] or 0) >= MOST_IN_SHARD then return false end
  end
  if not redis.call("SET", reader, 1, "NX", "EX", window) then return false end
  if selfNamed then redis.call("HINCRBY", address, "", 1) end
  local nth = redis.call("HINCRBY", address, field, 1)
  if nth == 1 then redis.call("EXPIRE", address, window, "NX") end
  return nth
end

local batch
local counted = {}
for i = 1, (#KEYS - 1) / 2 do
  local article = ARGV[3 * i + 1]
  local nth = window == "0" and 1 or admit(KEYS[2 * i], KEYS[2 * i + 1], ARGV[3 * i + 2], ARGV[3 * i + 3] == "1")
  if nth then
    batch = batch or openBatch()
    redis.call("HINCRBY", batch, article, 1)
    if nth > mostRanked then redis.call("HINCRBY", batch, "-" .. article, 1) end
  end
  counted[i] = nth and 1 or 0
end
return counted
