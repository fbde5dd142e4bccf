# The facts of a game or a view, and of a move in it. This is the allow-list: dicts, properties and
# pictures are all made from what is told here.

from libc.stdint cimport uint16_t
from libc.string cimport memset

from kozyr.base.bits cimport count, rarely
from kozyr.base.cards cimport Cards
from kozyr.base.endings cimport CONCEDED, ENDINGS, FINISHED, Endings, ending_key, is_closed
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport (
    Sink, begin_list, end_group, put_card_set, put_flag, put_number, put_ratio, put_seat,
    put_seat_set, put_sides,
)
from kozyr.base.moves cimport NO_MOVE, MoveParts
from kozyr.base.seats cimport MAX_SEATS, NOBODY, side_count, side_of
from kozyr.base.verdicts cimport NOT_IN_HAND, Refusal
from kozyr.dispatch.any_game cimport (
    AnyGame, any_awaited, any_common, any_concede, any_copy, any_exposed, any_legal_moves,
    any_move_parts, any_seat_score, any_side_gains, any_turn,
)
from kozyr.dispatch.facts cimport any_suits_timeout, any_tell_facts, any_tell_refusal
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.rules cimport MAX_MOVES


cdef inline void outcome_of_game(
    AnyGame* outcome, const AnyGame* game, Endings endings
) noexcept nogil:
    """A copy to read the result from. A concession leaves the position itself as it stood."""
    any_copy(outcome, game)
    if rarely(endings.by[CONCEDED]):
        any_concede(outcome, endings.by[CONCEDED] - 1)


cdef inline void tell_scores(const AnyGame* outcome, Cards unseen, Sink* sink) noexcept nogil:
    cdef Common shared = any_common(<AnyGame*>outcome)
    cdef int gains[MAX_SEATS]
    cdef int seat, rivals = side_count(shared.players, shared.teams) - 1
    begin_list(sink, Key.scores)
    for seat in range(shared.players):
        put_number(sink, 0, any_seat_score(outcome, seat, unseen))
    end_group(sink)
    memset(gains, 0, sizeof(gains))
    if shared.turn == NOBODY:
        any_side_gains(outcome, gains)
    begin_list(sink, Key.returns)
    for seat in range(shared.players):
        put_ratio(sink, 0, gains[side_of(seat, shared.teams)], rivals)
    end_group(sink)


cdef inline void tell_endings(Endings endings, Sink* sink) noexcept nogil:
    cdef int way
    for way in range(ENDINGS):
        if endings.by[way] and way == FINISHED:
            put_flag(sink, ending_key(way), True)
        elif endings.by[way]:
            put_seat(sink, ending_key(way), endings.by[way] - 1)


cdef inline void tell_all_facts(
    const AnyGame* game, Cards unseen, Endings endings, Sink* sink
) noexcept nogil:
    """The keys of a view's dict that need neither the viewer nor any text."""
    cdef Common shared = any_common(<AnyGame*>game)
    cdef AnyGame outcome
    cdef int seat
    outcome_of_game(&outcome, game, endings)
    sink.size = 0
    put_sides(sink, shared.players, shared.teams)
    put_number(sink, Key.ply, shared.ply[0])
    put_seat(sink, Key.dealer, shared.dealer[0])
    put_seat(sink, Key.turn, any_turn(&outcome))
    put_seat_set(sink, Key.awaited, 0 if is_closed(endings) else any_awaited(game))
    put_flag(sink, Key.over, any_turn(&outcome) == NOBODY)
    begin_list(sink, Key.hand_sizes)
    for seat in range(shared.players):
        put_number(sink, 0, count(shared.hands[seat]))
    end_group(sink)
    begin_list(sink, Key.exposed)
    for seat in range(shared.players):
        put_card_set(sink, 0, shared.hands[seat] & any_exposed(game))
    end_group(sink)
    put_number(sink, Key.stock_size, shared.stock.size)
    tell_scores(&outcome, unseen, sink)
    any_tell_facts(game, &outcome, unseen, False, sink)
    tell_endings(endings, sink)


cdef inline void tell_own_facts(
    const AnyGame* game, Cards unseen, Endings endings, Sink* sink
) noexcept nogil:
    """Those that only this game has, in full."""
    cdef AnyGame outcome
    outcome_of_game(&outcome, game, endings)
    sink.size = 0
    any_tell_facts(game, &outcome, unseen, True, sink)


cdef inline void tell_details(
    const AnyGame* game, int seat, int action, Refusal refusal, Sink* sink
) noexcept nogil:
    """Of a refusal in a game that is not over. They come from the move, public facts and the
    mover's own hand, so none leaks."""
    cdef MoveParts move = any_move_parts(game, action)
    sink.size = 0
    put_seat(sink, Key.seat, seat)
    put_seat(sink, Key.turn, any_turn(game))
    put_card_set(sink, Key.cards, move.cards)
    if refusal == NOT_IN_HAND:
        put_card_set(sink, Key.missing, move.cards & ~any_common(<AnyGame*>game).hands[seat])
    any_tell_refusal(game, move, refusal, sink)


cdef inline int timeout_move(const AnyGame* game, int seat) noexcept nogil:
    """The move to make for a seat that runs out of time. NO_MOVE if it need not move."""
    cdef uint16_t moves[MAX_MOVES]
    cdef int index, at_a_pinch, size = any_legal_moves(game, seat, moves)
    for at_a_pinch in range(2):
        for index in range(size):
            if any_suits_timeout(game, any_move_parts(game, moves[index]), at_a_pinch):
                return moves[index]
    return NO_MOVE
