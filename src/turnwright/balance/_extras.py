"""Packages that only some studies need."""

from importlib import import_module
from typing import Any

from turnwright.errors import InputError


def extra(module: str, name: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise InputError(f'{purpose} needs {package}, which is missing: pip install "turnwright[{name}]"') from None
