"""Games that differ only in what one seat has not seen: where cards lie, and which were bluffed."""

from contextlib import suppress
from itertools import zip_longest

import kozyr
from kozyr import Durak, Pisti


def viewers(game):
    return [None, *range(game.rules.players)]


def _shown_trump(game):
    """Under show_lowest_trump, as a list of at most one."""
    dealt = game.deck[: game.rules.players * game.rules.hand_size]
    trumps = sorted(card for card in dealt if card.suit == game.trump)
    return trumps[:1] if game.rules.show_lowest_trump else []


def _durak_secrets(game, hidden):
    if any(move.kind == "exchange" for _, move in game.history):
        hidden.discard(min(card for card in game.deck if card.suit == game.trump))
    if game.rules.trumps == "turned":
        hidden.discard(game.deck[-1])
    return hidden - set(_shown_trump(game))


def _pisti_secrets(game, seat, hidden):
    turned = next(n for n, card in enumerate(game.deck) if str(card.rank) != "J")
    hidden |= set(game.deck[turned + 1 : 4]) - set(() if seat is None else game.captured[seat])
    plays, bottom_is_followed = 0, game.rules.show_bottom_card
    for (mover, move), then in zip_longest(game.history, game.history[1:]):
        plays += len(move.cards)
        if move.kind == "bluff" and not (then and then[1].kind == "challenge"):
            side = next(side for side in game.rules.sides if mover in side)
            if seat not in (side if then else [mover]):
                hidden.add(move.card)
                if mover == game.dealer and plays > 48 - 4 * game.rules.players:
                    bottom_is_followed = False
    return hidden - {game.deck[-1]} if bottom_is_followed else hidden


def secrets(game, seat):
    """The cards that a seat has never been shown, worked out without the view."""
    others = [game.hand(other) for other in range(game.rules.players) if other != seat]
    hidden = set(game.stock).union(*others)
    hidden -= {card for _, move in game.history for card in move.cards}
    if isinstance(game, Durak):
        hidden = _durak_secrets(game, hidden)
    elif isinstance(game, Pisti) and not game.is_over():
        hidden = _pisti_secrets(game, seat, hidden)
    return sorted(hidden)


def _with_swaps(game, swap):
    """None if the table would see a difference. It raises if the deal or a move is not allowed."""
    deck = [swap.get(card, card) for card in game.deck]
    if isinstance(game, Pisti) and game.rules.show_bottom_card:
        if (place := deck.index(game.deck[-1])) < 48:
            return None
        deck[place], deck[-1] = deck[-1], deck[place]
    other = type(game)(game.rules, deck=deck, dealer=game.dealer)
    leader = game.history[0][0] if game.history else game.turn
    if isinstance(game, Durak) and (
        other.turn != leader or _shown_trump(other) != _shown_trump(game)
    ):
        return None
    for seat, move in game.history:
        if move.kind == "bluff":
            move = f"bluff:{swap.get(move.card, move.card)}"
        other.push(move, seat)
    return other


def twin(game, seat, rng):
    """The same play, after the seat's secrets have changed places as far as the rules allow."""
    hidden = secrets(game, seat)
    for size in len(hidden), len(hidden), 4, 4, 2, 2, 2, 2:
        cards = rng.sample(hidden, min(size, len(hidden)))
        swap = dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
        with suppress(kozyr.PositionError, kozyr.IllegalMoveError):
            game = _with_swaps(game, swap) or game
    return game


def twin_bluffs(line, deals, rng):
    """A game, a seat, and a twin in which another card was bluffed. Many are near the end."""
    rules = kozyr.parse_rules(line)
    for _ in range(deals):
        game = rules.deal(rng.getrandbits(64))
        while not game.is_over():
            moves = game.legal_moves()
            secret = [move for move in moves if move.kind in ("bluff", "believe")]
            game.push(rng.choice(moves + 2 * secret))
            if rng.random() < (0.05 if game.stock_size and game.bluffer is None else 0.4):
                seat = rng.choice([game.turn, rng.choice(viewers(game))])
                if (other := twin(game, seat, rng)).history != game.history:
                    yield game, seat, other
