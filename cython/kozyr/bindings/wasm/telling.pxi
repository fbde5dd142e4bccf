# Rules, moves, positions and events, told to JavaScript. Each call leaves its items in one sink, or
# its text in one buffer, where js/src/engine/core.ts reads them.

from kozyr.base.ai.arrays cimport Array
from kozyr.base.ai.features cimport count_features
from kozyr.base.cards cimport Cards
from kozyr.base.endings cimport ENDINGS, Endings
from kozyr.base.header cimport KOZYR_NONE, kozyr_position, kozyr_rules, or_none
from kozyr.base.io.events cimport Events
from kozyr.base.io.keys cimport Key
from kozyr.base.io.scanning cimport Span
from kozyr.base.io.sink cimport (
    Sink, begin_list, end_group, put_card, put_card_set, put_flag, put_number, put_seat, put_sides,
    put_word,
)
from kozyr.base.io.writing cimport Text, open_text
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport NOBODY
from kozyr.base.stock cimport Stock
from kozyr.base.verdicts cimport Refusal
from kozyr.bindings.c.options cimport blank_from
from kozyr.bindings.c.positions cimport hold, tagged
from kozyr.bindings.twins.any_features cimport any_describe_features, any_encode
from kozyr.dispatch.any_game cimport (
    AnyGame, any_common, any_high_score_wins, any_id_count, any_move_parts, any_secret_as,
    any_allows_leader, any_unseen_by,
)
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.tagged cimport HOLDS_GAME, HOLDS_VIEW, Tagged
from kozyr.notation.lines cimport (
    WELL_READ, read_position_line, read_view_line, tell_clauses, write_position, write_view,
)
from kozyr.notation.moves cimport read_move_text, write_move
from kozyr.observation.events cimport ending_events, move_events, start_events
from kozyr.observation.facts cimport tell_all_facts, tell_details

cdef Events told
cdef Text written


cdef public Sink* wasm_sink() noexcept nogil:
    return &told.sink


cdef public const char* wasm_text() noexcept nogil:
    return &written.chars[0]


cdef Sink* empty_sink() noexcept nogil:
    told.sink.size = 0
    return &told.sink


cdef Endings endings_of(int bytes) noexcept nogil:
    """A byte for each."""
    cdef Endings endings
    cdef int way
    for way in range(ENDINGS):
        endings.by[way] = bytes >> (8 * way) & 255
    return endings


cdef public int wasm_rules(kozyr_position* blank, const kozyr_rules* rules) noexcept nogil:
    """The position that every deal starts from. Returns 0, or the number of a conflict."""
    cdef Sink* sink = empty_sink()
    cdef AnyGame game
    cdef int features = 0, error = blank_from(&game, rules)
    if error:
        return -error
    cdef Common shared = any_common(&game)
    hold(blank, &game, HOLDS_GAME, NOBODY, 0)
    any_describe_features(&game, count_features, &features)
    put_number(sink, Key.deck_size, shared.deck_size)
    put_number(sink, Key.num_actions, shared.action_count)
    put_number(sink, Key.num_features, features)
    put_flag(sink, Key.high_score_wins, any_high_score_wins(&game))
    put_flag(sink, Key.allows_leader, any_allows_leader(&game))
    put_sides(sink, shared.players, shared.teams)
    return 0


cdef public int wasm_move(int kind, int action) noexcept nogil:
    """Its parts, and the length of its text, which is 0 past the game's last id."""
    cdef Sink* sink = empty_sink()
    cdef AnyGame game
    game.kind = kind
    if action >= any_id_count(&game):
        return 0
    cdef MoveParts move = any_move_parts(&game, action)
    put_word(sink, Key.kind, move.kind)
    put_card_set(sink, Key.cards, move.cards)
    put_card(sink, Key.target, move.target)
    put_seat(sink, Key.source, move.source)
    put_seat(sink, Key.destination, move.destination)
    put_flag(sink, Key.secret, any_secret_as(&game, action) == action)
    open_text(&written, 0)
    write_move(&game, action, &written)
    return written.size


cdef public int wasm_read_move(int kind, const char* text, int size) noexcept nogil:
    cdef AnyGame game
    game.kind = kind
    return read_move_text(&game, Span(text, text + size), &told.sink)


cdef public void wasm_facts(const kozyr_position* position, int endings) noexcept nogil:
    tell_all_facts(&tagged(position).game, tagged(position).unseen, endings_of(endings), &told.sink)


