-- One visit to one performance's waiting room. Times are seconds on kv's clock.
--
-- queue: who waits, in order. seen: when each of them last asked. inside: when each turn ends.
-- pace: how long turns have lately lasted. asked: when anyone last asked, and the stalls so far.
-- left: who has booked or gone, and has not asked to come back.
local queue, seen, inside, pace, asked, left = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5], KEYS[6]
local action, who, phase, lot = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local capacity, turn, absence = tonumber(ARGV[5]), tonumber(ARGV[6]), tonumber(ARGV[7])
local time = redis.call("TIME")
local now = time[1] + time[2] / 1e6
-- Turns are timed on a clock that stands still while the sale is paused.
local selling = now - tonumber(ARGV[8])

local usual_turn = math.min(turn, tonumber(redis.call("GET", pace)) or turn)
local function note_turns(count, length)
    if count > 0 then
        usual_turn = length + (usual_turn - length) * 0.95 ^ count
        redis.call("SET", pace, usual_turn, "EX", 86400)
    end
end

local function unqueue(member)
    redis.call("ZREM", seen, member)
    return redis.call("ZREM", queue, member) == 1
end

note_turns(redis.call("ZREMRANGEBYSCORE", inside, 0, selling), turn)
local ends = tonumber(redis.call("ZSCORE", inside, who))

if action == "count" then
    local present = now - (tonumber(redis.call("HGET", asked, "stalls")) or 0) - absence
    return { "crowd", redis.call("ZCOUNT", seen, present, "+inf"), redis.call("ZCARD", inside) }
elseif action == "leave" then
    local had_place = unqueue(who)
    redis.call("SADD", left, who)
    redis.call("EXPIRE", left, 86400)
    note_turns(redis.call("ZREM", inside, who), math.max(0, turn - ((ends or selling) - selling)))
    return { ends and "inside" or had_place and "queued" or "outside", 0, 0 }
elseif ends then
    return { "inside", 0, math.ceil(ends - selling) }
elseif action == "check" or action == "look" and redis.call("SISMEMBER", left, who) == 1 then
    return { "outside", 0, 0 }
end
redis.call("SREM", left, who)

-- Those who wait ask every 20 seconds. If all are silent for longer, the site has stalled, and that is nobody's
-- absence. After a quarter of an hour they have gone.
local last = redis.call("HMGET", asked, "at", "stalls")
local silence, stalls = now - (last[1] or now), tonumber(last[2]) or 0
if silence > 30 and silence < 900 then
    stalls = stalls + silence - 30
end
redis.call("HSET", asked, "at", now, "stalls", stalls)
local running = now - stalls

for _, absent in ipairs(redis.call("ZRANGE", seen, 0, running - absence, "BYSCORE", "LIMIT", 0, 500)) do
    unqueue(absent)
end
-- A lot is below 1, so all who came before the opening stand before all who came after it.
redis.call("ZADD", queue, "NX", phase == "early" and lot or now, who)
redis.call("ZADD", seen, running, who)

local vacant = phase == "open" and math.max(0, capacity - redis.call("ZCARD", inside)) or 0
local place = redis.call("ZRANK", queue, who) + 1 - vacant
local answer = { "queued", place, math.ceil(place * usual_turn / capacity) }
if phase == "early" then
    answer = { "early", 0, 0 }
elseif place <= 0 then
    unqueue(who)
    redis.call("ZADD", inside, selling + turn, who)
    answer = { "inside", 0, turn }
end
for _, key in ipairs({ queue, seen, inside, asked }) do
    redis.call("EXPIRE", key, 86400)
end
return answer
