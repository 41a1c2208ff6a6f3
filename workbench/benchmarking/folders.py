"""Folders for output."""

from pathlib import Path

from instances.errors import InputError


def make_folders(*folders: Path) -> None:
    for folder in folders:
        if str(folder) == "-":
            raise InputError("the output is a folder, which cannot be a standard stream")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"cannot be made a folder: {str(error.strerror).lower()}"
            raise InputError(cause, file=str(folder)) from None
