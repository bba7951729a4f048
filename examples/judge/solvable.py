"""Reads a board, and prints whether it can be solved.

Its fault: on a board of even width, the row of the blank counts too.
"""

from itertools import combinations

tiles = [int(word) for word in input().split() if word.isdigit()]
inversions = sum(a > b for a, b in combinations(tiles, 2))
print("true" if inversions % 2 == 0 else "false")
