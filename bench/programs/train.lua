-- Some of what scripts do: sort, match patterns, build strings, call closures and fail.
local seed = 1
local function random(bound)
  seed = (seed * 16807) % 2147483647
  return seed % bound + 1
end

local words, counts = {}, {}
for i = 1, 250 do
  words[i] = string.format("%s%d", string.char(96 + random(26)):rep(random(4)), random(30))
end
table.sort(words, function(a, b) return #a < #b or (#a == #b and a < b) end)
for letters, number in table.concat(words, " "):gmatch("(%a+)(%d+)") do
  counts[letters] = (counts[letters] or 0) + tonumber(number)
end

local Shape = {}
Shape.__index = Shape
function Shape:area() return self.width * self.height end
local total = 0
for letters, count in pairs(counts) do
  total = total + setmetatable({width = #letters, height = count}, Shape):area()
  if not pcall(function() assert(count % 7 ~= 0) end) then total = total + 1 end
end

local function fibonacci(n) return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2) end
print(total, fibonacci(16))
