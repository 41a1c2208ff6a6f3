"""Strategic Workbench: exact answers for strategic classification.

The public names are in ``workbench.api``, which is loaded when one of them is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from workbench.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        api = import_module("workbench.api")
        if name != "__all__" and name not in getattr(api, "__all__", ()):
            raise AttributeError(f"module 'workbench' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
