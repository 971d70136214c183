"""Files of the user's that a game leans on but its log does not hold, such as real boards.

Reading them is the front door's job. It leaves its readers here, since imports point down only.
"""

from collections.abc import Callable
from typing import Any

readers: dict[str, Callable[..., Any]] = {}
