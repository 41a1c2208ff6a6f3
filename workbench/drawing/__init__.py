"""Pictures. matplotlib is imported only when one is drawn."""

from workbench.drawing.games import plot
from workbench.drawing.nets import plot_nets
from workbench.drawing.saving import save_figure

__all__ = ["plot", "plot_nets", "save_figure"]
