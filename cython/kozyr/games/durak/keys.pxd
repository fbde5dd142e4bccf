# Durak's keys, which never change.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport rarely
from kozyr.base.rng cimport absorb
from kozyr.base.seats cimport NOBODY, side_of
from kozyr.base.stock cimport absorb_sequence
from kozyr.games.durak.declared cimport DurakRules, durak_option_bits
from kozyr.games.durak.rules cimport (
    Durak, durak_cap, durak_fool, durak_must_answer, durak_oldest_open,
)


cdef inline uint64_t durak_rules_key(const Durak* game) noexcept nogil:
    """The options that can still matter. Those of the opening count only while it lasts."""
    cdef uint64_t bits = durak_option_bits(&game.rules) | <uint64_t>durak_cap(game) << 18
    if rarely(game.rules.trump_exchange):  # The deck's size names the exchange card.
        bits |= <uint64_t>game.rules.deck_size << 56
    return absorb(2, bits)


cdef inline uint64_t durak_position_key(const Durak* game) noexcept nogil:
    cdef const DurakRules* rules = &game.rules
    cdef uint64_t key = absorb(durak_rules_key(game), game.trump)
    cdef int seat, oldest
    for seat in range(rules.players):
        key = absorb(key, game.hands[seat])
    if game.turn == NOBODY:
        seat = durak_fool(game)
        return absorb(key, seat if seat == NOBODY else side_of(seat, rules.teams))
    cdef bint answering = durak_must_answer(game)
    # The leader only orders the draw, and in strict order any answer clears the passes.
    cdef uint64_t leader = game.leader if game.stock.size else NOBODY
    cdef uint64_t passed = 0 if answering and not rules.free_order else game.passed
    key = absorb(
        key,
        game.playing | game.attacker << 6 | game.target << 9 | game.limit << 12
        | game.attack_count << 18 | game.taking << 23 | game.shown << 24
        | game.transfer_barred << 25 | leader << 26 | passed << 29
        | <uint64_t>game.exchange_barred << 35 | <uint64_t>game.bout_open << 36,
    )
    key = absorb(key, game.table)
    if answering and rules.free_order:
        key = absorb(key, game.open)
    elif answering:
        oldest = durak_oldest_open(game)
        key = absorb_sequence(key, &game.attacks[oldest], game.attack_count - oldest)
    return absorb_sequence(key, game.stock.cards, game.stock.size)
