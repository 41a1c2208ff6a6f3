"""Libraries that only some work needs."""

from importlib import import_module
from typing import Any

from instances.errors import InputError


def require(package: str, purpose: str) -> Any:
    try:
        return import_module(package)
    except ImportError:
        raise InputError(f"{purpose} needs {package}; run: pip install {package}") from None
