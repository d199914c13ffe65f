"""The frozen, validated description of a battle."""

from turnwright.scenario.scenario import OwnEffect, Scenario

__all__ = ["OwnEffect", "Scenario"]
