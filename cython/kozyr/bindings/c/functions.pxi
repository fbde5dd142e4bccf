# The functions of kozyr.h: checks around the core. Nothing here may touch Python.
#
# The file that includes this one supplies `play_games`.

from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from kozyr.base.bits cimport bit, quotient
from kozyr.base.cards cimport DECK_SIZE, Cards, highest_cards
from kozyr.base.header cimport (
    KOZYR_API_VERSION, KOZYR_BAD_ARGUMENT, KOZYR_BAD_DECK, KOZYR_BAD_SEAT, KOZYR_MAX_MOVES,
    KOZYR_NOT_A_GAME, KOZYR_NOT_A_VIEW, KOZYR_OK, kozyr_facts, kozyr_move, kozyr_position,
    kozyr_rules, kozyr_totals, or_none,
)
from kozyr.base.rng cimport Rng, rng_seeded
from kozyr.base.seats cimport NOBODY, side_count, side_of
from kozyr.base.stock cimport stock_load
from kozyr.base.verdicts cimport LEGAL, SOUND, Refusal
from kozyr.bindings.c.options cimport blank_from
from kozyr.bindings.c.positions cimport (
    compile_only_if, game_error, hold, position_error, reading_error, seat_or, tagged,
)
from kozyr.bindings.c.reading cimport read_move, read_position
from kozyr.dispatch.any_game cimport (
    AnyGame, any_common, any_conceal, any_copy, any_deal, any_deck_fault, any_legal_moves, any_play,
    any_position_key, any_redeal, any_refusal, any_seat_returns, any_seat_score, any_shuffle_deck,
    any_allows_leader, is_game_kind,
)
from kozyr.dispatch.c_api cimport any_list_pile, default_options
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.dispatch.tagged cimport APPOINTED, DEALT_BY_THE_RULES, HOLDS_GAME, HOLDS_VIEW, Tagged
from kozyr.search.playout.playouts cimport Playouts, playouts_job


cdef enum:
    KOZYR_REFUSED = -100  # Less the refusal's number.


cdef int deal_blank(kozyr_position* game, AnyGame* blank, int dealer, int leader) noexcept nogil:
    if game == NULL:
        return KOZYR_BAD_ARGUMENT
    dealer = seat_or(blank, dealer, any_common(blank).dealer[0])
    leader = seat_or(blank, leader, NOBODY)
    if dealer < 0 or leader < 0 or (leader != NOBODY and not any_allows_leader(blank)):
        return KOZYR_BAD_SEAT
    any_common(blank).dealer[0] = dealer
    any_deal(blank, leader)
    hold(game, blank, HOLDS_GAME, NOBODY, 0)
    tagged(game).dealt = DEALT_BY_THE_RULES if leader == NOBODY else APPOINTED
    return KOZYR_OK


cdef double as_double(int64_t number) noexcept nogil:
    """A cast, rounded as usual. On a core without doubles, a cast links 3 KB of arithmetic."""
    cdef uint64_t bits = -<uint64_t>number if number < 0 else number, exponent = 1023 + 62
    cdef double result = 0
    while number and not bits >> 63:
        bits, exponent = bits << 1, exponent - 1
    # The leading 1 adds to the exponent, as does any carry. A tie goes to the even number.
    bits = (exponent << 52) + (bits >> 11) + ((bits & 2047) + (bits >> 11 & 1) > 1024)
    bits = bits | <uint64_t>(number < 0) << 63 if number else 0
    memcpy(&result, &bits, sizeof(result))
    return result


cdef int total_playouts(AnyGame* start, Playouts job, kozyr_totals* totals) noexcept nogil:
    cdef Common shared = any_common(start)
    cdef int rivals = side_count(shared.players, shared.teams) - 1
    cdef double shares = as_double((job.games + (job.games == 0)) * rivals)
    cdef int seat
    if totals == NULL or job.games > 100_000_000_000_000ULL:
        return KOZYR_BAD_ARGUMENT
    play_games(start, &job)
    memset(totals, 0, sizeof(kozyr_totals))
    totals.games, totals.moves = job.games, job.moves
    for seat in range(shared.players):
        totals.mean_returns[seat] = quotient(
            as_double(job.gains[side_of(seat, shared.teams)]), shares
        )
    return KOZYR_OK


cdef public int kozyr_version() noexcept nogil:
    return KOZYR_API_VERSION


cdef public int kozyr_default_rules(kozyr_rules* rules, int game) noexcept nogil:
    if rules == NULL or not is_game_kind(game):
        return KOZYR_BAD_ARGUMENT
    default_options(rules, game)
    return KOZYR_OK


cdef public int kozyr_deal(
    kozyr_position* game, const kozyr_rules* rules, uint64_t seed, int dealer, int leader
) noexcept nogil:
    cdef AnyGame blank
    cdef Rng rng = rng_seeded(seed)
    cdef int error = blank_from(&blank, rules)
    if error:
        return error
    any_shuffle_deck(&blank, &rng)
    return deal_blank(game, &blank, dealer, leader)


