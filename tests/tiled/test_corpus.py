import pytest

from turnwright.files.tiled import read_tiled

LEVEL_0 = "tiled/rpg_tactical/maps/level_0/map.tmx"
# width, height, layout, cells that are not open ground, zones, routes
MAPS = {
    "parser-spec/orthogonal-complex.tmj": (10, 10, "square", 37, 2, 0),
    "parser-spec/orthogonal-infinite.tmj": (19, 17, "square", 1, 0, 0),
    "level_2/map_properties.tmx": (1, 1, "square", 0, 0, 0),
    "level_0/map.tmx": (16, 10, "square", 49, 11, 0),
    "level_2/map.tmx": (22, 14, "square", 106, 13, 0),
    "assets/tiled_base64_zlib_infinite.tmx": (48, 48, "square", 0, 3, 1),
    "assets/tiled_base64_zstandard.tmx": (100, 100, "square", 0, 3, 1),
    "assets/tiled_class_property.tmx": (2, 2, "square", 0, 1, 0),
    "examples/desert.tmx": (40, 40, "square", 0, 0, 0),
    "examples/hexagonal-mini.tmx": (20, 20, "hex_odd_rows", 0, 0, 0),
    "examples/isometric_grass_and_water.tmx": (25, 25, "square", 0, 0, 0),
    "examples/isometric_staggered_grass_and_water.tmx": (50, 49, "square", 50 * 49 - 25 * 50, 0, 0),
    "examples/orthogonal-outside.tmx": (45, 31, "square", 0, 5, 2),
    "examples/test_hexagonal_tile_60x60x30.tmx": (20, 20, "hex_odd_columns", 0, 0, 0),
    "rpg/island.tmx": (58, 47, "square", 0, 3, 0),
    "map/sandbox.tmx": (79, 45, "square", 0, 11, 0),
}


def summary(path):
    fragment, _ = read_tiled(path)
    rows = fragment["map"]["rows"]
    closed = len("".join(rows).replace(".", ""))
    return len(rows[0]), len(rows), fragment["map"]["layout"], closed, len(fragment["zones"]), len(fragment["routes"])


def test_every_map_loads(corpus):
    assert {"/".join(path.parts[-2:]): summary(path) for path in (corpus / "tiled").rglob("*.tm[xj]")} == MAPS


@pytest.mark.parametrize(
    "options", [{}, {"layers": {"obstacles": "#"}}, {"layers": {"obstacles": "#"}, "tiles": {"void": "."}}]
)
def test_a_real_games_obstacles_are_walls_and_its_void_is_not(corpus, options):
    fragment, _ = read_tiled(corpus / LEVEL_0, **options)
    assert fragment["map"]["rows"][:3] == [".#.....##..#####", "#.#.#.#..#.....#", ".....#.#..#...##"]
    assert fragment["zones"]["Exit"] == {"cells": [[0, 2], [0, 3]]}
    assert fragment["zones"]["placement"] == {"cells": [[12, 7], [13, 7], [12, 8], [13, 8]]}


def test_two_routes_of_one_name_are_both_kept(corpus):
    fragment, _ = read_tiled(corpus / "tiled/tiled/examples/orthogonal-outside.tmx")
    assert fragment["routes"] == {
        "guard": [[1, 30], [6, 28], [11, 28], [12, 23], [18, 22]],
        "guard_6": [[17, 1], [22, 6], [25, 6], [28, 12], [34, 12]],
    }
    assert fragment["zones"]["player-start"] == {"cells": [[12, 10]], "gate": True}
