"""Where matches are kept: SQLite for one node, or PostgreSQL for many. Both run the same statements."""

from turnwright.server.store.database import Unavailable
from turnwright.server.store.store import Store, Write

__all__ = ["Store", "Unavailable", "Write"]
