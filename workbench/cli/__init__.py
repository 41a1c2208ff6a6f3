"""The command line. It parses, calls the API and prints."""

import gc
import io
import os
import sys
import threading
from collections.abc import Sequence
from typing import Any, NoReturn

from instances.errors import InputError
from instances.streams import check_writable
from workbench.cli.arguments import parser
from workbench.cli.options import CheckFailed
from workbench.cli.theory import decompose
from workbench.proofs.verifying import FalseProof
from workbench.solvers import SolverError
from workbench.solving import THREAD_NAME


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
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


def run() -> NoReturn:
    """The program's entry point."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that the terminal cannot show
    gc.set_threshold(100_000)  # the default searches for cycles hundreds of times while importing
    status = main()
    if any(thread.name == THREAD_NAME for thread in threading.enumerate()):
        os._exit(status)  # a solver that was left behind must not run into the interpreter's end
    gc.freeze()  # and once more at the end
    sys.exit(status)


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
