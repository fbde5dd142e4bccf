"""What games and views share above the core: being drawn."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.errors import KozyrError
from kozyr._base.names import checked_names
from kozyr._language.phrases import phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from kozyr._render.ink import Ink


class State(_native.State):
    __slots__ = ()

    def _refuse_if_closed(self) -> None:
        for way, seat in self._endings.items():
            raise KozyrError(phrase("position.closed", cause=phrase(f"status.{way}", seat=seat)))

    def _picture(self) -> dict[str, Any]:
        """`_facts`, with the `hands` to show face up, the `seat` in front, and the `drawing`."""
        raise NotImplementedError

    def _ink(self, language: str, names: Sequence[str] | None) -> Ink:
        from kozyr._render.ink import Ink

        given = checked_names(names, self.rules.players)
        return Ink(False, language, given or getattr(self, "names", None))

    def to_str(self, *, names: Sequence[str] | None = None, language: str = "en") -> str:
        """The table as text in a `language`, with the players' `names`. `str()` is the same."""
        from kozyr._render.text_picture import draw_text

        return draw_text(self._picture(), self._ink(language, names))

    def __str__(self) -> str:
        return self.to_str()

    def to_svg(self, *, names: Sequence[str] | None = None, language: str = "en") -> str:
        """The table as an SVG image in a `language`, with the players' `names`."""
        from kozyr._render.svg_picture import draw_svg

        return draw_svg(self._picture(), self._ink(language, names))

    def _repr_svg_(self) -> str:
        return self.to_svg()
