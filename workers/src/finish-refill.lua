-- Marks Redis as filled, unless the claim has gone: then Redis lost data again during the refill.
-- KEYS: the marker
-- ARGV: the server's identity, the caller's claim
-- Result: none
if redis.call("GET", KEYS[1]) == ARGV[2] then redis.call("SET", KEYS[1], ARGV[1]) end
