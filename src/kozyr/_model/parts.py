"""What each game supplies in Python, beside its classes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._notation.phrasing import Phrasing
    from kozyr._render.drawing import Drawing


class Parts:
    """Each is imported on first use, to keep `import kozyr` quick."""

    def drawing(self) -> Drawing[Any]:
        raise NotImplementedError

    def phrasing(self) -> Phrasing[Any, Any, Any]:
        raise NotImplementedError
