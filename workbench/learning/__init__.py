"""Learning from samples, and the paper's experiments."""

from instances.halfspaces import MixedCost, Response, best_response
from workbench.drawing.thresholds import plot_figure
from workbench.learning.bounds import BOUNDS, epsilon_bound, least_samples, massart
from workbench.learning.cases import four_points, theorem_curves
from workbench.learning.complexity import measured_complexity, rademacher
from workbench.learning.curves import LearningCurve, learning_curve
from workbench.learning.deviation import threshold_deviation
from workbench.learning.draws import draw_sample
from workbench.learning.estimates import Estimate
from workbench.learning.files import load_sample, load_targets
from workbench.learning.guarantees import SuccessRates, success_rates
from workbench.learning.learners import LEARNERS, Learner
from workbench.learning.plots import plot_curves, plot_svm
from workbench.learning.runs import LearningRun, learn
from workbench.learning.scoring import accuracy_after_gaming
from workbench.learning.svm import Setting, SvmExperiment, svm_experiment
from workbench.learning.svm_data import import_spam
from workbench.learning.tables import save_rows
from workbench.learning.targets import target_class

__all__ = [
    "BOUNDS",
    "LEARNERS",
    "Estimate",
    "Learner",
    "LearningCurve",
    "LearningRun",
    "MixedCost",
    "Response",
    "Setting",
    "SuccessRates",
    "SvmExperiment",
    "accuracy_after_gaming",
    "best_response",
    "draw_sample",
    "epsilon_bound",
    "four_points",
    "import_spam",
    "learn",
    "learning_curve",
    "least_samples",
    "load_sample",
    "load_targets",
    "massart",
    "measured_complexity",
    "plot_curves",
    "plot_figure",
    "plot_svm",
    "rademacher",
    "save_rows",
    "success_rates",
    "svm_experiment",
    "target_class",
    "theorem_curves",
    "threshold_deviation",
]
