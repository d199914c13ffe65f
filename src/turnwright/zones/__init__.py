"""Areas of a map, and who has entered them."""

from turnwright.zones.zones import Reset, Triggered, Zones

__all__ = ["Reset", "Triggered", "Zones"]
