local directions = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

local function explore(n, seed)
  local steps = {}
  for y = 0, n - 1 do
    local row = {}
    for x = 0, n - 1 do
      row[x + 1] = (x * x + y * seed + x * y) % 7 == 3 and -2 or -1
    end
    steps[y + 1] = row
  end
  steps[1][1] = 0
  local queue, head, total = { { 1, 1 } }, 1, 0
  while head <= #queue do
    local x, y = queue[head][1], queue[head][2]
    head = head + 1
    total = total + steps[y][x]
    for i = 1, 4 do
      local u, v = x + directions[i][1], y + directions[i][2]
      if u >= 1 and u <= n and v >= 1 and v <= n and steps[v][u] == -1 then
        steps[v][u] = steps[y][x] + 1
        queue[#queue + 1] = { u, v }
      end
    end
  end
  return total
end

local total = 0
for seed = 1, 8 do
  total = total + explore(300, seed)
end
print(total)
