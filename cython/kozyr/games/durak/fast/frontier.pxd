# Durak's moves in the form that perft's frontier takes. It states no rule.
# Ending a bout and transferring change the seats' roles, and are left until the node is settled.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport all_if, assume, bit, count, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, Cards, highest_cards, same_rank
from kozyr.base.perft cimport PHASE_KINDS, Choice
from kozyr.base.seats cimport NOBODY
from kozyr.base.verdicts cimport LEGAL
from kozyr.games.durak.fast.nodes cimport (
    ANSWERING, LEADING, THROWING, DurakNode, in_rank_of,
)
from kozyr.games.durak.groups cimport next_group
from kozyr.games.durak.moves cimport durak_answers, durak_transfers
from kozyr.games.durak.rules cimport (
    Durak, durak_advance_turn, durak_askable, durak_at_once, durak_attack, durak_beat,
    durak_end_bout, durak_must_answer, durak_oldest_open, durak_pass, durak_take, durak_throw_ins,
    durak_transfer, durak_transfer_bar,
)


cdef inline int durak_last_phase(const Durak* game) noexcept nogil:
    return ANSWERING


cdef inline int durak_phase(const Durak* game) noexcept nogil:
    """Those with more cards to answer, a transfer, or more throwers to ask, are sorted apart."""
    cdef bint has_more
    if not game.table:
        return LEADING
    if durak_must_answer(game):
        has_more = without_lowest(game.open) != 0
        if durak_transfer_bar(game) == LEGAL:
            has_more |= game.hands[game.turn] & same_rank(lowest(game.open)) != 0
        return ANSWERING + PHASE_KINDS * has_more
    has_more = game.rules.players > 2 and without_lowest(durak_askable(game)) != 0
    return THROWING + game.taking + PHASE_KINDS * has_more


cdef inline Choice durak_first_choice(const Durak* game, int phase) noexcept nogil:
    """To take or to pass. Then come the cards that may be played, or the first group to lead.

    In an answer's word, the suits of the next group to transfer follow the cards, and go first.
    """
    if phase == LEADING:
        return Choice(0, 0, bit(lowest(game.hands[game.turn])))
    if phase != ANSWERING:
        return Choice(0, 1, durak_throw_ins(game, game.turn))
    cdef int attack = game.attacks[durak_oldest_open(game)]
    cdef uint64_t suits = game.hands[game.turn] >> (attack & ~3) & 15
    suits &= -suits & all_if(durak_transfer_bar(game) == LEGAL)
    return Choice(0, 1, durak_answers(game, attack) | suits << DECK_SIZE)


cdef inline bint is_transfer(const Durak* game, int phase, uint64_t word) noexcept nogil:
    return phase == ANSWERING and game.rules.transfer and word >> DECK_SIZE != 0


cdef inline Choice durak_next_choice(const Durak* game, int phase, uint64_t word) noexcept nogil:
    cdef uint64_t suits
    if phase == LEADING:
        return Choice(
            word, 1, next_group(game.hands[game.turn], word, durak_at_once(game, game.limit))
        )
    if is_transfer(game, phase, word):
        suits = game.hands[game.turn] >> (lowest(game.open) & ~3) & 15
        suits &= (word >> DECK_SIZE) - suits  # The next larger subset.
        return Choice(word, 1, word & highest_cards(DECK_SIZE) | suits << DECK_SIZE)
    return Choice(bit(lowest(word)), 1, without_lowest(word))


cdef inline void durak_play_choice(
    Durak* game, int phase, bint first, uint64_t word, int variant
) noexcept nogil:
    if phase == ANSWERING and first:
        durak_take(game)
    elif is_transfer(game, phase, word):
        game.turn = NOBODY
        return
    elif phase == ANSWERING:
        durak_beat(game, durak_oldest_open(game), lowest(word))
    elif first:
        durak_pass(game, game.turn)
    else:
        assume(word != 0)
        durak_attack(game, game.turn, word)
    durak_advance_turn(game)


cdef inline bint durak_settles(const Durak* game) noexcept nogil:
    return True


cdef inline void durak_settle(Durak* game, const void* node) noexcept nogil:
    cdef Cards cards = (<const DurakNode*>node).transfer & 15
    if not (game.rules.transfer and cards):
        durak_end_bout(game)
    elif count(cards) <= durak_transfers(game).most:
        durak_transfer(game, in_rank_of(game.open, cards))
        durak_advance_turn(game)
    else:  # There is no room for it, so it is no move.
        game.turn = NOBODY
