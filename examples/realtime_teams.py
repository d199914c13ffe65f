"""A real-time pygame-ce game that takes turns by adding only `TeamTurns` and `TurnTaker`.

The arrow keys step, a click slings a stone, and Enter ends the turn.
"""

import pygame
from pygame import Vector2

import turnwright as tw

CELL, COLUMNS, ROWS = 48, 14, 8
STEPS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


class Sprite:
    """Glides towards its goal, whoever's turn it is."""

    def __init__(self, at, colour, radius, taker, speed=5):
        self.at, self.goal, self.hp = Vector2(at), Vector2(at), 2
        self.colour, self.radius, self.taker, self.speed = colour, radius, taker, speed

    def glide(self, seconds):
        """True on the frame in which it arrives."""
        was_moving = self.at != self.goal
        self.at.move_towards_ip(self.goal, self.speed * seconds)
        return was_moving and self.at == self.goal


class Game:
    def __init__(self):
        self.order = tw.TeamTurns(["Player", "Enemy"])
        self.hero = Sprite((1, 4), "skyblue", 18, self.order.add(tw.TurnTaker("Player", actions=2)))
        self.slingshot = self.order.add(tw.TurnTaker(parent=self.hero.taker, actions=1))
        self.wolf = Sprite((12, 2), "tomato", 18, self.order.add(tw.TurnTaker("Enemy", actions=3)))
        self.stone = None

    @property
    def over(self):
        return not (self.hero.hp and self.wolf.hp)

    def handle(self, event):
        hero, key = self.hero, event.key if event.type == pygame.KEYDOWN else None
        if key in STEPS and not hero.taker.in_flight:
            goal = hero.goal + STEPS[key]
            if 0 <= goal.x < COLUMNS and 0 <= goal.y < ROWS and goal != self.wolf.goal and hero.taker.launch():
                hero.goal = goal  # launch() is false off the player's turn, and with no actions left
        elif key == pygame.K_RETURN and self.order.current == "Player":
            self.order.end_turn()
        elif event.type == pygame.MOUSEBUTTONDOWN:
            aim = Vector2(event.pos) // CELL
            if aim != hero.at and self.slingshot.launch():
                self.stone = Sprite(hero.at, "white", 6, self.slingshot, speed=12)
                self.stone.goal = aim

    def update(self, seconds):
        if self.wolf.taker.is_turn and not self.wolf.taker.in_flight:
            self.chase()
        for sprite in self.sprites():
            if sprite.glide(seconds):
                if sprite is self.stone:
                    self.wolf.hp -= sprite.at == self.wolf.at
                    self.stone = None
                sprite.taker.land()  # the turn passes once all actions are used and the last thing has landed

    def chase(self):
        gap = self.hero.at - self.wolf.at
        if gap.length() <= 1:
            self.hero.hp -= 1
            self.wolf.taker.finish()
        else:
            self.wolf.taker.launch()
            self.wolf.goal += max(STEPS.values(), key=gap.dot)

    def sprites(self):
        return [sprite for sprite in (self.hero, self.wolf, self.stone) if sprite and sprite.hp]

    def draw(self, screen, font):
        screen.fill("#17211b")
        for x in range(COLUMNS):
            for y in range(ROWS):
                pygame.draw.rect(screen, "#2f4636", (x * CELL + 1, y * CELL + 1, CELL - 2, CELL - 2))
        for sprite in self.sprites():
            pygame.draw.circle(screen, sprite.colour, (sprite.at + Vector2(0.5)) * CELL, sprite.radius)
        status = (
            f"Round {self.order.round}: {self.order.current}    Steps {self.hero.taker.actions_left}    "
            f"Stones {self.slingshot.actions_left}    Health {self.hero.hp}    Wolf {self.wolf.hp}"
        )
        if self.over:
            status = "You win." if self.hero.hp else "The wolf wins."
        screen.blit(font.render(status, True, "white"), (12, ROWS * CELL + 10))
        help_line = "Arrow keys step. A click slings a stone. Enter ends the turn."
        screen.blit(font.render(help_line, True, "gray65"), (12, ROWS * CELL + 36))


def main():
    pygame.init()
    screen, font = pygame.display.set_mode((COLUMNS * CELL, ROWS * CELL + 64)), pygame.Font(size=24)
    game, clock = Game(), pygame.Clock()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if not game.over:
                game.handle(event)
        seconds = clock.tick(60) / 1000
        if not game.over:
            game.update(seconds)
        game.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
