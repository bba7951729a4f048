local groups, state = {}, 1
for _ = 1, 200000 do
  local letters = {}
  for i = 1, 5 do
    state = state * 16807 % 2147483647
    letters[i] = string.char(97 + state % 20)
  end
  local word = table.concat(letters)
  table.sort(letters)
  local key = table.concat(letters)
  groups[key] = groups[key] or {}
  table.insert(groups[key], word)
end
local lines = {}
for _, words in pairs(groups) do
  table.sort(words)
  lines[#lines + 1] = table.concat(words, " ")
end
table.sort(lines)
print(#table.concat(lines, "/"))
