"""Run Strategic Workbench from a fresh clone, setting up ./.venv on first use.

python3 run.py ARGUMENTS    the command line, as `workbench ARGUMENTS`
python3 run.py test         the tests; further arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up() -> None:
    lock, stamp = ROOT / "requirements.lock", HOME / "installed"
    recipe = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing into {HOME}. This happens once.", file=sys.stderr, flush=True)
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    for command in (
        [sys.executable, "-m", "venv", str(HOME)],
        [*install, "--requirement", str(lock)],
        [*install, "--no-deps", "--editable", str(ROOT)],
    ):
        # Standard input and output belong to the user's command.
        if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            sys.exit(f"run.py: set-up failed at: {' '.join(command)}")
    stamp.write_text(digest)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("run.py: Python 3.11 or later is needed")
    set_up()
    if sys.argv[1:2] == ["test"]:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *sys.argv[2:]]
    else:
        command = [str(PYTHON), "-P", "-m", "workbench", *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    os.execv(command[0], command)  # so that Ctrl-C reaches the command alone


if __name__ == "__main__":
    main()
