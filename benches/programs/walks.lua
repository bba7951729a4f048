local steps = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
local visits, squares, x, y, state = {}, {}, 0, 0, 1
for _ = 1, 1000000 do
  state = state * 16807 % 2147483647
  local step = steps[state // 8 % 4 + 1]
  x, y = x + step[1], y + step[2]
  local key = x .. "," .. y
  if not visits[key] then
    squares[#squares + 1] = { x, y }
  end
  visits[key] = (visits[key] or 0) + 1
end
local border, count = {}, 0
for _, square in ipairs(squares) do
  local key = (square[1] + 1) .. "," .. square[2]
  if not visits[key] and not border[key] then
    border[key], count = true, count + 1
  end
end
print(#squares * count)
