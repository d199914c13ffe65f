"""Shortest paths on the Moving AI maps, beside w9-pathfinding's A*.

Every query is answered and checked. Both sides are timed on every fifth, as w9-pathfinding takes minutes over them all.
"""

import sys
from pathlib import Path
from time import process_time

from w9_pathfinding import envs, pf

from benchmarks.movingai import TOLERANCE, is_right, read_grid, read_queries, read_rows
from turnwright.grid import COMPILED

FOLDER = Path(__file__).parents[2] / "shared" / "corpus" / "movingai"
MUST, AIM = 3, 5


def peer(rows):
    grid = envs.Grid(
        [[1 if symbol in ".GS" else -1 for symbol in row] for row in rows],
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=2**0.5,
    )
    return pf.AStar(grid).find_path


def microseconds(find, queries):
    began, count = process_time(), 0
    while process_time() - began < 0.2:  # a small map is over too soon to time once
        for start, goal, _ in queries:
            find(start, goal)
        count += len(queries)
    return (process_time() - began) / count * 1e6


def main():
    maps = sorted(FOLDER.glob("*.map"))
    if not maps:
        sys.exit(f"the Moving AI maps and their .scen files are needed in {FOLDER}")
    print(f"Moving AI paths, microseconds a query ({'compiled' if COMPILED else 'not compiled'})")
    print(f"{'map':16}{'queries':>8}{'wrong':>7}{'turnwright':>12}{'w9':>9}{'times':>7}")
    ratios, all_wrong, worst_error, our_total, their_total = [], 0, 0, 0, 0
    for file in maps:
        rows, grid, queries = read_rows(file), read_grid(file), read_queries(file)
        wrong = 0
        for start, goal, length in queries:
            path = grid.path(start, goal)
            wrong += not (path and is_right(rows, path.cells, start, goal, length))
            worst_error = max(worst_error, abs(path.cost - length) if path else 0)
        timed, find_path = queries[::5], peer(rows)
        if not all(is_right(rows, find_path(*query[:2]), *query) for query in timed[::20]):
            sys.exit(f"w9-pathfinding is not solving the same problem on {file.name}")
        ours, theirs = microseconds(grid.path, timed), microseconds(find_path, timed)
        ratios.append(theirs / ours)
        all_wrong += wrong
        our_total += ours * len(queries)
        their_total += theirs * len(queries)
        print(f"{file.stem:16}{len(queries):8}{wrong:7}{ours:12.0f}{theirs:9.0f}{ratios[-1]:7.1f}")
    right = not all_wrong and worst_error <= TOLERANCE
    print(f"Legal paths of the stated length (costs out by {worst_error:.4f} at most): {'met' if right else 'MISSED'}")
    for name, target in ("Must reach", MUST), ("Aim", AIM):
        for where, ratio in ("over all queries", their_total / our_total), ("on every map", min(ratios)):
            print(f"{name} {target} times {where}: {ratio:.1f}, {'met' if ratio >= target else 'MISSED'}")


if __name__ == "__main__":
    main()
