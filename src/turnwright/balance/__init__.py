"""The balance lab: many simulated battles, and what they say about a scenario."""

from turnwright.balance._lab import Interrupted, balance
from turnwright.balance._report import report
from turnwright.balance._statistics import wilson
from turnwright.balance._study import Study

__all__ = ["Interrupted", "Study", "balance", "report", "wilson"]
