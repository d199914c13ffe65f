"""The match server. It owns the rules and the clock; clients send commands and draw what they are told."""

from turnwright.server.host import Host
from turnwright.server.routes import build_app
from turnwright.server.running import listen, run
from turnwright.server.settings import Settings

__all__ = ["Host", "Settings", "build_app", "listen", "run"]
