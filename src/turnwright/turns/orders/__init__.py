"""The turn models as frozen values. The parts in `turnwright.turns` wrap them, and a battle holds one in its state."""

from turnwright.turns.orders.gauge import GaugeOrder
from turnwright.turns.orders.initiative import InitiativeOrder
from turnwright.turns.orders.order import ROUND_OVER, Alarm, Member, Order
from turnwright.turns.orders.teams import SimultaneousOrder, TeamOrder
from turnwright.turns.orders.timeline import TimelineOrder

AnyOrder = InitiativeOrder | TeamOrder | SimultaneousOrder | GaugeOrder | TimelineOrder

__all__ = [
    "ROUND_OVER",
    "Alarm",
    "AnyOrder",
    "GaugeOrder",
    "InitiativeOrder",
    "Member",
    "Order",
    "SimultaneousOrder",
    "TeamOrder",
    "TimelineOrder",
]
