"""One move of a tactics game on 24 by 24 cells, beside tcod: a unit moves, then the next finds its reach and a path.

tcod gets its quickest recipe: one `dijkstra2d` on arrays that are used again, which serves both questions, and
`hillclimb2d` for the path. Its reach stays a NumPy mask, while ours is a dict of cells and costs.
"""

import sys
from random import Random
from time import process_time

import numpy as np
import tcod.path

from turnwright.grid import COMPILED, Grid

MUST, AIM = 3, 5
SIDE, UNITS, REACH, MOVES, ROUNDS = 24, 12, 6, 1000, 7
MUD = 2
FAR = np.iinfo(np.int32).max


def setting():
    """The map's rows, where the units stand, and for each move: who goes where, who is next, and where it aims."""
    rng = Random(1)
    rows = ["".join(rng.choices(".~#", weights=(75, 13, 12), k=SIDE)) for _ in range(SIDE)]
    floor = [(x, y) for y in range(SIDE) for x in range(SIDE) if rows[y][x] != "#"]
    units = rng.sample(floor, UNITS)
    standing, moves = units.copy(), []
    for turn in range(MOVES):
        left = standing[turn % UNITS]
        entered, goal = rng.sample([cell for cell in floor if cell not in standing], 2)
        standing[turn % UNITS] = entered
        moves.append((left, entered, standing[(turn + 1) % UNITS], goal))
    return rows, units, moves


def with_turnwright(rows, units, diagonals):
    grid = Grid.from_rows(rows, costs={"~": MUD}, diagonals=diagonals)
    blocked = set(units)

    def move(left, entered, start, goal):
        blocked.remove(left)
        blocked.add(entered)
        return grid.reachable(start, REACH, blocked=blocked), grid.path(start, goal, blocked=blocked)

    return move


def with_tcod(rows, units, diagonals):
    ground = np.array([[{".": 1, "~": MUD, "#": 0}[row[x]] for row in rows] for x in range(SIDE)], dtype=np.int32)
    costs, distances = ground.copy(), np.empty_like(ground)
    for cell in units:
        costs[cell] = 0
    diagonal = diagonals == "always"

    def move(left, entered, start, goal):
        costs[left] = ground[left]
        costs[entered] = 0
        distances.fill(FAR)
        distances[start] = 0
        tcod.path.dijkstra2d(distances, costs, 1, int(diagonal), out=distances)
        return distances <= REACH, tcod.path.hillclimb2d(distances, goal, True, diagonal), distances[goal]

    return move


def agree(ours, theirs, moves):
    for move in moves:
        (reach, path), (mask, _, cost) = ours(*move), theirs(*move)
        if set(reach) != set(map(tuple, np.argwhere(mask).tolist())) or (path.cost if path else FAR) != cost:
            return False
    return True


def microseconds(play, moves):
    began = process_time()
    for move in moves:
        play(*move)
    return (process_time() - began) / len(moves) * 1e6


def main():
    rows, units, moves = setting()
    print(f"Move a blocker, reach {REACH} and a path, in microseconds ({'compiled' if COMPILED else 'not compiled'})")
    print(f"{'diagonals':12}{'turnwright':>12}{'tcod':>9}{'times':>7}")
    ratios = []
    for diagonals in "never", "always":  # the two rules that tcod has
        sides = with_turnwright, with_tcod
        if not agree(*(side(rows, units, diagonals) for side in sides), moves):
            sys.exit("the two sides give different answers")
        rounds = [[microseconds(side(rows, units, diagonals), moves) for side in sides] for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        ratios.append(theirs / ours)
        print(f"{diagonals:12}{ours:12.1f}{theirs:9.1f}{ratios[-1]:7.1f}")
    for name, target in ("Must reach", MUST), ("Aim", AIM):
        print(f"{name} {target} times: {'met' if min(ratios) >= target else 'MISSED'}")


if __name__ == "__main__":
    main()
