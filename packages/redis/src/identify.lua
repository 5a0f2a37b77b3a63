-- KEYS: a key that this server owns (see server-run.lua)
-- Result: the name of the server's run
return serverRun(KEYS[1])
