-- Names this run of this server: the name is another after a restart, and on a replica.
-- `key` is the caller's to choose, and is written only where the user may not call INFO.
local function serverRun(key)
  -- Asking first keeps a refusal out of the server's ACL log.
  local _, allowed = pcall(redis.acl_check_cmd, "INFO")
  local info = allowed and redis.pcall("INFO", "server")
  local run = type(info) == "string" and string.match(info, "run_id:(%x+)")
  if run then return run end

  -- The key is sent to no replica and no append-only file, so it can leave this run only in a snapshot.
  -- That shows: SETRANGE stores digits as "raw", and loading a snapshot turns them into an "int".
  if redis.call("OBJECT", "ENCODING", key) ~= "raw" then
    redis.set_repl(redis.REPL_NONE)
    redis.call("DEL", key)
    redis.call("SETRANGE", key, 0, table.concat(redis.call("TIME")))
    redis.set_repl(redis.REPL_ALL)
  end
  return redis.call("GET", key)
end
