"""The command line. It parses, calls the API and prints. This file loads nothing heavy."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from workbench.threads import is_solver_running

OVERVIEW = """\
usage: workbench [-h] [--version] COMMAND ...

Exact answers for strategic classification. A FILE may be - or end in .gz.

Get an instance:
  example         a named one
  import          from a table, a network or a cost matrix
  generate        from a seeded random family
  reduce          from a formula, a set system or a graph
  inspect         its size, reach and class of cost

Find and verify OPT:
  solve           OPT, a classifier that earns it, and on request a proof
  verify          check a proof, trusting no solver
  checker         write the proof checker as one Python file
  evaluate        play the game for a classifier
  decode          read the answer back, after reduce
  plot            draw an instance and a classifier's play

Try the paper's algorithms:
  compare         on the whole population, beside OPT
  learn           on a sample
  decompose       cut the cost into separable pieces
  counterexample  find a minimal instance on which one fails
  experiment      guarantees, the paper's figures, and studies of hardness

Benchmark:
  set             build a benchmark set from a recipe, or check one
  sweep           run solvers or algorithms on many instances
  results         a sweep's runs, as CSV
  report          a sweep's page
  bench           race auto against the general solvers
  export          write a model for another solver
  read-answer     play that solver's answer

Set up:
  completion      complete these commands in a shell

'workbench COMMAND --help' lists a command's options.
Try: workbench compare example:two-routes
"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if [*arguments[:1]] in (["-h"], ["--help"]):
        print(OVERVIEW, end="")
        return 0
    from workbench.cli.dispatch import dispatch

    return dispatch(arguments)


def run() -> NoReturn:
    """The program's entry point."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that the terminal cannot show
    gc.set_threshold(100_000)  # the default searches for cycles hundreds of times while importing
    try:
        status = main()
    except KeyboardInterrupt:  # while importing
        status = 130
    if is_solver_running():
        os._exit(status)  # a solver that was left behind must not run into the interpreter's end
    gc.freeze()  # or they would all be searched once more at the end
    sys.exit(status)
