local function map(items, f)
  local results = {}
  for i = 1, #items do
    results[i] = f(items[i])
  end
  return results
end

local function filter(items, f)
  local kept = {}
  for i = 1, #items do
    if f(items[i]) then
      kept[#kept + 1] = items[i]
    end
  end
  return kept
end

local function generator(state)
  return function()
    state = (state * 1103515245 + 12345) % 2147483648
    return state
  end
end

local function compose(f, g)
  return function(x)
    return g(f(x))
  end
end

local step, total, range = generator(1), 0, {}
for i = 1, 1000 do
  range[i] = i
end
for turn = 0, 999 do
  local scale = compose(function(x)
    return x % 1000
  end, function(x)
    return x * turn
  end)
  local drawn = map(range, function()
    return step()
  end)
  local kept = filter(drawn, function(x)
    return x % 3 ~= 0
  end)
  for _, x in ipairs(map(kept, scale)) do
    total = total + x
  end
end
print(total)
