-- Bucket::take in bucket.rs, on kv's clock. Numbers travel as text, or Redis would cut off their fractions.
local burst, per_second = tonumber(ARGV[1]), tonumber(ARGV[2])
local time = redis.call("TIME")
local now = time[1] + time[2] / 1e6

local bucket = redis.call("HMGET", KEYS[1], "taken", "at")
local refilled = math.max(0, now - (bucket[2] or now)) * per_second
local taken = math.max(0, (bucket[1] or 0) - refilled) + 1
if taken > burst then
    return tostring((taken - burst) / per_second)
end

redis.call("HSET", KEYS[1], "taken", taken, "at", now)
redis.call("EXPIRE", KEYS[1], math.ceil(taken / per_second))
return "0"
