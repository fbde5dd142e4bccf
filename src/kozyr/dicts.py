"""The types of the dicts that kozyr hands out for JSON. docs/reference/dicts.md explains the keys.

Test an event's `"type"`, or a view's `"game"`, and a type checker knows its other keys.
"""

from typing import Literal, NotRequired, TypedDict

__all__ = [
    "DostKazigiViewDict",
    "DurakViewDict",
    "Event",
    "MatchDict",
    "MoveDict",
    "OptionDict",
    "PistiViewDict",
    "Update",
    "ViewDict",
]


class _View(TypedDict):
    seat: int | None
    hand: list[str]
    legal_moves: list[str]
    rules: str
    sides: list[list[int]]
    ply: int
    dealer: int
    turn: int | None
    awaited: list[int]
    over: bool
    hand_sizes: list[int]
    exposed: list[list[str]]
    stock_size: int
    scores: list[int]
    returns: list[float]
    resigned: NotRequired[int]
    finished: NotRequired[Literal[True]]
    line: str


class _PistiScore(TypedDict):
    card_points: int
    majority: int
    pistis: int
    jack_pistis: int
    bonus: int


class PistiViewDict(_View):
    game: Literal["pisti"]
    pile: list[str]
    pile_size: int
    top_card: str | None
    bottom_card: str | None
    face_down: list[str]
    captured: list[list[str]]
    captured_sizes: list[int]
    last_capture: int | None
    score_breakdown: list[_PistiScore]
    bluffer: NotRequired[int | None]
    bluff_card: NotRequired[str | None]
    believed: NotRequired[list[str]]


class DurakViewDict(_View):
    game: Literal["durak"]
    trump: str | None
    trump_card: str | None
    table: list[list[str | None]]
    discard: list[str]
    attacker: int | None
    defender: int | None
    leader: int | None
    limit: int
    taking: bool
    trump_shown: bool
    passed: list[int]
    out: list[int]
    idle_bouts: int
    fool: int | None
    stalemate: bool
    exchange_barred: NotRequired[bool]
    conceded: NotRequired[int]


class DostKazigiViewDict(_View):
    game: Literal["dost-kazigi"]
    table: list[str]
    piles: list[list[str]]
    top_cards: list[str | None]
    givers: list[int | None]
    score_breakdown: list[int]
    stack: NotRequired[list[str]]


ViewDict = PistiViewDict | DurakViewDict | DostKazigiViewDict


class _Event(TypedDict):
    index: int
    ply: int


class _Cards(_Event):
    count: int
    cards: list[str]


class _StartEvent(_Event):
    type: Literal["start"]
    rules: str
    dealer: int


class _PositionEvent(_Event):
    type: Literal["position"]
    view: ViewDict
    line: str
    unseen_mask: int


class _MoveEvent(_Event):
    type: Literal["move"]
    seat: int
    move: str
    action: int | None
    kind: str
    cards: list[str]
    target: NotRequired[str]
    attacker: NotRequired[int]
    defender: NotRequired[int]
    limit: NotRequired[int]
    given: NotRequired[str]
    taken: NotRequired[str]
    source: NotRequired[int | None]
    destination: NotRequired[int | None]


class _ScoreEvent(_Event):
    type: Literal["score"]
    scores: list[int]
    returns: list[float]
    score_breakdown: NotRequired[list[_PistiScore] | list[int]]
    fool: NotRequired[int | None]
    sides: NotRequired[list[list[int]]]
    stalemate: NotRequired[bool]


class _SeatEvent(_Event):
    type: Literal["out", "concede", "resign"]
    seat: int


class _FinishEvent(_Event):
    type: Literal["finish"]


class _CardsEvent(_Cards):
    type: Literal["discard", "reveal"]


class _SeatCardsEvent(_Cards):
    type: Literal["deal", "draw", "pick_up", "capture", "sweep", "bluff_shown", "bluffs_revealed"]
    seat: int
    seats: NotRequired[list[int]]


class _CentreEvent(_Cards):
    type: Literal["centre"]
    top: str | None


class _BottomEvent(_Event):
    type: Literal["bottom"]
    card: str


class _PistiEvent(_Event):
    type: Literal["pisti"]
    seat: int
    points: int
    caught: NotRequired[Literal[True]]


class _TrumpEvent(_Event):
    type: Literal["trump"]
    card: str
    suit: str


class _LowestTrumpEvent(_Event):
    type: Literal["lowest_trump"]
    seat: int
    card: str


class _BoutEvent(_Event):
    type: Literal["bout"]
    attacker: int
    defender: int
    limit: int
    appointed: NotRequired[Literal[True]]


class _PenaltyEvent(_Cards):
    type: Literal["penalty"]
    seat: int
    source: int | None
    destination: int
    penalties: list[int]


Event = (
    _StartEvent | _PositionEvent | _MoveEvent | _ScoreEvent | _SeatEvent | _FinishEvent
    | _CardsEvent | _SeatCardsEvent | _CentreEvent | _BottomEvent | _PistiEvent | _TrumpEvent
    | _LowestTrumpEvent | _BoutEvent | _PenaltyEvent
)  # fmt: skip


class MoveDict(TypedDict):
    move: str
    action: int
    kind: str
    cards: list[str]
    target: str | None
    source: int | None
    destination: int | None


class _Option(TypedDict):
    name: str
    label: str


class _BoolOption(_Option):
    type: Literal["bool"]
    default: bool
    default_if: NotRequired[dict[str, int]]


class _IntOption(_Option):
    type: Literal["int"]
    default: int | None
    min: int
    max: int | None
    step: int
    none_label: NotRequired[str]


class _ChoiceOption(_Option):
    type: Literal["choice"]
    default: str | None
    choices: list[str | None]
    choice_labels: list[str]


class _PointsOption(_Option):
    type: Literal["points"]
    default: dict[str, int]
    min: int
    max: int


OptionDict = _BoolOption | _IntOption | _ChoiceOption | _PointsOption


class _ScoreLine(TypedDict):
    dealer: int
    scores: list[int]
    totals: list[int]


class MatchDict(TypedDict):
    rules: str
    names: list[str] | None
    game_number: int
    score_sheet: list[_ScoreLine]
    totals: list[int]
    standings: list[list[int]]
    over: bool
    winners: list[int]
    resigned: int | None


class Update(TypedDict):
    events: list[Event]
    view: ViewDict
    match: MatchDict
    cursor: int
