-- Sends the requests of a file in turn, and counts the responses that are not clean data.
-- args[1]: raw HTTP requests, each ended by a NUL
-- args[2]: text that every response must hold
-- args[3]: the mean think time before each request, in milliseconds; 0 for none
-- args[4]: the number of connections
-- prints: one line of JSON

local threads = {}

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  requests, sent, wrong, marker = {}, 0, 0, args[2]
  local file = assert(io.open(args[1], "rb"))
  for text in file:read("*a"):gmatch("([^%z]+)%z") do
    requests[#requests + 1] = text
  end
  file:close()
  think_ms = tonumber(args[3])
  if think_ms > 0 then
    local unused = tonumber(args[4])
    math.randomseed(#requests[1] + #requests[#requests])
    delay = function()
      local ms = math.floor(-think_ms * math.log(1 - math.random()))
      unused = unused - 1
      -- A server hangs up on a new connection that says nothing for 10 s, and on any that idles for 65 s.
      -- A browser would connect again, but wrk counts that as a failure.
      return ms % (unused >= 0 and 6000 or 60000)
    end
  end
end

function request()
  sent = sent + 1
  return requests[(sent - 1) % #requests + 1]
end

-- Errors come before the data or after it, so the two ends are enough, and the tool stays lighter than the servers.
function response(status, _, body)
  local errors = body:sub(1, 10) == '{"errors":' or body:sub(-2) == "]}" or body:find('"extensions"', -400, true)
  if status ~= 200 or errors or not body:find(marker, 1, true) then
    wrong = wrong + 1
  end
end

function done(summary, latency)
  local failed = summary.errors.connect + summary.errors.read + summary.errors.write + summary.errors.timeout
  for _, thread in ipairs(threads) do
    failed = failed + thread:get("wrong")
  end
  print(string.format(
    '{"requests":%d,"seconds":%f,"errors":%d,"p50":%f,"p95":%f,"p99":%f}',
    summary.requests, summary.duration / 1e6, failed,
    latency:percentile(50) / 1000, latency:percentile(95) / 1000, latency:percentile(99) / 1000
  ))
end
