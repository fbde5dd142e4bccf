"""Exact values of small two-player Durak endgames, by visiting every position."""


def move_values(game):
    """Each legal move's value to the seat on turn: 1, 0 or -1. Endless play is a draw."""
    positions, children = _explore(game)
    values = {key: position.returns()[game.turn] for key, position in positions.items()}
    # Play can cycle, so all starts as drawn, and results spread back from the finished games.
    while True:
        before = dict(values)
        for key, after in children.items():
            if after:
                best = max if positions[key].turn == game.turn else min
                values[key] = best(values[child] for child in after.values())
        if values == before:
            return {move: values[child] for move, child in children[_key(game)].items()}


def _explore(start):
    """Every reachable position by its key, and the key that each of its moves leads to."""
    positions = {_key(start): start}
    children = {}
    waiting = [start]
    while waiting:
        game = waiting.pop()
        after = children[_key(game)] = {}
        for move in game.legal_moves():
            child = game.copy()
            child.idle_bouts = 0  # so that no stalemate is ever called
            child.push(move)
            key = after[move] = _key(child)
            if key not in positions:
                positions[key] = child
                waiting.append(child)
    return positions, children


def _key(game):
    """All that decides the rest of an endgame."""
    return (
        tuple(frozenset(hand) for hand in game.hands),
        tuple(tuple(pair) for pair in game.table),
        frozenset(game.passed),
        game.defender,
        game.limit,
        game.taking,
        game.shown,
        game.first_bout,
    )
