import argparse

import pygame

from .game import Game, run

parser = argparse.ArgumentParser(prog="python -m examples.campaign", description="The Last Lantern, in three missions.")
parser.add_argument("--watch", action="store_true", help="let a bot lead the company")
parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same dice")
arguments = parser.parse_args()

pygame.init()
pygame.display.set_caption("The Last Lantern")
run(Game(arguments.seed, watching=arguments.watch))
pygame.quit()
