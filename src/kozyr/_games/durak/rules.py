"""The rules class of Durak."""

from __future__ import annotations

from kozyr._base.value import public
from kozyr._games.durak.declared import DurakOptions
from kozyr._language.phrases import phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._games.durak.game import Durak
    from kozyr._games.durak.moves import DurakMove
    from kozyr._model.moves import MoveLike


@public
class DurakRules(DurakOptions):
    """The options of Durak. The defaults are Podkidnoy for two."""

    __slots__ = ()
    _signed = (
        "",
        "players=6 teams=true transfer=true show_transfer=true throwers=neighbours",
        "players=3 deck_size=52 transfer=true free_order=true attack_limit=none draws=false",
    )

    def _conflict_details(self) -> dict[str, Any]:
        own = {"tables": phrase("teams.four_or_six"), "dealt": self.hand_size * self.players}
        return super()._conflict_details() | own

    if TYPE_CHECKING:

        def move(self, move: MoveLike) -> DurakMove: ...
        def deal(self, seed: int | None = None) -> Durak: ...
