from dataclasses import dataclass
from math import floor, sqrt


@dataclass(slots=True)
class Body:
    x: float
    y: float
    vx: float
    vy: float
    mass: float


def advance(bodies: list[Body], dt: float) -> None:
    for i, a in enumerate(bodies):
        for b in bodies[i + 1 :]:
            dx = a.x - b.x
            dy = a.y - b.y
            square = dx * dx + dy * dy + 0.01
            pull = dt / (square * sqrt(square))
            a.vx -= dx * b.mass * pull
            a.vy -= dy * b.mass * pull
            b.vx += dx * a.mass * pull
            b.vy += dy * a.mass * pull
    for body in bodies:
        body.x += dt * body.vx
        body.y += dt * body.vy


def main() -> None:
    bodies = [Body(i * 1.5, i % 3 * 1.0, 0.0, 0.1 * i, 1.0 + i) for i in range(1, 6)]
    for _ in range(150_000):
        advance(bodies, 0.001)
    print(floor(1000 * bodies[0].x))


main()
