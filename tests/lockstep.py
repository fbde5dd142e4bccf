"""Playing the core and the slow reference side by side."""

import reference
from support import GAMES, RULES, random_options, random_step, texts


def _compare_pisti(game, slow):
    assert texts(game.pile) == set(slow.pile)
    assert [str(game.top_card)] == slow.pile[-1:] if slow.pile else game.top_card is None
    assert (texts(game.face_down), texts(game.believed)) == (slow.face_down, set(slow.believed))
    assert (game.bluffer, game.bluff_card and str(game.bluff_card)) == (slow.bluffer, slow.bluffed)
    assert [texts(cards) for cards in game.captured] == slow.captured
    for seat in [None, *range(slow.players)]:
        assert game.view(seat).scores() == slow.visible_scores(seat)


def _compare_dost_kazigi(game, slow):
    assert texts(game.table) == slow.table
    assert [texts(pile) for pile in game.piles] == [set(pile) for pile in slow.piles]
    assert list(map(str, game.stack)) == slow.stack
    if game.rules.carry == "run":
        assert [list(map(str, pile)) for pile in game.ordered_piles] == slow.piles
    tops = [top and str(top) for top in game.top_cards]
    assert tops == [pile[-1] if pile else None for pile in slow.piles]


def _compare_durak(game, slow):
    assert [[str(attack), cover and str(cover)] for attack, cover in game.table] == slow.table
    assert (game.trump and str(game.trump), texts(game.discard)) == (slow.trump, slow.discard)
    assert (set(game.out), game.taking) == (slow.out, slow.taking)
    assert game.is_stalemate() == slow.stalemate
    assert ("; bout-open" in game.to_text()) == slow.bout_open
    assert game.exchange_barred == slow.exchange_card_picked_up
    if game.is_over():
        assert (game.places(), game.epaulettes) == (slow.places(), slow.epaulettes)
        assert (game.dealer if game.fool is None else game.fool) == slow.next_dealer()
    else:
        bout = game.attacker, game.defender, game.limit
        assert bout == (slow.attacker, slow.defender, slow.limit)


_COMPARE = {"Pisti": _compare_pisti, "Durak": _compare_durak, "DostKazigi": _compare_dost_kazigi}


def _compare(name, game, slow):
    assert (game.turn, game.is_over()) == (slow.turn, slow.is_over())
    assert set(game.awaited) == slow.awaited()
    assert [str(card) for card in game.stock] == slow.stock
    assert game.scores() == slow.scores()
    assert all(abs(a - b) < 1e-9 for a, b in zip(game.returns(), slow.returns(), strict=True))
    assert texts(game.view(None).unseen) == slow.unseen(None)
    for seat in range(slow.players):
        assert texts(game.hand(seat)) == slow.hands[seat]
        assert texts(game.legal_moves(seat)) == slow.legal_moves(seat)
        assert texts(game.view(seat).unseen) == slow.unseen(seat)
    _COMPARE[name](game, slow)


def play_in_lockstep(name, rng):
    """One random game under random options, compared after every move. Returns the game."""
    options = random_options(name, rng)
    deck = reference.shuffled_deck(name, options, rng)
    seats = {"dealer": rng.randrange(options["players"])}
    if name == "Durak" and rng.random() < 0.2:
        seats["leader"] = rng.randrange(options["players"])
    game = GAMES[name](RULES[name](**options), deck=deck, **seats)
    slow = reference.GAMES[name](options, deck, **seats)
    try:
        _compare(name, game, slow)
        while not game.is_over():
            seat, move = random_step(game, rng)
            game.push(move, seat)
            slow.push(str(move), seat)
            _compare(name, game, slow)
    except AssertionError as error:
        error.add_note(game.to_text())
        raise
    return game
