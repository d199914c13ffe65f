import shutil

import pytest
from browser.driving import Game, running
from browser.scenarios import SCENARIOS

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]


@pytest.fixture(scope="package")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    playwright.expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture(scope="package")
def served(chromium, tmp_path_factory):
    """The address of a `turnwright serve` that offers the tests' scenarios."""
    folder = tmp_path_factory.mktemp("scenarios")
    for name, text in SCENARIOS.items():
        (folder / f"{name}.toml").write_text(text)
    with running("serve", "--port", "0", "--db", ":memory:", "--scenarios", folder) as address:
        yield address


@pytest.fixture
def visit(chromium):
    """Open an address in a browser context of its own. Any error on its console fails the test."""
    games = []

    def open_game(address, **options):
        context = chromium.new_context(**{"reduced_motion": "reduce", **options})
        games.append(Game(context.new_page()))
        games[-1].page.goto(address)
        return games[-1]

    yield open_game
    for game in games:
        game.page.context.close()
    assert [error for game in games for error in game.errors] == []


@pytest.fixture
def start(visit, served):
    """Begin a battle from the start page."""
    return lambda scenario, mode="Share this screen", **options: visit(served, **options).start(scenario, mode)
