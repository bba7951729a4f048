from typing import Any


def build(depth: int, n: int) -> dict[str, Any]:
    if depth == 0:
        return {"kind": "name", "name": "x"} if n % 3 == 0 else {"kind": "number", "value": n % 10}
    if n % 5 == 0:
        return {"kind": "negate", "operand": build(depth - 1, n + 1)}
    kind = "add" if n % 2 == 0 else "multiply"
    return {"kind": kind, "left": build(depth - 1, 2 * n + 1), "right": build(depth - 1, 3 * n + 2)}


def evaluate(node: dict[str, Any], names: dict[str, int]) -> Any:
    if node["kind"] == "number":
        return node["value"]
    if node["kind"] == "name":
        return names[node["name"]]
    if node["kind"] == "negate":
        return -evaluate(node["operand"], names)
    if node["kind"] == "add":
        return evaluate(node["left"], names) + evaluate(node["right"], names)
    return evaluate(node["left"], names) * evaluate(node["right"], names) % 1009


tree = build(13, 1)
print(sum(evaluate(tree, {"x": x}) for x in range(600)))
