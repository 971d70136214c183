"""Loading a module only when it is first used, for a command that needs few of them and is soon over."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import LazyLoader, spec_from_file_location
from types import ModuleType


class _LazyFinder:
    """It leaves packages, and all that it does not find, to Python's own finders."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix

    def find_spec(self, name: str, path: Sequence[str] | None, _: ModuleType | None = None) -> ModuleSpec | None:
        if not path or not name.startswith(self._prefix):
            return None
        if not os.access(file := f"{path[0]}{os.sep}{name.rpartition('.')[2]}.py", os.R_OK):
            return None
        return spec_from_file_location(name, file, loader=LazyLoader(SourceFileLoader(name, file)))


def load_on_use(prefix: str) -> None:
    """From now on, for the modules whose names begin so. It is not for a program with threads."""
    sys.meta_path.insert(0, _LazyFinder(prefix))
