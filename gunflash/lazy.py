"""Loading a module only when it is first used, for a command that needs few of them and is soon over."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader
from types import ModuleType


class _LazyFinder:
    def __init__(self, *prefixes: str) -> None:
        self._prefixes = prefixes

    def find_spec(self, name: str, path: Sequence[str] | None, _: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(self._prefixes) else None
        if spec and spec.loader and spec.submodule_search_locations is None:
            spec.loader = LazyLoader(spec.loader)
        return spec


def load_on_use(*prefixes: str) -> None:
    """From now on, for the modules whose names begin so. It is not for a program with threads."""
    sys.meta_path.insert(0, _LazyFinder(*prefixes))
