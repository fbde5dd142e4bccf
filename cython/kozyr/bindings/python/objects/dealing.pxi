# Putting a deck in a blank position's stock: seeded, given, or from the operating system.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport bit, has, lowest
from kozyr.base.cards cimport Cards, highest_cards
from kozyr.base.rng cimport Rng, absorb, rng_next, rng_seeded, rng_stream
from kozyr.base.stock cimport Stock, stock_fill
from kozyr.base.verdicts cimport SOUND
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_deck_fault, any_shuffle_deck


cdef int shuffle_securely(AnyGame* blank) except -1:
    """Every swap comes from the operating system, with no generator in between."""
    cdef Stock* deck = any_common(blank).stock
    cdef int left, choice
    stock_fill(deck, any_common(blank).deck_size)
    while True:
        # 52! needs 226 bits; the other 158 leave no bias that could ever be measured.
        entropy = int.from_bytes(urandom(48))
        for left in range(deck.size, 1, -1):
            entropy, choice = divmod(entropy, <object>left)
            deck.cards[choice], deck.cards[left - 1] = deck.cards[left - 1], deck.cards[choice]
        if any_deck_fault(blank) == SOUND:
            return 0


cdef int read_deck(AnyGame* blank, deck) except -1:
    cdef Stock* stock = any_common(blank).stock
    cdef int size = any_common(blank).deck_size, card
    cdef Cards wanted = highest_cards(size), seen = 0
    cdef list cards = parse_cards(deck)
    for card in cards:
        if not has(wanted, card):
            raise PositionError(phrase("position.not_in_deck", card=CARDS[card], size=size))
        if has(seen, card):
            raise PositionError(phrase("position.deck_twice", card=CARDS[card]))
        seen |= bit(card)
        stock.size += 1
        stock.cards[size - stock.size] = card
    if seen != wanted:
        missing = CARDS[lowest(wanted ^ seen)]
        raise PositionError(
            phrase("position.deck_short", count=stock.size, size=size, card=missing)
        )
    if any_deck_fault(blank) != SOUND:
        raise unsound(any_deck_fault(blank))
    return 0


cdef int prepare_deck(AnyGame* blank, seed, deck) except -1:
    cdef Rng rng
    if deck is not None:
        if seed is not None:
            raise KozyrError("give a seed or a deck, not both")
        return read_deck(blank, deck)
    if seed is None:
        return shuffle_securely(blank)
    rng = rng_seeded(seed_value(seed))
    any_shuffle_deck(blank, &rng)
    return 0


def derive_seed(seed, uint64_t index):
    """The `index`-th of a seed's unrelated children."""
    cdef Rng rng = rng_stream(seed_value(seed), index)
    return rng_next(&rng)


def digest(words):
    """A portable 64-bit hash of 64-bit words."""
    cdef uint64_t result = 0
    for word in words:
        result = absorb(result, word)
    return result
