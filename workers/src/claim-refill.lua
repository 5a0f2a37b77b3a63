-- Finds out whether Redis needs a refill, and gives that job to one worker at a time.
-- The marker holds the server's identity once it is filled, and the identity and a token while a worker fills it.
-- KEYS: the marker
-- ARGV: the server's identity, the claim that the caller holds ("" for none), a new claim, a claim's lifetime in ms
-- Result: 1 if the caller now holds the new claim and must refill, else 0
local identity, held, offered, lifetime = unpack(ARGV)
local marker = redis.call("GET", KEYS[1])

if marker and string.sub(marker, 1, #identity) == identity then
  if marker == held then redis.call("PEXPIRE", KEYS[1], lifetime) end
  return 0
end
redis.call("SET", KEYS[1], offered, "PX", lifetime)
return 1
