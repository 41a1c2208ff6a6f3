"""Benchmark sets, sweeps over them, and their reports."""

from instances.contents import content_hash
from workbench.benchmarking.exporting import EXPORT_FORMATS, OutsideAnswer, export, read_answer
from workbench.benchmarking.generating import families, generate
from workbench.benchmarking.proved_plot import plot_proved

__all__ = [
    "EXPORT_FORMATS",
    "OutsideAnswer",
    "content_hash",
    "export",
    "families",
    "generate",
    "plot_proved",
    "read_answer",
]
