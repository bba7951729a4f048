local sqrt = math.sqrt

local function advance(bodies, dt)
  for i = 1, #bodies do
    local a = bodies[i]
    for j = i + 1, #bodies do
      local b = bodies[j]
      local dx = a.x - b.x
      local dy = a.y - b.y
      local square = dx * dx + dy * dy + 0.01
      local pull = dt / (square * sqrt(square))
      a.vx = a.vx - dx * b.mass * pull
      a.vy = a.vy - dy * b.mass * pull
      b.vx = b.vx + dx * a.mass * pull
      b.vy = b.vy + dy * a.mass * pull
    end
  end
  for i = 1, #bodies do
    local body = bodies[i]
    body.x = body.x + dt * body.vx
    body.y = body.y + dt * body.vy
  end
end

local bodies = {}
for i = 1, 5 do
  bodies[i] = { x = i * 1.5, y = i % 3 * 1.0, vx = 0.0, vy = 0.1 * i, mass = 1.0 + i }
end
for _ = 1, 150000 do
  advance(bodies, 0.001)
end
print(math.floor(1000 * bodies[1].x))
