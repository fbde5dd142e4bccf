# The functions of kozyr.h: checks around the core. Nothing here may touch Python.
#
# The file that includes this one supplies `play_games`.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from kozyr.c_library.header cimport (
    KOZYR_API_VERSION, KOZYR_BAD_ARGUMENT, KOZYR_BAD_DECK, KOZYR_BAD_SEAT, KOZYR_MAX_MOVES,
    KOZYR_NO_POSITION, KOZYR_NONE, KOZYR_NOT_A_GAME, KOZYR_NOT_A_VIEW, KOZYR_OK, KOZYR_UNKNOWN_MOVE,
    kozyr_facts, kozyr_move, kozyr_position, kozyr_rules, kozyr_totals,
)
from kozyr.c_library.options cimport default_options, lay_options
from kozyr.c_library.reading cimport or_none, read_facts, read_move
from kozyr.core.any_game cimport (
    DOST_KAZIGI, DURAK, PISTI, AnyGame, Common, any_conceal, any_copy, any_deal, any_deck_fault,
    any_key, any_moves, any_play, any_redeal, any_refusal, any_returns, any_score, any_shuffle,
    common,
)
from kozyr.core.bits cimport bit, quotient
from kozyr.core.cards cimport DECK_SIZE, Cards, highest_cards
from kozyr.core.game cimport MAX_MOVES
from kozyr.core.held cimport HOLDS_GAME, HOLDS_VIEW, Held
from kozyr.core.rng cimport Rng, rng_seeded
from kozyr.core.seats cimport NOBODY, side_count, side_of
from kozyr.core.verdicts cimport LEGAL, SOUND, UNKNOWN_MOVE, Refusal
from kozyr.search.playouts cimport Playouts, playouts_job


cdef extern from * nogil:
    """
    #define kozyr_compile_only_if(condition) ((void)sizeof(char[(condition) ? 1 : -1]))
    """
    void compile_only_if "kozyr_compile_only_if" (bint condition) noexcept


cdef inline Held* held_in(const kozyr_position* position) noexcept nogil:
    return <Held*>position


cdef inline int position_error(const kozyr_position* position) noexcept nogil:
    if position == NULL:
        return KOZYR_BAD_ARGUMENT
    if held_in(position).holds != HOLDS_GAME and held_in(position).holds != HOLDS_VIEW:
        return KOZYR_NO_POSITION
    return KOZYR_OK


cdef inline int reading_error(const kozyr_position* position, const void* out) noexcept nogil:
    return KOZYR_BAD_ARGUMENT if out == NULL else position_error(position)


cdef inline int game_error(const kozyr_position* game, const void* out) noexcept nogil:
    cdef int error = reading_error(game, out)
    return KOZYR_NOT_A_GAME if not error and held_in(game).holds != HOLDS_GAME else error


cdef inline int seat_or(AnyGame* game, int seat, int default) noexcept nogil:
    if seat == KOZYR_NONE:
        return default
    return seat if 0 <= seat < common(game).players else KOZYR_BAD_SEAT


cdef void hold(
    kozyr_position* position, const AnyGame* game, int holds, int viewer, Cards unseen
) noexcept nogil:
    cdef Held* held = held_in(position)
    compile_only_if(sizeof(Held) <= sizeof(kozyr_position))
    memset(position, 0, sizeof(kozyr_position))
    held.holds, held.viewer, held.unseen = holds, viewer, unseen
    any_copy(&held.game, game)


cdef int deal_blank(kozyr_position* game, AnyGame* blank, int dealer, int leader) noexcept nogil:
    if game == NULL:
        return KOZYR_BAD_ARGUMENT
    dealer = seat_or(blank, dealer, common(blank).dealer[0])
    leader = seat_or(blank, leader, NOBODY)
    if dealer < 0 or leader < 0 or (leader != NOBODY and blank.kind != DURAK):
        return KOZYR_BAD_SEAT
    common(blank).dealer[0] = dealer
    any_deal(blank, leader)
    hold(game, blank, HOLDS_GAME, NOBODY, 0)
    return KOZYR_OK


cdef int total_playouts(AnyGame* start, Playouts job, kozyr_totals* totals) noexcept nogil:
    cdef Common table = common(start)
    cdef double shares = max(<double>job.games, 1.0) * (side_count(table.players, table.teams) - 1)
    cdef int seat
    if totals == NULL or job.games > 100_000_000_000_000ULL:
        return KOZYR_BAD_ARGUMENT
    play_games(start, &job)
    memset(totals, 0, sizeof(kozyr_totals))
    totals.games, totals.moves = job.games, job.moves
    for seat in range(table.players):
        totals.mean_returns[seat] = quotient(job.gains[side_of(seat, table.teams)], shares)
    return KOZYR_OK


cdef public int kozyr_version() noexcept nogil:
    return KOZYR_API_VERSION


