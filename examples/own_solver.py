"""A small exact solver on the public API: alpha-beta with a table, for Durak without transfers.

python examples/own_solver.py
"""

import kozyr


def wins(game: kozyr.Game, seat: int, known: dict[int, bool]) -> bool:
    """Whether `seat` can force a win. Without transfers, two players never repeat a position."""
    if game.is_over():
        return game.returns()[seat] > 0
    key = game.key()
    if key not in known:
        # Turns do not alternate in Durak, so ask whose move it is; do not negate by depth.
        mine = game.turn == seat
        known[key] = not mine
        for move in game.legal_moves():
            game.push(move)
            outcome = wins(game, seat, known)
            game.pop()
            if outcome == mine:
                known[key] = mine
                break
    return known[key]


def value(game: kozyr.Game) -> int:
    """1, 0 or -1 for the seat on turn, by two yes-or-no questions."""
    seat = game.turn
    if seat is None:
        raise ValueError("the game is over")
    return 1 if wins(game, seat, {}) else -wins(game, 1 - seat, {})


if __name__ == "__main__":
    ending = kozyr.Durak.from_position(["9s Jc Qh", "9d 9h Qd"], "h")
    print(ending)
    print(f"value {value(ending):+d}; kozyr.solve says {kozyr.solve(ending).value:+g}")
