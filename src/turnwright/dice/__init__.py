"""Seeded rolls, and formulas of dice and stats."""

from turnwright.dice.chance import Chance, Throw, Weights
from turnwright.dice.dice import Dice, Rolled
from turnwright.dice.formula import Exact, Formula

__all__ = ["Chance", "Dice", "Exact", "Formula", "Rolled", "Throw", "Weights"]
