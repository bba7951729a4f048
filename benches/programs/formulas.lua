local function build(depth, n)
  if depth == 0 then
    return n % 3 == 0 and { kind = "name", name = "x" } or { kind = "number", value = n % 10 }
  elseif n % 5 == 0 then
    return { kind = "negate", operand = build(depth - 1, n + 1) }
  end
  local kind = n % 2 == 0 and "add" or "multiply"
  return { kind = kind, left = build(depth - 1, 2 * n + 1), right = build(depth - 1, 3 * n + 2) }
end

local function evaluate(node, names)
  if node.kind == "number" then
    return node.value
  elseif node.kind == "name" then
    return names[node.name]
  elseif node.kind == "negate" then
    return -evaluate(node.operand, names)
  elseif node.kind == "add" then
    return evaluate(node.left, names) + evaluate(node.right, names)
  end
  return evaluate(node.left, names) * evaluate(node.right, names) % 1009
end

local tree, total = build(13, 1), 0
for x = 0, 599 do
  total = total + evaluate(tree, { x = x })
end
print(total)
