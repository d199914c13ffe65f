import shlex
from pathlib import Path

from turnwright.cli.terminal import console, plain
from turnwright.errors import InputError
from turnwright.files.disk import read_bytes, write_bytes
from turnwright.files.scenarios import CONTENT


def new(folder: Path, /) -> None:
    """Write a commented starter scenario.

    Parameters
    ----------
    folder: Where to put scenario.toml. It is made if need be.
    """
    path = folder / "scenario.toml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made: {error.strerror}") from None
    if path.exists():
        raise InputError(f"{path}: is there already; choose another folder")
    write_bytes(path, read_bytes(CONTENT / "starter.toml"))
    console().print(plain(f"Wrote {path}. Play it with:\n  turnwright play {shlex.quote(str(path))}"))
