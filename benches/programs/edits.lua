local byte, min = string.byte, math.min

local function letters(length, state)
  local parts = {}
  for i = 1, length do
    state = state * 16807 % 2147483647
    parts[i] = string.sub("ACGT", state % 4 + 1, state % 4 + 1)
  end
  return table.concat(parts)
end

local function edit_distance(a, b)
  local above = {}
  for j = 0, #b do
    above[j + 1] = j
  end
  for i = 1, #a do
    local row = { i }
    for j = 1, #b do
      local cost = byte(a, i) == byte(b, j) and 0 or 1
      row[j + 1] = min(above[j] + cost, above[j + 1] + 1, row[j] + 1)
    end
    above = row
  end
  return above[#above]
end

print(edit_distance(letters(1800, 1), letters(1800, 2)))
