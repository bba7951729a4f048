local known = { 1 }

local function chain(n)
  if not known[n] then
    known[n] = 1 + chain(n % 2 == 0 and n // 2 or 3 * n + 1)
  end
  return known[n]
end

local longest = 0
for n = 1, 599999 do
  longest = math.max(longest, chain(n))
end
print(longest)
