local function queens(n)
  local columns, rising, falling = {}, {}, {}
  for i = 1, 2 * n do
    columns[i], rising[i], falling[i] = false, false, false
  end
  local function place(row)
    if row == n then
      return 1
    end
    local found = 0
    for column = 1, n do
      local up, down = row + column, row - column + n + 1
      if not (columns[column] or rising[up] or falling[down]) then
        columns[column], rising[up], falling[down] = true, true, true
        found = found + place(row + 1)
        columns[column], rising[up], falling[down] = false, false, false
      end
    end
    return found
  end
  return place(0)
end

print(queens(11))
