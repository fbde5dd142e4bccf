from typing import Self, final

from kozyr._native import Cancel, RulesCore, State, ViewCore

PLAY_GAMES: object
WEIGHT_COUNT: int

def use_lanes(capsule: object) -> None: ...
def playouts(
    start: RulesCore | State, seed: int, first: int, games: int, cancel: Cancel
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
    view: ViewCore,
    rollouts: str,
    solver: Searcher,
    cancel: Cancel,
    *,
    seed: int,
    first: int,
    iterations: int,
    seconds: float,
    solve_cards: int | None = 0,
    tree_bytes: int = 0,
    exploration: float = 0,
) -> tuple[int, list[tuple[int, int]]]: ...
def try_weights(view: ViewCore, weights: bytes, seed: int, games: int) -> int: ...
def expert(view: ViewCore, seed: int, iterations: int, seconds: float) -> list[tuple[int, int]]: ...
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
    def reseed(self, seed: int) -> None: ...
    def lend(
        self,
        actions: object,
        masks: object,
        observations: object,
        turns: object,
        returns: object,
        done: object,
        where: object,
    ) -> object: ...
    def check(self, lent: object) -> tuple[int, int] | None: ...
    def run(self, work: int, lent: object, parts: list[tuple[int, int]]) -> None: ...
    def copy_into(self, game: State, slot: int) -> None: ...
    def copy_from(self, game: State, slot: int) -> None: ...
