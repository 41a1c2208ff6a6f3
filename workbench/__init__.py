"""Strategic Workbench: exact answers for strategic classification."""

from instances.constructors import from_arrays, from_function
from instances.errors import InputError
from instances.examples import example, examples
from instances.files import load, load_solution, save
from instances.game import Move, Outcome, best_constant, evaluate, publish_target
from instances.importers.matrix import import_matrix
from instances.importers.network import from_graph, import_graph
from instances.importers.table import from_frame, import_table
from instances.instance import Instance
from reductions.encodings import MODELS, Encoding, encode_maxsat, encode_mip
from reductions.hardness.cnf import Formula, read_cnf
from reductions.hardness.provenance import reduction_of
from reductions.hardness.sat_to_game import SatAnswer, SatReduction, reduce_3sat
from reductions.hardness.sets_to_game import CoverAnswer, CoverReduction, reduce_cover
from reductions.hardness.sources import SetSystem, SimpleGraph
from reductions.pieces.base import Decomposition, Piece
from workbench.algorithms.algorithm1 import algorithm1
from workbench.algorithms.algorithm2 import algorithm2
from workbench.algorithms.learned import Learned, threshold_of
from workbench.algorithms.printed import algorithm2_as_printed
from workbench.benchmarking import *  # noqa: F403
from workbench.comparing import Comparison, compare
from workbench.counterexamples import find_counterexample, shrink
from workbench.decoding import decode
from workbench.decomposing import decompose, pieces_of
from workbench.drawing import plot, plot_nets, save_figure
from workbench.inspection import Inspection, inspect
from workbench.learning import *  # noqa: F403
from workbench.optima import Optima, all_optima
from workbench.proofs.checker import Verdict
from workbench.proofs.verifying import FalseProof, checker_source, verify
from workbench.racing import Race, bench
from workbench.result import Progress, Result, Status
from workbench.solvers import SOLVERS, SolverError
from workbench.solving import solve

__version__ = "0.1.0"

__all__ = [
    "MODELS",
    "SOLVERS",
    "Comparison",
    "CoverAnswer",
    "CoverReduction",
    "Decomposition",
    "Encoding",
    "FalseProof",
    "Formula",
    "InputError",
    "Inspection",
    "Instance",
    "Learned",
    "Move",
    "Optima",
    "Outcome",
    "Piece",
    "Progress",
    "Race",
    "Result",
    "SatAnswer",
    "SatReduction",
    "SetSystem",
    "SimpleGraph",
    "SolverError",
    "Status",
    "Verdict",
    "algorithm1",
    "algorithm2",
    "algorithm2_as_printed",
    "all_optima",
    "bench",
    "best_constant",
    "checker_source",
    "compare",
    "decode",
    "decompose",
    "encode_maxsat",
    "encode_mip",
    "evaluate",
    "example",
    "examples",
    "find_counterexample",
    "from_arrays",
    "from_frame",
    "from_function",
    "from_graph",
    "import_graph",
    "import_matrix",
    "import_table",
    "inspect",
    "load",
    "load_solution",
    "pieces_of",
    "plot",
    "plot_nets",
    "publish_target",
    "read_cnf",
    "reduce_3sat",
    "reduce_cover",
    "reduction_of",
    "save",
    "save_figure",
    "shrink",
    "solve",
    "threshold_of",
    "verify",
]
