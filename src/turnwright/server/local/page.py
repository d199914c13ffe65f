"""The browser game's files."""

import mimetypes
from pathlib import Path

from starlette.routing import Mount
from starlette.staticfiles import StaticFiles


def page() -> Mount:
    """The page at `/`. It matches every path, so it goes last."""
    # Windows often has scripts registered as plain text, and browsers run no module of that type.
    mimetypes.add_type("text/javascript", ".js")
    return Mount("/", StaticFiles(directory=Path(__file__).parents[1] / "web", html=True))