cdef public int kozyr_deal_deck(
    kozyr_position* game, const kozyr_rules* rules, const uint8_t* deck, int size, int dealer,
    int leader,
) noexcept nogil:
    cdef AnyGame blank
    cdef Cards seen = 0
    cdef int index, error = KOZYR_BAD_ARGUMENT if deck == NULL else blank_from(&blank, rules)
    if error:
        return error
    cdef Common shared = any_common(&blank)
    if size != shared.deck_size:
        return KOZYR_BAD_DECK
    stock_load(shared.stock, deck, size)
    for index in range(size):
        seen |= bit(min(<int>deck[index], <int>DECK_SIZE))
    if seen != highest_cards(size) or any_deck_fault(&blank) != SOUND:
        return KOZYR_BAD_DECK
    return deal_blank(game, &blank, dealer, leader)


cdef public int kozyr_turn(const kozyr_position* position) noexcept nogil:
    return position_error(position) or or_none(any_common(&tagged(position).game).turn, NOBODY)


cdef public int kozyr_legal_moves(
    const kozyr_position* position, int seat, uint16_t* moves
) noexcept nogil:
    cdef Tagged* held = tagged(position)
    cdef int error = reading_error(position, moves)
    if error:
        return error
    compile_only_if(<int>MAX_MOVES <= <int>KOZYR_MAX_MOVES)
    cdef bint view = held.holds == HOLDS_VIEW
    seat = seat_or(&held.game, seat, held.viewer if view else any_common(&held.game).turn)
    if seat < 0:
        return seat
    if view and seat != held.viewer:
        return KOZYR_NOT_A_GAME
    return 0 if seat == NOBODY else any_legal_moves(&held.game, seat, moves)


cdef public int kozyr_play(kozyr_position* game, int seat, int move) noexcept nogil:
    cdef int error = game_error(game, game)
    if error:
        return error
    cdef AnyGame* position = &tagged(game).game
    seat = seat_or(position, seat, any_common(position).turn)
    if seat < 0:
        return seat
    cdef Refusal refusal = any_refusal(position, seat, move)
    if refusal != LEGAL:
        return KOZYR_REFUSED - <int>refusal
    any_play(position, seat, move)
    return KOZYR_OK


cdef public int kozyr_scores(const kozyr_position* position, int32_t* scores) noexcept nogil:
    cdef Tagged* held = tagged(position)
    cdef int seat, error = reading_error(position, scores)
    if error:
        return error
    for seat in range(any_common(&held.game).players):
        scores[seat] = any_seat_score(&held.game, seat, held.unseen)
    return any_common(&held.game).players


cdef public int kozyr_returns(const kozyr_position* position, double* returns) noexcept nogil:
    cdef int error = reading_error(position, returns)
    if error:
        return error
    any_seat_returns(&tagged(position).game, returns)
    return any_common(&tagged(position).game).players


cdef public int kozyr_key(const kozyr_position* game, uint64_t* key) noexcept nogil:
    cdef int error = game_error(game, key)
    if not error:
        key[0] = any_position_key(&tagged(game).game)
    return error


cdef public int kozyr_read(const kozyr_position* position, kozyr_facts* facts) noexcept nogil:
    cdef int error = reading_error(position, facts)
    if not error:
        read_position(tagged(position), facts)
    return error


cdef public int kozyr_describe(int game, int move, kozyr_move* parts) noexcept nogil:
    return KOZYR_BAD_ARGUMENT if parts == NULL else read_move(game, move, parts)


cdef public int kozyr_view(
    kozyr_position* view, const kozyr_position* game, int seat
) noexcept nogil:
    cdef AnyGame position
    cdef int error = game_error(game, view)
    if error:
        return error
    any_copy(&position, &tagged(game).game)
    seat = seat_or(&position, seat, NOBODY)
    if seat < 0:
        return seat
    cdef Cards unseen = any_conceal(&position, seat)
    hold(view, &position, HOLDS_VIEW, seat, unseen)
    return KOZYR_OK


cdef public int kozyr_sample(
    kozyr_position* game, const kozyr_position* view, uint64_t seed
) noexcept nogil:
    cdef AnyGame position
    cdef Rng rng = rng_seeded(seed)
    cdef int error = reading_error(view, game)
    if error:
        return error
    if tagged(view).holds != HOLDS_VIEW:
        return KOZYR_NOT_A_VIEW
    any_copy(&position, &tagged(view).game)
    any_redeal(&position, tagged(view).unseen, &rng)
    hold(game, &position, HOLDS_GAME, NOBODY, 0)
    return KOZYR_OK


cdef public int kozyr_playouts(
    const kozyr_position* start, uint64_t games, uint64_t seed, kozyr_totals* totals
) noexcept nogil:
    cdef Tagged* held = tagged(start)
    return position_error(start) or total_playouts(
        &held.game, playouts_job(False, held.unseen, seed, 0, games), totals
    )


cdef public int kozyr_fresh_playouts(
    const kozyr_rules* rules, uint64_t games, uint64_t seed, kozyr_totals* totals
) noexcept nogil:
    cdef AnyGame blank
    return blank_from(&blank, rules) or total_playouts(
        &blank, playouts_job(True, 0, seed, 0, games), totals
    )


cdef public int kozyr_pile(const kozyr_position* position, int seat, uint8_t* cards) noexcept nogil:
    cdef int error = reading_error(position, cards)
    if error:
        return error
    seat = seat_or(&tagged(position).game, seat, NOBODY)
    return seat if seat < 0 else any_list_pile(&tagged(position).game, seat, cards)
