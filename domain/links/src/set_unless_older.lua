local version, json, lifetime, deadline = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local held = redis.call("GET", KEYS[1])
if held and tonumber(string.match(held, "^%d+")) > tonumber(version) then
    return
end

local seconds = math.min(lifetime, deadline - redis.call("TIME")[1])
if seconds > 0 then
    redis.call("SET", KEYS[1], version .. " " .. json, "EX", seconds)
end
