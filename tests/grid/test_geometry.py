from itertools import pairwise
from math import dist
from random import Random

import networkx as nx
import pytest
from grid.boards import SHAPES, around, cells, centre, graph, random_grid
from hypothesis import given
from hypothesis import strategies as st

from turnwright.grid import Grid

every_shape = pytest.mark.parametrize(("layout", "diagonals"), SHAPES)


@every_shape
def test_distance_counts_steps_over_open_ground(layout, diagonals):
    grid = Grid(6, 7, layout=layout, diagonals=diagonals)
    for a, steps in nx.all_pairs_shortest_path_length(graph(grid)):
        assert {b: grid.distance(a, b) for b in cells(grid)} == steps
        assert sorted(grid.neighbours(a)) == sorted(b for b in steps if steps[b] == 1)
        for radius in (0, 2, 10**30):
            assert grid.within(a, radius) == [b for b in cells(grid) if steps[b] <= radius]


@every_shape
def test_a_line_is_a_shortest_run_of_neighbours(layout, diagonals):
    grid = Grid(6, 7, layout=layout, diagonals=diagonals)
    for a in cells(grid):
        for b in cells(grid):
            line = grid.line(a, b)
            assert (line[0], line[-1], len(line)) == (a, b, grid.distance(a, b) + 1)
            assert all(after in grid.neighbours(before) for before, after in pairwise(line))


@every_shape
def test_a_push_goes_most_directly_away(layout, diagonals):
    grid = Grid(6, 7, layout=layout, diagonals=diagonals)

    def alignment(*three):
        a, b, c = (centre(grid, cell) for cell in three)
        return ((b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1])) / dist(b, c)

    for a in cells(grid):
        assert grid.beyond(a, a) == a
        for b in set(cells(grid)) - {a}:
            best = max(alignment(a, b, c) for c in around(grid, b))
            assert grid.beyond(a, b) in [c for c in around(grid, b) if alignment(a, b, c) > best - 1e-9]


@every_shape
@given(seed=st.integers(0, 2**32))
def test_sight_is_symmetric_and_agrees_with_the_field_of_view(seed, layout, diagonals):
    rng = Random(seed)
    grid = random_grid(rng, layout, diagonals)
    for a in rng.choices(cells(grid), k=3):
        radius = rng.randint(0, 12)
        assert [grid.sees(a, b) for b in cells(grid)] == [grid.sees(b, a) for b in cells(grid)]
        assert grid.visible(a, radius) == {b for b in grid.within(a, radius) if grid.sees(a, b)}


@every_shape
def test_all_of_an_empty_map_is_seen_from_anywhere(layout, diagonals):
    grid = Grid(7, 8, layout=layout, diagonals=diagonals)
    assert all(grid.visible(cell, 99) == set(cells(grid)) for cell in cells(grid))


@every_shape
def test_nothing_is_seen_through_an_unbroken_wall(layout, diagonals):
    rows = ["....#...."] * 4 + ["#########"] + ["....#...."] * 4
    grid = Grid.from_rows(rows, layout=layout, diagonals=diagonals)
    for cell in [(x, y) for x in range(4) for y in range(4)]:
        assert all(x <= 4 and y <= 4 for x, y in grid.visible(cell, 99))


def test_every_wall_of_a_room_is_seen_from_anywhere_in_it():
    grid = Grid.from_rows(["#" * 14, *["#" + "." * 12 + "#"] * 3, "#" * 14])
    assert all(grid.visible(cell, 99) == set(cells(grid)) for cell in cells(grid) if not grid.is_solid(cell))


def test_a_pillar_casts_a_shadow():
    picture = [
        ".........",
        ".....????",
        "@.#??????",
        ".....????",
        ".........",
    ]
    grid = Grid.from_rows(picture)
    assert set(cells(grid)) - grid.visible((0, 2), 9) == {(x, y) for x, y in cells(grid) if picture[y][x] == "?"}


def test_glass_stops_walkers_and_smoke_stops_sight():
    glass = Grid.from_rows([".#."], opaque="")
    smoke = Grid.from_rows([".%."], opaque="%")
    assert (glass.sees((0, 0), (2, 0)), glass.path((0, 0), (2, 0))) == (True, None)
    assert (smoke.sees((0, 0), (2, 0)), smoke.path((0, 0), (2, 0)).cost) == (False, 2)


def test_within_can_look_among_given_cells_only():
    grid, cells = Grid(9, 9, layout="hex_odd_rows"), [(8, 8), (4, 6), (3, 2), (6, 4), (6, 5)]
    assert (
        grid.within((4, 4), 2, cells)
        == [cell for cell in grid.within((4, 4), 2) if cell in cells]
        == [(3, 2), (6, 4), (4, 6)]
    )
