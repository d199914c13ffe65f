from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import pytest

from turnwright.grid import COMPILED

movingai = SimpleNamespace(**run_path(str(Path(__file__).parents[2] / "benchmarks" / "movingai.py")))
MAPS = ["16room_000", "AR0011SR", "Berlin_0_256", "arena", "den312d", "den520d", "lak303d", "random512-10-0"]


@pytest.mark.parametrize("name", MAPS)
def test_queries_get_legal_paths_of_the_stated_length(corpus, name):
    file = corpus / "movingai" / f"{name}.map"
    rows, grid = movingai.read_rows(file), movingai.read_grid(file)
    for start, goal, length in movingai.read_queries(file)[:: 20 if COMPILED else 400]:
        path = grid.path(start, goal)
        assert movingai.is_right(rows, path.cells, start, goal, length)
        assert abs(path.cost - length) <= movingai.TOLERANCE


def test_the_judge_refuses_a_cut_corner_a_leap_and_a_wrong_length():
    rows = ["..@", "..."]
    assert movingai.is_right(rows, [(0, 0), (1, 1), (2, 1)], (0, 0), (2, 1), 2.41)
    assert not movingai.is_right(rows, [(0, 0), (1, 0), (2, 1)], (0, 0), (2, 1), 2.41)
    assert not movingai.is_right(rows, [(0, 1), (2, 1)], (0, 1), (2, 1), 1)
    assert not movingai.is_right(rows, [(0, 0), (1, 1), (2, 1)], (0, 0), (2, 1), 2.5)
