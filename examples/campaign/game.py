"""The loop: the battle's events queue up, the picture takes them in at its own pace, and then someone acts."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

import pygame

import turnwright as tw

from .orders import Orders
from .picture import Figure, Picture
from .screen import Screen, button, cell_at
from .story import PLAYER, Story

ENDING = "The boats slip out into the dark. By midnight the lantern burns on the far shore, and the hills answer."


class Game:
    showing: Literal["briefing", "battle", "result"]
    pause: float  # seconds before anything more is shown

    def __init__(self, seed: int = 0, *, watching: bool = False) -> None:
        self.story, self.screen, self.watching = Story(seed), Screen(), watching
        self.mouse = (0, 0)
        self._brief()

    @property
    def listening(self) -> bool:
        """Whether it is the player's move, with all that went before it shown."""
        idle = self.showing == "battle" and not (self.watching or self.queue or self.pause > 0)
        return idle and not self.battle.over and self.battle.waiting[0].team == PLAYER

    def update(self, seconds: float) -> None:
        self.picture.age(seconds)
        self.pause = max(0, self.pause - seconds)
        if self.showing != "battle":
            if self.watching and not self.pause:
                self._turn_page()
            return
        while self.queue and not self.pause:
            self.pause = self.picture.hear(self.queue.popleft())
        if self.queue or self.pause or self.listening:
            return
        if self.battle.over:
            self.story.record(self.battle)
            self.showing, self.pause = "result", 3
        else:
            team = self.battle.waiting[0].team
            self._play(tw.bots.greedy(self.battle, team), team)

    def click(self, pixel: tuple[int, int]) -> None:
        if self.showing != "battle":
            self._turn_page()
        elif self.listening:
            pressed = [label for place, label in enumerate(self.orders.buttons()) if button(place).collidepoint(pixel)]
            cell = cell_at(pixel)
            if command := (self.orders.press(pressed[0]) if pressed else cell and self.orders.click(cell)):
                with suppress(tw.Refused):  # the hint under the board has said why
                    self._play(command, PLAYER)

    def draw(self) -> None:
        self.screen.battle(self.picture, self.orders.marks() if self.listening else {})
        if self.listening:
            self.screen.controls(self.orders.buttons(), self.orders.ability, self.orders.hint(cell_at(self.mouse)))
        elif self.showing != "battle":
            units = self.battle.view(PLAYER).units
            company = [Figure.of(units[unit["id"]]) for unit in self.battle.roster(PLAYER)]
            self.screen.card(*self._page(), company, "The end" if self.story.over else "Click to go on")

    def _page(self) -> tuple[str, str]:
        if self.showing == "briefing":
            return self.battle.scenario.name, self.battle.scenario.description
        if PLAYER not in self.battle.winners:
            return "Defeat", "The company falls back, to try again."
        if self.story.over:
            return "The lantern is lit", ENDING
        return "Victory", "The survivors rest a little, and march on with their wounds."

    def _turn_page(self) -> None:
        if self.showing == "briefing":
            self.showing, self.pause = "battle", 0
        elif not self.story.over:
            self._brief()

    def _brief(self) -> None:
        self.battle = self.story.next_battle()
        self.picture = Picture(self.battle.view(PLAYER))
        self.orders = Orders(self.battle, self.picture)
        self.queue: deque[tw.events.Event] = deque()
        self.showing, self.pause = "briefing", 4
        self._tell(self.battle.last.events)

    def _play(self, command: tw.Command, team: str) -> None:
        self._tell(self.battle.play(command, team))

    def _tell(self, events: Iterable[tw.events.Event]) -> None:
        self.queue.extend(seen for event in events if (seen := event.as_seen_by(PLAYER)))
        self.orders.refresh()


def run(game: Game) -> None:
    clock = pygame.Clock()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEMOTION:
                game.mouse = event.pos
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                game.click(event.pos)
        game.update(clock.tick(60) / 1000)
        game.draw()
        pygame.display.flip()
