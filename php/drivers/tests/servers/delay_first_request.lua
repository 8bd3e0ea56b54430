-- ReactPHP accepts one connection per iteration, which takes minutes if 10,000 others are busy.
-- So wrk opens all connections first, and sends the first request of each after three seconds.
local remaining_count = 10000

function delay()
    remaining_count = remaining_count - 1
    return remaining_count >= 0 and 3000 or 0
end
