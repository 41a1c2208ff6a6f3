"""The name by which the program finds a solver that is still running as it ends."""

SOLVER_THREAD = "workbench solver"
