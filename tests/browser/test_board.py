"""The ground and the camera."""

import pytest
from browser.driving import expect

from turnwright.grid import Grid

NEIGHBOURS = """async (layout) => {
    const { Geometry } = await import("./board/geometry.js");
    const geometry = new Geometry(layout, 5, 5);
    const cells = Array.from({ length: 25 }, (_, n) => [n % 5, Math.floor(n / 5)]);
    const apart = (a, b) => Math.hypot(...geometry.centre(a).map((at, axis) => at - geometry.centre(b)[axis]));
    const touching = (cell) => cells.filter((other) => apart(cell, other) < 60);
    return cells.map((cell) => [geometry.cellAt(geometry.centre(cell)), touching(cell)]);
}"""


def test_hexes_that_touch_on_the_page_are_neighbours_in_the_rules(visit, served):
    page = visit(served).page
    for layout in ("hex_odd_rows", "hex_even_rows", "hex_odd_columns", "hex_even_columns"):
        for n, (cell, touching) in enumerate(page.evaluate(NEIGHBOURS, layout)):
            assert cell == [n % 5, n // 5]
            assert set(map(tuple, touching)) == set(Grid(5, 5, layout=layout).within(cell, 1))


def test_a_vast_map_is_drawn_only_where_one_looks(start):
    game = start("vast")
    game.ready("Knight", 3)
    patches = game.page.locator(".layer-ground > g")
    assert 0 < patches.count() < 30
    left, top = game.point_of("knight")
    game.page.mouse.move(left + 400, top + 250)
    game.page.mouse.down()
    game.page.mouse.move(left + 100, top + 50, steps=3)
    game.page.mouse.up()
    assert game.point_of("knight") == pytest.approx((left - 300, top - 200), abs=1)
    game.button("Show the whole map").click()
    expect(patches).to_have_count(0)
    expect(game.page.locator("canvas")).to_be_in_viewport(ratio=0.99)
    expect(game.notices.locator(".refusal")).to_have_count(0)
