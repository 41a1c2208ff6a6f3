"""Running one command, and turning whatever goes wrong into a line and an exit status."""

import os
import sys
from collections.abc import Sequence
from typing import Any

from instances.errors import InputError
from instances.streams import check_writable
from workbench.cli.arguments import parser
from workbench.cli.options import CheckFailed
from workbench.cli.theory import decompose
from workbench.proofs.verifying import FalseProof
from workbench.solvers import SolverError


def dispatch(arguments: Sequence[str]) -> int:
    try:
        options = parser().parse_args(arguments)
        _check_outputs(vars(options))
        options.command(options)
        sys.stdout.flush()
    except FalseProof as error:
        return _fail(f"{error.file}: the proof is false: {error.cause}", 1)
    except (InputError, SolverError) as error:
        return _fail(str(error), 2 if isinstance(error, InputError) else 3)
    except CheckFailed as error:
        return _fail(str(error), 1)
    except MemoryError:
        return _fail("out of memory", 3)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would flush again
        return 141 if isinstance(error, BrokenPipeError) else _fail(str(error), 3)
    return 0


def _check_outputs(options: dict[str, Any]) -> None:
    """Only ``decompose`` may write over its input, since it keeps all of it."""
    roles = "file", "path", "solution", "labels", "probabilities", "weights"
    inputs = [] if options["command"] is decompose else [*filter(None, map(options.get, roles))]
    inputs += options.get("files") or []
    for output in filter(None, map(options.get, ("output", "plot", "proof"))):
        check_writable(output)
        if os.path.isfile(output) and os.path.realpath(output) in map(os.path.realpath, inputs):
            raise InputError(
                "is an input too, and would be lost; write to another file", file=output
            )


def _fail(message: str, status: int) -> int:
    print(f"workbench: {message}", file=sys.stderr, flush=True)
    return status
