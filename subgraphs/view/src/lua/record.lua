-- Takes each reader's window, and counts the views that got one into the shard's open batch.
--
-- KEYS[1]    the shard: a hash from each batch's id to "sealed", or to the run of the server that opened it.
--            A batch is the hash KEYS[1]:ID, from article id to views.
-- KEYS[2..]  each view's window
-- ARGV[1]    an id for the batch, should one have to be opened
-- ARGV[2]    the window in seconds; 0 counts every view
-- ARGV[3..]  each view's article id
-- Result     for each view, 1 if it counted and 0 if not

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

local batch
local counted = {}
for i = 2, #KEYS do
  if ARGV[2] == "0" or redis.call("SET", KEYS[i], 1, "NX", "EX", ARGV[2]) then
    batch = batch or openBatch()
    redis.call("HINCRBY", batch, ARGV[i + 1], 1)
    counted[i - 1] = 1
  else
    counted[i - 1] = 0
  end
end
return counted
