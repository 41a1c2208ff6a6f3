"""The commands for benchmark sets."""

from typing import Any

from workbench.cli import exporting, generating, sets, studies, sweeping


def register(group: Any, experiments: Any) -> None:
    """Add the commands to ``group``, and the studies to ``experiments``."""
    generating.register(group)
    exporting.register(group)
    sets.register(group)
    sweeping.register(group)
    studies.register(experiments)
