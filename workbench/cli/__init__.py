"""The command line. It parses, calls the API and prints."""

import io
import os
import sys
import threading
from collections.abc import Sequence
from typing import NoReturn

from instances.errors import InputError
from instances.streams import check_writable
from workbench.cli.arguments import parser
from workbench.solvers import SolverError
from workbench.solving import THREAD_NAME


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    try:
        options = parser().parse_args(arguments)
        if options.output is not None:
            check_writable(options.output)
        options.command(options)
        sys.stdout.flush()
    except (InputError, SolverError) as error:
        return _fail(str(error), 2 if isinstance(error, InputError) else 3)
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
    status = main()
    if any(thread.name == THREAD_NAME for thread in threading.enumerate()):
        os._exit(status)  # a solver that was left behind must not run into the interpreter's end
    sys.exit(status)


def _fail(message: str, status: int) -> int:
    print(f"workbench: {message}", file=sys.stderr, flush=True)
    return status
