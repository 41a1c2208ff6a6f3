"""Benchmark sets, sweeps over them, and their reports."""

from instances.contents import content_hash
from workbench.benchmarking.bounds import Contradiction
from workbench.benchmarking.database import load_results
from workbench.benchmarking.exporting import EXPORT_FORMATS, OutsideAnswer, export, read_answer
from workbench.benchmarking.generating import families, generate
from workbench.benchmarking.proved_plot import plot_proved
from workbench.benchmarking.reporting.page import report
from workbench.benchmarking.results import Results
from workbench.benchmarking.sets.building import build_set
from workbench.benchmarking.sets.checking import SetCheck, check_set
from workbench.benchmarking.sets.manifest import Manifest, read_manifest
from workbench.benchmarking.sets.recipes import Recipe, grid, read_recipe
from workbench.benchmarking.studies import Study, study_hardness
from workbench.benchmarking.sweeping import sweep

__all__ = [
    "EXPORT_FORMATS",
    "Contradiction",
    "Manifest",
    "OutsideAnswer",
    "Recipe",
    "Results",
    "SetCheck",
    "Study",
    "build_set",
    "check_set",
    "content_hash",
    "export",
    "families",
    "generate",
    "grid",
    "load_results",
    "plot_proved",
    "read_answer",
    "read_manifest",
    "read_recipe",
    "report",
    "study_hardness",
    "sweep",
]
