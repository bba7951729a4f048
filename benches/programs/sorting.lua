local function sift(xs, root, last)
  while 2 * root <= last do
    local child = 2 * root
    if child < last and xs[child] < xs[child + 1] then
      child = child + 1
    end
    if xs[root] >= xs[child] then
      break
    end
    xs[root], xs[child] = xs[child], xs[root]
    root = child
  end
end

local n, xs = 250000, {}
for i = 1, n do
  xs[i] = (i - 1) * 7919 % 1000003
end
for i = n // 2, 1, -1 do
  sift(xs, i, n)
end
for last = n, 2, -1 do
  xs[1], xs[last] = xs[last], xs[1]
  sift(xs, 1, last - 1)
end
print(xs[n // 2 + 1])
