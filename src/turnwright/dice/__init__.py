"""Seeded rolls, and formulas of dice and stats."""

from turnwright.dice.chance import Chance, Throw, Weights
from turnwright.dice.dice import Dice
from turnwright.dice.formula import Exact, Formula

__all__ = ["Chance", "Dice", "Exact", "Formula", "Throw", "Weights"]