cdef public int kozyr_default_rules(kozyr_rules* rules, int game) noexcept nogil:
    if rules == NULL or not PISTI <= game <= DOST_KAZIGI:
        return KOZYR_BAD_ARGUMENT
    default_options(rules, game)
    return KOZYR_OK


cdef public int kozyr_deal(
    kozyr_position* game, const kozyr_rules* rules, uint64_t seed, int dealer, int leader
) noexcept nogil:
    cdef AnyGame blank
    cdef Rng rng = rng_seeded(seed)
    cdef int error = lay_options(&blank, rules)
    if error:
        return error
    any_shuffle(&blank, &rng)
    return deal_blank(game, &blank, dealer, leader)


cdef public int kozyr_deal_deck(
    kozyr_position* game, const kozyr_rules* rules, const uint8_t* deck, int size, int dealer,
    int leader,
) noexcept nogil:
    cdef AnyGame blank
    cdef Cards seen = 0
    cdef int index, error = KOZYR_BAD_ARGUMENT if deck == NULL else lay_options(&blank, rules)
    if error:
        return error
    cdef Common table = common(&blank)
    if size != table.deck_size:
        return KOZYR_BAD_DECK
    table.stock.size = size
    for index in range(size):
        table.stock.cards[size - 1 - index] = deck[index]
        seen |= bit(min(<int>deck[index], <int>DECK_SIZE))
    if seen != highest_cards(size) or any_deck_fault(&blank) != SOUND:
        return KOZYR_BAD_DECK
    return deal_blank(game, &blank, dealer, leader)


cdef public int kozyr_turn(const kozyr_position* position) noexcept nogil:
    return position_error(position) or or_none(common(&held_in(position).game).turn, NOBODY)


cdef public int kozyr_legal_moves(
    const kozyr_position* position, int seat, uint16_t* moves
) noexcept nogil:
    cdef Held* held = held_in(position)
    cdef int error = reading_error(position, moves)
    if error:
        return error
    compile_only_if(<int>MAX_MOVES <= <int>KOZYR_MAX_MOVES)
    cdef bint view = held.holds == HOLDS_VIEW
    seat = seat_or(&held.game, seat, held.viewer if view else common(&held.game).turn)
    if seat < 0:
        return seat
    if view and seat != held.viewer:
        return KOZYR_NOT_A_GAME
    return 0 if seat == NOBODY else any_moves(&held.game, seat, moves)


cdef public int kozyr_play(kozyr_position* game, int seat, int move) noexcept nogil:
    cdef int error = game_error(game, game)
    if error:
        return error
    cdef AnyGame* position = &held_in(game).game
    seat = seat_or(position, seat, common(position).turn)
    if seat < 0:
        return seat
    cdef Refusal refusal = any_refusal(position, seat, move)
    if refusal != LEGAL:
        return KOZYR_UNKNOWN_MOVE - (<int>refusal - <int>UNKNOWN_MOVE)
    any_play(position, seat, move)
    return KOZYR_OK


cdef public int kozyr_scores(const kozyr_position* position, int32_t* scores) noexcept nogil:
    cdef Held* held = held_in(position)
    cdef int seat, error = reading_error(position, scores)
    if error:
        return error
    for seat in range(common(&held.game).players):
        scores[seat] = any_score(&held.game, seat, held.unseen)
    return common(&held.game).players


cdef public int kozyr_returns(const kozyr_position* position, double* returns) noexcept nogil:
    cdef int error = reading_error(position, returns)
    if error:
        return error
    any_returns(&held_in(position).game, returns)
    return common(&held_in(position).game).players


cdef public int kozyr_key(const kozyr_position* game, uint64_t* key) noexcept nogil:
    cdef int error = game_error(game, key)
    if not error:
        key[0] = any_key(&held_in(game).game)
    return error


cdef public int kozyr_read(const kozyr_position* position, kozyr_facts* facts) noexcept nogil:
    cdef int error = reading_error(position, facts)
    if not error:
        read_facts(held_in(position), facts)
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
    any_copy(&position, &held_in(game).game)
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
    if held_in(view).holds != HOLDS_VIEW:
        return KOZYR_NOT_A_VIEW
    any_copy(&position, &held_in(view).game)
    any_redeal(&position, held_in(view).unseen, &rng)
    hold(game, &position, HOLDS_GAME, NOBODY, 0)
    return KOZYR_OK


cdef public int kozyr_playouts(
    const kozyr_position* start, uint64_t games, uint64_t seed, kozyr_totals* totals
) noexcept nogil:
    cdef Held* held = held_in(start)
    return position_error(start) or total_playouts(
        &held.game, playouts_job(False, held.unseen, seed, 0, games), totals
    )


cdef public int kozyr_fresh_playouts(
    const kozyr_rules* rules, uint64_t games, uint64_t seed, kozyr_totals* totals
) noexcept nogil:
    cdef AnyGame blank
    return lay_options(&blank, rules) or total_playouts(
        &blank, playouts_job(True, 0, seed, 0, games), totals
    )
