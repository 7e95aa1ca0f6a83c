-- A workload that differs from the training one: a sieve, a search of a grid, and a word count.
local function primes_below(limit)
  local crossed, found = {}, 0
  for number = 2, limit do
    if not crossed[number] then
      found = found + 1
      for multiple = number * number, limit, number do crossed[multiple] = true end
    end
  end
  return found
end

local function paths(width, height, known)
  if width == 0 or height == 0 then return 1 end
  local key = width .. "x" .. height
  known[key] = known[key] or (paths(width - 1, height, known) + paths(width, height - 1, known)) % 9973
  return known[key]
end

local function commonest_tag(path)
  local counts, best = {}, nil
  for line in io.lines(path) do
    for tag in line:gmatch("<(%u+)>") do
      counts[tag] = (counts[tag] or 0) + 1
      if not best or counts[tag] > counts[best] then best = tag end
    end
  end
  return best
end

print(primes_below(30000), paths(50, 50, {}), commonest_tag("dream.xml"))