cdef void put_from_top(Sink* sink, int key, const Stock* stock, int size) noexcept nogil:
    cdef int index
    begin_list(sink, key)
    for index in range(size - 1, -1, -1):
        put_card(sink, 0, stock.cards[index])
    end_group(sink)


cdef public void wasm_cards(const kozyr_position* position) noexcept nogil:
    """Of a view, this tells the stand-ins too."""
    cdef Common shared = any_common(&tagged(position).game)
    cdef Sink* sink = empty_sink()
    cdef int seat
    begin_list(sink, Key.hands)
    for seat in range(shared.players):
        put_card_set(sink, 0, shared.hands[seat])
    end_group(sink)
    put_from_top(sink, Key.stock, shared.stock, shared.stock.size)
    put_card_set(sink, Key.unseen, tagged(position).unseen)


cdef public void wasm_hand(const kozyr_position* position, int seat) noexcept nogil:
    put_card_set(empty_sink(), Key.hand, any_common(&tagged(position).game).hands[seat])


cdef public void wasm_deck(const kozyr_position* dealt) noexcept nogil:
    """Dealing leaves the stock's array as it is, so the first position has the whole deck."""
    cdef Common shared = any_common(&tagged(dealt).game)
    put_from_top(empty_sink(), Key.deck, shared.stock, shared.deck_size)


cdef public void wasm_details(
    const kozyr_position* position, int seat, int action, int refusal
) noexcept nogil:
    tell_details(&tagged(position).game, seat, action, <Refusal>refusal, &told.sink)


cdef public void wasm_encode(const kozyr_position* view, float* features) noexcept nogil:
    cdef Array out = Array(features, sizeof(float), False)
    any_encode(&tagged(view).game, tagged(view).viewer, tagged(view).unseen, &out, 0)


cdef public int wasm_write(const kozyr_position* position, Cards numbered) noexcept nogil:
    """A game's clauses, with `?n` for any `numbered` cards, or a view's. Returns their length."""
    cdef const Tagged* held = tagged(position)
    open_text(&written, held.unseen | numbered)
    written.numbered = numbered != 0
    if held.holds == HOLDS_VIEW:
        write_view(&held.game, held.viewer, &written)
    else:
        write_position(&held.game, &written)
    return written.size


cdef public int wasm_read(
    kozyr_position* blank, const char* text, int size, bint of_view
) noexcept nogil:
    """The blank position becomes the line's. Returns a `Reading`."""
    cdef const AnyGame* rules = &tagged(blank).game
    cdef Span clauses = Span(text, text + size)
    cdef AnyGame game
    cdef Cards unseen = 0
    cdef int reading, seat = NOBODY
    if of_view:
        reading = read_view_line(&game, &unseen, &seat, rules, clauses, &told.sink)
    else:
        reading = read_position_line(&game, rules, clauses, &told.sink)
    if reading == WELL_READ:
        hold(blank, &game, HOLDS_VIEW if of_view else HOLDS_GAME, seat, unseen)
    return reading


cdef public int wasm_viewer(const kozyr_position* view) noexcept nogil:
    return or_none(tagged(view).viewer, NOBODY)


cdef public void wasm_clauses(const kozyr_position* blank, bint of_view) noexcept nogil:
    tell_clauses(&tagged(blank).game, of_view, &told.sink)


cdef int seat_given(int seat) noexcept nogil:
    return NOBODY if seat == KOZYR_NONE else seat


cdef public int wasm_start_events(
    const kozyr_position* start, int viewer, bint dealt, bint appointed
) noexcept nogil:
    """This and the next two return how many there are."""
    cdef const AnyGame* game = &tagged(start).game
    start_events(game, dealt, appointed, any_unseen_by(game, seat_given(viewer)), &told)
    return told.count


cdef public int wasm_move_events(
    const kozyr_position* before, int seat, int action, const kozyr_position* after, int viewer,
    int first,
) noexcept nogil:
    cdef Cards unseen = any_unseen_by(&tagged(after).game, seat_given(viewer))
    move_events(&tagged(before).game, seat, action, &tagged(after).game, unseen, first, &told)
    return told.count


cdef public int wasm_ending_events(
    const kozyr_position* position, int endings, int way, int first
) noexcept nogil:
    ending_events(&tagged(position).game, endings_of(endings), way, first, &told)
    return told.count
