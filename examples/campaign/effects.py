"""The one rule of this game that a scenario file cannot say."""

from collections.abc import Iterator

import turnwright as tw


def arc(scene: tw.Scene) -> Iterator[dict[str, object]]:
    """Lightning leaps on to the nearest of its victim's friends that it has not struck, 2 weaker each time."""
    victim, spared = scene.target, scene.units
    for damage in range(scene.value, 0, -2):
        if victim is None:
            return
        yield {"damage": damage, "on": {"unit": victim.id}}
        del spared[victim.id]
        gaps = {name: scene.distance(victim, unit) for name, unit in spared.items() if scene.are_allies(victim, unit)}
        near = [name for name, gap in gaps.items() if gap <= scene.settings["leap"]]
        victim = spared[min(near, key=gaps.__getitem__)] if near else None


EFFECTS = {"arc": arc}
