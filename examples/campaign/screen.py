"""Drawing a `Picture`, and the cards between missions."""

from collections.abc import Iterable, Mapping
from itertools import product

import pygame

from turnwright import Cell

from .art import CELL, INK, TEAMS, tile, token
from .picture import FADE, Figure, Picture

BOARD = pygame.Rect(16, 56, 16 * CELL, 10 * CELL)
PANEL = pygame.Rect(BOARD.right + 20, BOARD.top, 272, BOARD.height)
SIZE = (PANEL.right + 16, BOARD.bottom + 72)
NIGHT, SLATE, DIM, GOLD = "#171b22", "#2a313d", "#9aa3b2", "#ffd166"


def cell_at(pixel: tuple[int, int]) -> Cell | None:
    return ((pixel[0] - BOARD.x) // CELL, (pixel[1] - BOARD.y) // CELL) if BOARD.collidepoint(pixel) else None


def square(cell: tuple[float, float]) -> pygame.Rect:
    return pygame.Rect(BOARD.x + cell[0] * CELL, BOARD.y + cell[1] * CELL, CELL, CELL)


def button(place: int) -> pygame.Rect:
    return pygame.Rect(BOARD.x + place * 132, BOARD.bottom + 16, 124, 40)


class Screen:
    def __init__(self) -> None:
        self.surface = pygame.display.set_mode(SIZE)
        self.fonts = {size: pygame.Font(None, size) for size in (20, 24, 34, 64)}

    def write(self, words: str, size: int, colour: str = INK, wrap: int = 0, **where: object) -> pygame.Rect:
        image = self.fonts[size].render(words, True, colour, wraplength=wrap)
        return self.surface.blit(image, image.get_rect(**where))

    def battle(self, picture: Picture, marks: Mapping[Cell, str]) -> None:
        """`marks` are colours to lay over cells."""
        self.surface.fill(NIGHT)
        self.write(picture.stage.name, 34, midleft=(BOARD.x, 30))
        if picture.turn:
            turn = self.write(f"Round {picture.round}: {picture.turn}", 24, midright=(BOARD.right, 30))
            pygame.draw.aacircle(self.surface, TEAMS[picture.turn], (turn.x - 14, 29), 7)
        self._ground(picture, marks)
        for name, figure in picture.figures.items():
            self._figure(figure, square(picture.place(name)), acting=figure.team == picture.turn)
        for flash in picture.flashes:
            x, y = square(flash.at).center
            if flash.source and flash.age < FADE / 3:
                pygame.draw.aaline(self.surface, flash.colour, square(flash.source).center, (x, y), 3)
            for colour, shift in ((NIGHT, 2), (flash.colour, 0)):
                self.write(flash.words, 34, colour, center=(x + shift, y + shift - 24 - 24 * flash.age))
        self._panel(picture)

    def controls(self, labels: Iterable[str], chosen: str | None, hint: str) -> None:
        place = -1
        for place, label in enumerate(labels):
            pygame.draw.rect(self.surface, GOLD if label == chosen else SLATE, button(place), border_radius=6)
            self.write(label.capitalize(), 24, NIGHT if label == chosen else INK, center=button(place).center)
        spot = button(place + 1).move(8, 0)
        self.write(hint, 24, DIM, PANEL.right - spot.x, midleft=spot.midleft)

    def card(self, title: str, words: str, company: list[Figure], prompt: str) -> None:
        self.surface.fill((70, 70, 80), special_flags=pygame.BLEND_RGB_MULT)
        box = pygame.Rect(0, 0, 680, 380).move_to(center=self.surface.get_rect().center)
        pygame.draw.rect(self.surface, SLATE, box, border_radius=12)
        self.write(title, 64, GOLD, topleft=(box.x + 40, box.y + 36))
        self.write(words, 24, wrap=box.width - 80, topleft=(box.x + 40, box.y + 104))
        for place, figure in enumerate(company):
            spot = pygame.Rect(box.x + 44 + place * 104, box.y + 196, CELL, CELL)
            self._figure(figure, spot, acting=False)
            self.write(figure.name, 24, midtop=spot.move(0, 8).midbottom)
            self.write(f"{figure.hp} / {figure.max_hp}", 20, DIM, midtop=spot.move(0, 30).midbottom)
        self.write(prompt, 24, DIM, bottomright=(box.right - 40, box.bottom - 24))

    def _ground(self, picture: Picture, marks: Mapping[Cell, str]) -> None:
        board = picture.stage.map
        assert board
        glaze = pygame.Surface(SIZE, pygame.SRCALPHA)
        for cell in product(range(len(board.rows[0])), range(len(board.rows))):
            self.surface.blit(tile(**board.terrain[picture.symbol(cell)].data), square(cell))
            pygame.draw.rect(glaze, "#00000014", square(cell), 1)
            if picture.in_sight is not None and cell not in picture.in_sight:
                glaze.fill("#0a1028a8", square(cell))
        for cell, colour in marks.items():
            pygame.draw.rect(glaze, colour, square(cell).inflate(-4, -4), border_radius=6)
        for cells in picture.stage.zones.values():
            for cell in cells:
                pygame.draw.rect(glaze, GOLD, square(cell).inflate(-4, -4), 3, border_radius=6)
        self.surface.blit(glaze)

    def _figure(self, figure: Figure, spot: pygame.Rect, *, acting: bool) -> None:
        self.surface.blit(token(figure.team, figure.sprite), spot)
        bar = pygame.Rect(spot.x + 8, spot.bottom - 7, CELL - 16, 5)
        self.surface.fill(NIGHT, bar.inflate(2, 2))
        share = figure.hp / figure.max_hp
        self.surface.fill("#8fe388" if share > 0.5 else "#ff9f5a", bar.move_to(width=bar.width * share))
        for pip in range(figure.points if acting else 0):
            for colour, radius in ((NIGHT, 5), (GOLD, 4)):
                pygame.draw.aacircle(self.surface, colour, (spot.x + 7, spot.y + 8 + 10 * pip), radius)
        if figure.statuses:
            image = self.fonts[20].render(", ".join(sorted(figure.statuses)), True, INK, NIGHT)
            self.surface.blit(image, image.get_rect(center=spot.midtop))

    def _panel(self, picture: Picture) -> None:
        y = self.write("OBJECTIVES", 20, DIM, topleft=PANEL.topleft).bottom + 10
        for objective in picture.stage.objectives:
            done = objective.text in picture.failed
            colour = TEAMS["Reavers"] if picture.failed.get(objective.text) else GOLD
            pygame.draw.aacircle(self.surface, colour, (PANEL.x + 7, y + 7), 6, 0 if done else 1)
            y = self.write(objective.text, 24, DIM if done else INK, PANEL.w - 22, topleft=(PANEL.x + 22, y)).bottom + 8
        y = self.write("COMPANY", 20, DIM, topleft=(PANEL.x, y + 16)).bottom + 8
        for figure in picture.figures.values():
            if figure.team == picture.stage.team:
                self.surface.blit(
                    pygame.transform.smoothscale(token(figure.team, figure.sprite), (30, 30)), (PANEL.x, y)
                )
                self.write(figure.name, 24, midleft=(PANEL.x + 38, y + 15))
                self.write(f"{figure.hp} / {figure.max_hp}", 24, DIM, midright=(PANEL.right, y + 15))
                y += 32
        y = self.write("LATELY", 20, DIM, topleft=(PANEL.x, y + 16)).bottom + 10
        for line in picture.lines[:-9:-1]:
            y = self.write(line, 20, wrap=PANEL.width, topleft=(PANEL.x, y)).bottom + 7
