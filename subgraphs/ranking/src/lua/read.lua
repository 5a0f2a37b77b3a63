#!lua flags=no-writes
-- Reads the head of one ranking.
--
-- KEYS[1]  the index (see write.lua)
-- ARGV[1]  the set's name
-- ARGV[2]  how many members to read
-- Result   nil if there is no such set; else the revision, 1 if the list ends with these members, and the members

local revision, extent = unpack(redis.call("HMGET", KEYS[1], "revision", ARGV[1]))
if not extent then return nil end
local members = redis.call("ZRANGE", KEYS[1] .. ":" .. ARGV[1], 0, ARGV[2] - 1, "REV")
local whole = extent == "whole" and #members < tonumber(ARGV[2])
return { revision, whole and 1 or 0, members }
