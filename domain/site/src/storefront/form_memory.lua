-- A visitor's latest form, and its answer once it has one.
local step, exact, content, seconds = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local latest = redis.call("HMGET", KEYS[1], "exact", "content", "answer")

if step == "begin" then
    if latest[1] == exact then
        return { latest[3] and "resent" or "busy", latest[3] or "" }
    elseif latest[2] == content then
        return { latest[3] and "repeated" or "busy", latest[3] or "" }
    end
    redis.call("DEL", KEYS[1])
    redis.call("HSET", KEYS[1], "exact", exact, "content", content)
    redis.call("EXPIRE", KEYS[1], seconds)
elseif latest[1] == exact then
    -- No seconds at all deletes the key.
    redis.call("HSET", KEYS[1], "answer", ARGV[5])
    redis.call("EXPIRE", KEYS[1], seconds)
end
return { "new", "" }
