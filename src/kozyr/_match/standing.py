"""How a match stands: its finished deals, the totals and the places."""

from __future__ import annotations

from kozyr._base.value import Value, public
from kozyr._native import ends_match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._model.game import Game
    from kozyr.dicts import MatchDict


@public
class ScoreLine(Value):
    """One finished deal: its `dealer`, each seat's `scores`, and the `totals` after it."""

    dealer: int
    scores: list[int]
    totals: list[int]


class Standing:
    """Given the deals that are put away, and a snapshot of the present one."""

    def __init__(self, played: list[Played], game: Game) -> None:
        rules, endings = game.rules, game._endings
        self._played, self.game, self.number = played, game, len(played) + 1
        self.resigned = endings.get("resigned")
        self.totals = list(played[-1].line.totals) if played else [0] * rules.players
        self.line = None
        if game.is_over():
            self.totals = [a + b for a, b in zip(self.totals, game.scores(), strict=True)]
            self.line = ScoreLine(game.dealer, game.scores(), self.totals)
        sign = -1 if rules._high_score_wins else 1
        places: dict[tuple[bool, int], list[int]] = {}
        for side in rules.sides:
            places.setdefault((self.resigned in side, sign * self.totals[side[0]]), []).extend(side)
        self.places = [sorted(places[place]) for place in sorted(places)]
        self.over = bool(endings.keys() - {"conceded"}) or (
            game.is_over() and ends_match(game, rules._match_options(), self.number, self.totals)
        )
        self.winners = list(self.places[0]) if self.over else []

    def _lines(self) -> list[ScoreLine]:
        lines = [played.line for played in self._played[: self.number - 1]]
        return [*lines, self.line] if self.line else lines

    def sheet(self) -> list[ScoreLine]:
        return [ScoreLine(x.dealer, x.scores[:], x.totals[:]) for x in self._lines()]

    def to_dict(self, names: tuple[str, ...] | None) -> MatchDict:
        return {
            "rules": str(self.game.rules),
            "names": list(names) if names else None,
            "game_number": self.number,
            "score_sheet": [
                {"dealer": line.dealer, "scores": line.scores[:], "totals": line.totals[:]}
                for line in self._lines()
            ],
            "totals": self.totals,
            "standings": self.places,
            "over": self.over,
            "winners": self.winners,
            "resigned": self.resigned,
        }


class Played:
    """A deal that is put away, in a few bytes a move where a game needs 250."""

    __slots__ = ("endings", "line", "moves", "seats", "start", "steps")

    def __init__(self, game: Game, line: ScoreLine, first_step: int) -> None:
        history = game.history
        self.start = game._before(0)
        self.start.tags = game.tags
        self.seats = bytes(seat for seat, _ in history)
        self.moves = tuple(move for _, move in history)
        self.endings, self.line = game._endings, line
        self.steps = range(first_step, first_step + 1 + len(history) + len(self.endings))

    def copy(self) -> Played:
        twin = Played.__new__(Played)
        twin.start, twin.seats, twin.moves = self.start.copy(), self.seats, self.moves
        twin.endings, twin.line, twin.steps = self.endings, self.line, self.steps
        return twin

    def replay(self) -> Game:
        game = self.start.copy()
        for seat, move in zip(self.seats, self.moves, strict=True):
            game.push(move, seat)
        return game._ended(self.endings)
