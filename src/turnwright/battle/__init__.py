"""The rules: command -> check -> resolve -> events -> what each team saw."""

from turnwright.battle.battle import Battle

__all__ = ["Battle"]
