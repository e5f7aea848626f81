-- The requests of one wrk thread, as its `name=value` arguments describe them.
--
--   cookies      a file of `cookie` headers, which are used in turn
--   performance  book, starting at `seat` and moving on by `step`, which is 1 unless given
--   paths        a pattern for the path, with a %d for a random number from 1 to `among`
--   codes        a file of generated codes, one a line. Each request follows a random one, of the first `among`
--   token        make a link, with this API token
--   status       what every answer must be. Without it, any from 400 up is wrong
--   pause        milliseconds between a client's requests

local threads = {}

function setup(thread)
    table.insert(threads, thread)
end

function init(arguments)
    local given, cookies, sent = {}, {}, 0
    for _, argument in ipairs(arguments) do
        local name, value = argument:match("(%w+)=(.*)")
        given[name] = value
    end
    for cookie in given.cookies and io.lines(given.cookies) or string.gmatch("", ".") do
        table.insert(cookies, cookie:match("^cookie: (.*)"))
    end
    local random = assert(io.open("/dev/urandom", "rb"))
    local a, b, c, d = random:read(4):byte(1, 4)
    random:close()
    local run = ((a * 256 + b) * 256 + c) * 256 + d
    math.randomseed(run)
    wrk.headers["User-Agent"] = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"

    local codes = given.codes and assert(io.open(given.codes)):read("*a")
    local fixed = wrk.format()
    local before, after = fixed:match("^(GET )%S+(.*)$")
    local function next_request()
        sent = sent + 1
        wrk.headers["Cookie"] = cookies[sent % math.max(1, #cookies) + 1]
        local path = given.paths and given.paths:format(math.random(tonumber(given.among)))
        if codes then
            local start = 12 * (math.random(tonumber(given.among)) - 1)
            path = "/" .. codes:sub(start + 1, start + 11)
        end
        if given.token then
            local headers = { ["Authorization"] = "Bearer " .. given.token, ["Content-Type"] = "application/json" }
            local link = '{"url":"https://www.site-%d.example/articles/%d?utm_source=newsletter&id=%d"}'
            return wrk.format("POST", nil, headers, link:format(math.floor(1000 ^ math.random()), run, sent))
        end
        if not given.performance then
            return #cookies == 0 and before .. path .. after or wrk.format("GET", path)
        end
        -- wrk asks for one request that it never sends.
        local seat = given.seat + math.max(0, sent - 2) * (given.step or 1)
        wrk.headers["Content-Type"] = "application/json"
        wrk.headers["Idempotency-Key"] = string.format("%08x-%d-%d", math.random(2 ^ 31 - 1), run, sent)
        return wrk.format("POST", nil, nil, string.format('{"performance_id":"%s","seat_ids":[%d]}', given.performance, seat))
    end
    request = (given.paths or given.cookies or codes or given.token) and next_request or function()
        return fixed
    end

    -- Looking at each answer from Lua would slow wrk, and so flatter us against nginx.
    counts = given.status and { expected = 0, wrong = 0 }
    response = given.status
        and function(status, _, body)
            local kind = status == tonumber(given.status) and "expected" or "wrong"
            counts[kind] = counts[kind] + 1
            if kind == "wrong" and counts.wrong == 1 then
                print(status, body)
            end
        end
    delay = given.pause and function()
        return math.random(0, 2 * given.pause)
    end
end

function done(summary)
    local errors = summary.errors
    local tally = threads[1]:get("counts") or { expected = summary.requests, wrong = errors.status }
    local wrong = tally.wrong + errors.connect + errors.read + errors.write + errors.timeout
    print(('{"seconds":%f,"expected":%d,"wrong":%d}'):format(summary.duration / 1e6, tally.expected, wrong))
end
