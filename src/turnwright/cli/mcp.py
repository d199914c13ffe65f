import sys
from contextlib import redirect_stdout
from importlib.util import find_spec

from turnwright.cli.extend import Extend, own_effects
from turnwright.errors import InputError


def mcp(*, extend: Extend = None) -> None:
    """Offer tools to an AI assistant over stdio. They read no file outside the current folder, and write none."""
    if find_spec("mcp") is None:
        raise InputError('this command needs the mcp package, which is missing: pip install "turnwright[mcp]"')
    from turnwright.mcp import build_server

    with redirect_stdout(sys.stderr):  # stdout is the protocol's
        effects = own_effects(extend)
    build_server(effects).run("stdio")
