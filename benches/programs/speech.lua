local counts, state = {}, 7
for _ = 1, 40000 do
  local parts = {}
  for i = 1, 12 do
    state = state * 16807 % 2147483647
    parts[i] = "w" .. state % 300
  end
  local words = {}
  for word in table.concat(parts, " "):upper():gmatch("[^ ]+") do
    words[#words + 1] = word
  end
  for i = 2, #words do
    local pair = words[i - 1] .. " " .. words[i]
    counts[pair] = (counts[pair] or 0) + 1
  end
end

local distinct, most = 0, 0
for _, count in pairs(counts) do
  distinct, most = distinct + 1, math.max(most, count)
end
print(distinct * most)
