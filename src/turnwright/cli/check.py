from typing import Annotated

from cyclopts import Parameter

from turnwright.battle import Battle
from turnwright.cli.extend import Extend, own_effects
from turnwright.cli.terminal import console, plain, print_json
from turnwright.errors import InputError
from turnwright.files.scenarios import load_scenario, sources


def check(files: list[str], /, *, extend: Extend = None, json: Annotated[bool, Parameter(negative="")] = False) -> int:
    """Find the mistakes in scenario files.

    Parameters
    ----------
    files: Scenario files, or the names of bundled ones.
    json: Print each file's mistakes as JSON.
    """
    effects, mistakes, notes = own_effects(extend), {}, dict[str, list[str]]()
    for file in files:
        try:
            Battle(load_scenario(file, effects=effects))
            mistakes[file] = list[str]()
            notes[file] = [note for each in sources(file).values() for note in each]
        except InputError as error:
            mistakes[file] = str(error).split("\n")
    if json:
        print_json(
            {
                "files": [
                    {"file": file, "errors": errors, "notes": notes.get(file, [])} for file, errors in mistakes.items()
                ]
            }
        )
    else:
        for file, errors in mistakes.items():
            console().print(plain("\n".join(errors) or f"{file}: ok"), style="red" if errors else "")
            for note in notes.get(file, ()):
                console().print(plain(f"  note: {note}"), style="dim")
    return int(any(mistakes.values()))
