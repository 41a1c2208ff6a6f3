"""The commands for benchmark sets."""

from typing import Any

from workbench.cli import exporting, generating


def register(group: Any, experiments: Any) -> None:
    """Add the commands to ``group``, and the studies to ``experiments``."""
    generating.register(group)
    exporting.register(group)
