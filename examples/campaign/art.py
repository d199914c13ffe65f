"""Sprites, by the names that the rules' `data` gives them. Each is drawn on 100 by 100 and scaled down smoothly."""

from functools import cache

import pygame

CELL = 56
TEAMS = {"Company": "#3572c6", "Militia": "#2a9d8f", "Reavers": "#c2453d"}
INK = "#f6f1e4"

# A shape is a colour, a line's width (0 fills it) and its x, y pairs; three numbers are a circle.
Shape = tuple[str, int, tuple[int, ...]]
SPRITES: dict[str, list[Shape]] = {
    "tufts": [("#82a866", 3, (20, 24, 24, 34, 29, 23)), ("#5f8449", 3, (64, 66, 69, 77, 74, 65))],
    "pebbles": [("#a08c63", 0, (26, 30, 4)), ("#c4b28a", 0, (68, 44, 3)), ("#a08c63", 0, (46, 76, 3))],
    "planks": [("#6b4c28", 3, (x, 0, x, 100)) for x in (12, 37, 62, 87)],
    "waves": [("#6c9fc4", 3, (x, y, x + 10, y - 5, x + 20, y, x + 30, y - 5)) for x, y in ((12, 32), (54, 72))],
    "reeds": [("#4c7a80", 0, (66, 30, 13)), ("#4c7a80", 0, (52, 34, 9))]
    + [("#9db574", 3, (x, 82, x + lean, 56)) for x, lean in ((24, -6), (31, 0), (38, 7))],
    "tree": [
        ("#5a4028", 10, (50, 70, 50, 92)),
        ("#2c5a38", 0, (14, 76, 50, 26, 86, 76)),
        ("#3a7046", 0, (24, 50, 50, 6, 76, 50)),
    ],
    "crate": [
        ("#a97f48", 0, (14, 14, 86, 14, 86, 86, 14, 86)),
        ("#63451f", 6, (14, 14, 86, 14, 86, 86, 14, 86, 14, 14, 86, 86)),
        ("#63451f", 6, (86, 14, 14, 86)),
    ],
    "bricks": [
        *(("#56555c", 4, (0, y, 100, y)) for y in (1, 34, 67)),
        *(("#56555c", 4, (x, y, x, y + 33)) for x, y in ((30, 0), (80, 0), (55, 34), (5, 34), (30, 67), (80, 67))),
    ],
    "spring": [("#b9b8b0", 0, (50, 50, 38)), ("#63c7d6", 0, (50, 50, 29))]
    + [(INK, 8, line) for line in ((50, 35, 50, 65), (35, 50, 65, 50))],
    "flames": [
        ("#e2622b", 0, (28, 86, 16, 58, 28, 32, 38, 48, 52, 10, 66, 46, 76, 34, 85, 62, 72, 86)),
        ("#ffc857", 0, (40, 86, 34, 68, 51, 44, 67, 70, 60, 86)),
    ],
    "sword": [(INK, 0, (50, 20, 56, 29, 55, 59, 45, 59, 44, 29)), (INK, 5, (35, 60, 65, 60, 50, 60, 50, 75))],
    "bow": [(INK, 4, (42, 24, 54, 32, 60, 48, 54, 64, 42, 72)), (INK, 2, (42, 24, 42, 72)), (INK, 3, (28, 48, 74, 48))],
    "wings": [(INK, 0, (50, 46, 40, 34, 20, 30, 28, 50, 45, 58, 41, 72, 59, 72, 55, 58, 72, 50, 80, 30, 60, 34))],
    "bolt": [(INK, 0, (57, 20, 34, 53, 48, 53, 42, 77, 67, 42, 53, 42))],
    "lantern": [(INK, 3, (50, 29, 7)), ("#ffd166", 0, (40, 38, 60, 38, 64, 68, 36, 68))]
    + [(INK, 5, (35, y, 65, y)) for y in (38, 69)],
    "spear": [(INK, 4, (50, 40, 50, 77)), (INK, 0, (50, 19, 59, 38, 50, 46, 41, 38))],
    "axe": [(INK, 5, (43, 24, 43, 74)), (INK, 0, (43, 33, 64, 24, 70, 39, 64, 55, 43, 45))],
}  # fmt: skip


@cache
def tile(colour: str, sprite: str) -> pygame.Surface:
    return _painted(colour, SPRITES[sprite])


@cache
def token(team: str, sprite: str) -> pygame.Surface:
    disc: list[Shape] = [("#00000060", 0, (52, 54, 42)), (INK, 0, (50, 48, 41)), (TEAMS[team], 0, (50, 48, 37))]
    return _painted("#00000000", disc + SPRITES[sprite])


def _painted(background: str, shapes: list[Shape]) -> pygame.Surface:
    canvas = pygame.Surface((100, 100), pygame.SRCALPHA)
    canvas.fill(background)
    for colour, width, numbers in shapes:
        points = list(zip(numbers[::2], numbers[1::2], strict=False))
        if len(numbers) == 3:
            pygame.draw.circle(canvas, colour, points[0], numbers[2], width)
        elif width:
            pygame.draw.lines(canvas, colour, False, points, width)
        else:
            pygame.draw.polygon(canvas, colour, points)
    return pygame.transform.smoothscale(canvas, (CELL, CELL))
