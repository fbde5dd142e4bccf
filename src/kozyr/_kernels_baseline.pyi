from typing import Any, Self, final

from typing_extensions import disjoint_base

from kozyr._native import BeliefCore, Cancel, RulesCore, State, ViewCore

PLAY_GAMES: object
WEIGHT_COUNT: int

def use_lanes(capsule: object) -> None: ...
def playouts(
    start: RulesCore | State | BeliefCore, seed: int, first: int, games: int, cancel: Cancel
) -> tuple[int, list[int], int]: ...
def perft(game: State, depth: int, with_checksum: bool, cancel: Cancel) -> tuple[int, int]: ...

@final
class Searcher:
    def __new__(cls, table_bytes: float, ordering: bytes | None = None) -> Self: ...
    @property
    def table_bytes(self) -> int: ...
    def clear(self) -> None: ...
    def solve(
        self, game: State, all_moves: bool, max_nodes: int, seconds: float
    ) -> tuple[int, int, list[int], dict[int, int], int]: ...

def search(
    view: ViewCore | BeliefCore,
    rollouts: object,
    *,
    seed: int,
    iterations: int,
    seconds: float,
    count: int = 1,
    threads: int = 1,
    solve_cards: int | None = 0,
    table_bytes: float = 0,
    tree_bytes: int = 0,
    exploration: float = 0,
) -> tuple[int, list[tuple[int, int]]]: ...
def guess(view: ViewCore, seed: int) -> list[int]: ...
def try_weights(view: ViewCore, weights: bytes, seed: int, games: int) -> int: ...
def expert(
    view: ViewCore | BeliefCore, seed: int, iterations: int, seconds: float
) -> list[tuple[int, int]]: ...
def seed_for(view: ViewCore, seed: int) -> int: ...
def greedy(view: ViewCore) -> int: ...
def encode_view(view: ViewCore, out: object) -> int: ...

@final
class Games:
    def __new__(
        cls,
        rules: RulesCore,
        size: int,
        seed: int,
        auto_reset: bool,
        seat: int | None,
        greedy_rivals: bool,
    ) -> Self: ...
    @property
    def nbytes(self) -> int: ...
    busy: bool
    def assign(self, other: Games) -> None: ...
    def reseed(self, seed: int) -> None: ...
    def order(
        self,
        work: int,
        *,
        actions: object = None,
        masks: object = None,
        observations: object = None,
        turns: object = None,
        returns: object = None,
        done: object = None,
        seats: object = None,
        where: object = None,
        seed: int | None = None,
        source: object = None,
        rollouts: object = "random",
    ) -> object: ...
    def check(self, order: object) -> tuple[int, int] | None: ...
    def run(self, order: object, parts: list[tuple[int, int]]) -> None: ...
    def copy_into(self, game: State, slot: int) -> None: ...
    def copy_from(self, given: State, slot: int) -> None: ...
    def copy_slots(self, origin: Games, sources: object, targets: object, number: int) -> None: ...
    def expand(self, into: Games, where: object, parents: object, actions: object) -> int: ...
    def slot_state(self, slot: int) -> tuple[int, int, list[int] | None]: ...
    def restore_slot(self, slot: int, deals: int, loads: int, gains: list[int] | None) -> None: ...
    @property
    def seed(self) -> int: ...

@disjoint_base
class BatchCore:
    _games: Games
    def __setitem__(self, slot: int, game: State, /) -> None: ...

@final
class Trees:
    def __new__(
        cls,
        rules: RulesCore,
        sources: tuple[Any, ...] | Games,
        open_cards: bool,
        simulations: int,
        leaves: int,
        seed: int,
        exploration: float,
        noise: float,
        noise_alpha: float,
        memory: float,
    ) -> Self: ...
    def select(
        self, observations: object, masks: object, turns: object, hands: object, seconds: float
    ) -> int: ...
    def back_up(self, priors: object, values: object) -> None: ...
    def run(self, function: object, seconds: float) -> None: ...
    def report(self, visits: object, values: object) -> None: ...
    def moves_of(self, root: int) -> list[tuple[int, int, float, float]]: ...
