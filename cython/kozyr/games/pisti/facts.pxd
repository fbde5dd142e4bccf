# What Pişti tells of a position.

from kozyr.base.bits cimport all_if, count, has
from kozyr.base.cards cimport NO_CARD, RANK_COUNT, Cards, of_rank
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport (
    DICT_ITEM, Sink, begin_list, end_group, put_card, put_card_set, put_item, put_number, put_seat,
    put_sides,
)
from kozyr.base.seats cimport side_of
from kozyr.games.pisti.bluffs cimport pisti_bluffer
from kozyr.games.pisti.rules cimport (
    Pisti, pisti_bonus, pisti_captures, pisti_card_points, pisti_majority,
)


cdef inline void pisti_tell_scores(const Pisti* game, Cards unseen, Sink* sink) noexcept nogil:
    cdef int seat, side
    begin_list(sink, Key.score_breakdown)
    for seat in range(game.rules.players):
        side = side_of(seat, game.rules.teams)
        put_item(sink, DICT_ITEM, 0, 0)
        put_number(sink, Key.card_points, pisti_card_points(game, side, unseen))
        put_number(sink, Key.majority, pisti_majority(game, side))
        put_number(sink, Key.pistis, game.pistis[side])
        put_number(sink, Key.jack_pistis, game.jack_pistis[side])
        put_number(sink, Key.bonus, pisti_bonus(game, side))
        end_group(sink)
    end_group(sink)


cdef inline void pisti_tell_result(const Pisti* outcome, Sink* sink) noexcept nogil:
    pisti_tell_scores(outcome, 0, sink)
    if outcome.rules.teams:
        put_sides(sink, outcome.rules.players, True)


cdef inline Cards pisti_capturing(const Pisti* game) noexcept nogil:
    cdef Cards cards = 0
    cdef int rank
    for rank in range(RANK_COUNT):
        cards |= of_rank(rank) & all_if(pisti_captures(game, 4 * rank))
    return cards


cdef inline void pisti_tell_facts(
    const Pisti* game, const Pisti* outcome, Cards unseen, bint in_full, Sink* sink
) noexcept nogil:
    cdef int seat
    put_card_set(sink, Key.pile, game.pile & ~unseen)
    put_number(sink, Key.pile_size, count(game.pile))
    put_card(sink, Key.top_card, game.top)
    put_card(sink, Key.bottom_card, game.bottom)
    put_card_set(sink, Key.face_down, game.face_down & ~unseen)
    begin_list(sink, Key.captured)
    for seat in range(game.rules.players):
        put_card_set(sink, 0, game.captured[side_of(seat, game.rules.teams)] & ~unseen)
    end_group(sink)
    begin_list(sink, Key.captured_sizes)
    for seat in range(game.rules.players):
        put_number(sink, 0, count(game.captured[side_of(seat, game.rules.teams)]))
    end_group(sink)
    put_seat(sink, Key.last_capture, game.last_capture)
    pisti_tell_scores(game, unseen, sink)
    if in_full or game.rules.bluff:
        put_seat(sink, Key.bluffer, pisti_bluffer(game))
        put_card(sink, Key.bluff_card, NO_CARD if has(unseen, game.bluff) else game.bluff)
        put_card_set(sink, Key.believed, game.believed & ~unseen)
    if in_full:
        put_card_set(sink, Key.capturing, pisti_capturing(game))
