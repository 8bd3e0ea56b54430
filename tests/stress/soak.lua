-- For wrk. The arguments are paths: most requests get the first, and one in a hundred each of the
-- others. One in four ends its connection.
local paths

function init(args)
    paths = args
end

function request()
    local path = paths[math.random(100)] or paths[1]
    return wrk.format("GET", path, math.random(4) == 1 and { Connection = "close" } or {})
end

function delay()
    return math.random(0, 40)
end
