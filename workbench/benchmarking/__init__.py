"""Benchmark sets, sweeps over them, and their reports."""

from workbench.benchmarking.generating import families, generate
from workbench.benchmarking.proved_plot import plot_proved

__all__ = ["families", "generate", "plot_proved"]
