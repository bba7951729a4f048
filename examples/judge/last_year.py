"""Reads a timeline that has no paradox, and prints the traveller's last year.

Its fault: an alternator empties the later years only when it is used, and not when he lives past it again.
"""

import sys

year = 0
teleporters: dict[int, int] = {}
is_fresh = False
for event in sys.stdin.read().split():
    if event == "A":
        teleporters = {start: end for start, end in teleporters.items() if start <= year}
        is_fresh = True
    elif event.startswith("T"):
        if jump := int(event[1:]):
            if not is_fresh:
                teleporters[year] = year + jump
            year, is_fresh = year + jump, False
    else:
        for _ in range(int(event)):
            year, is_fresh = teleporters.get(year + 1, year + 1), False
print(year)
