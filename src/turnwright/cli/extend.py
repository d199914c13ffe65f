"""`--extend MODULE`: the only way that code comes into a command. A scenario file alone never runs any."""

import importlib
import inspect
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from turnwright.errors import InputError, hint
from turnwright.scenario import OwnEffect

Extend = Annotated[
    list[str] | None,
    Parameter(
        negative="", help="A module or .py file with a game's own effects: its EFFECTS dict, or else its functions."
    ),
]


def own_effects(modules: list[str] | None) -> dict[str, OwnEffect]:
    effects: dict[str, OwnEffect] = {}
    for written in modules or ():
        path = Path(written)
        folder, name = (path.parent, path.stem) if path.suffix == ".py" else (Path(), written)
        if path.suffix == ".py" and not path.is_file():
            advice = hint(path.name, (each.name for each in folder.glob("*.py")))
            raise InputError(f"--extend {written}: there is no such file; {advice}")
        # On the path, rather than loaded from the file, so that worker processes can import it too.
        sys.path.insert(0, str(folder.resolve()))
        try:
            module = importlib.import_module(name)
        except Exception as error:
            raise InputError(f"--extend {written}: cannot be imported: {type(error).__name__}: {error}") from None
        functions = inspect.getmembers(module, inspect.isfunction)
        own = {key: each for key, each in functions if each.__module__ == module.__name__ and not key.startswith("_")}
        found = getattr(module, "EFFECTS", own)
        if not isinstance(found, Mapping) or not found:
            raise InputError(f"--extend {written}: has no effects; define functions, or EFFECTS = {{name: function}}")
        effects.update(found)
    return effects
