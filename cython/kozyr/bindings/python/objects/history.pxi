# What a game's history tells: events, information keys and hashes, places, and who is too late.
#
# Building Python values can run the collector, and so other code. They are therefore built from a
# private copy of the moves, and the game's lock is held only while plain C runs.

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.ref cimport PyObject, Py_XDECREF, Py_XINCREF

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from kozyr.base.endings cimport ENDINGS, Endings, is_closed
from kozyr.base.io.events cimport Events
from kozyr.base.io.sink cimport Sink
from kozyr.base.io.writing cimport MAX_TEXT, Text, add_seat, add_string, open_text
from kozyr.base.rng cimport Rng, absorb, rng_seeded
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.twins.any_knowledge cimport (
    any_hash_after_move, any_hash_of_deal, any_hash_of_position,
)
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_redeal, any_turn, any_unseen_by
from kozyr.notation.lines cimport write_position
from kozyr.observation.cursors cimport cursor_check
from kozyr.observation.events cimport ending_events, start_events, write_news
from kozyr.observation.history cimport (
    History, Step, is_too_late, position_after, step_events, tell_places, write_step,
)


cdef inline History history_of(GameCore game) noexcept:
    return History(game.steps, game.step_count, &game.position, game.endings)


cdef GameCore moves_from(GameCore game, Py_ssize_t first):
    """A copy without the moves before that one. Unlike any other, it is closed if the game is."""
    check_ready(game)
    cdef GameCore rest = empty_twin(game)
    with cython.critical_section(game):
        copy_steps(rest, game, min(first, game.step_count))
        copy_endings(rest, game)
    return rest


cdef SeatCache* cache_of(GameCore game, int seat) except NULL:
    """The caller holds the game's lock, here and down to `events_before`."""
    if game.caches == NULL:
        game.caches = <SeatCache*>allocate((NOBODY + 1) * sizeof(SeatCache))
        memset(game.caches, 0, (NOBODY + 1) * sizeof(SeatCache))
    return &game.caches[seat]


cdef int share_states(GameCore copy, GameCore game) except -1:
    cdef int seat
    for seat in range(NOBODY + 1):
        if game.caches[seat].state != NULL:
            cache_of(copy, seat).state = game.caches[seat].state
            Py_XINCREF(game.caches[seat].state)
    return 0


cdef void keep_state(SeatCache* cache, InformationState state) noexcept:
    cdef PyObject* old = cache.state
    cache.state = NULL if state is None else <PyObject*>state
    Py_XINCREF(cache.state)
    Py_XDECREF(old)


cdef void forget_undone_moves(GameCore game) noexcept:
    cdef SeatCache* cache
    cdef int seat
    for seat in range(NOBODY + 1):
        cache = &game.caches[seat]
        cache.count = min(cache.count, game.step_count + 1)
        if cache.state != NULL and (<InformationState>cache.state).moves > game.step_count:
            keep_state(cache, (<InformationState>cache.state).before)


cdef void free_caches(GameCore game) noexcept:
    cdef int seat
    for seat in range(NOBODY + 1):
        PyMem_Free(game.caches[seat].hashes)
        Py_XDECREF(game.caches[seat].state)
    PyMem_Free(game.caches)


cdef const uint64_t* hashes_of(GameCore game, int seat) except NULL:
    cdef History history = history_of(game)
    cdef SeatCache* cache = cache_of(game, seat)
    cdef const AnyGame* start = position_after(&history, 0)
    cdef const Step* step
    cdef uint64_t* block
    if cache.capacity <= game.step_count:
        block = <uint64_t*>PyMem_Realloc(cache.hashes, (game.capacity + 1) * sizeof(uint64_t))
        if block == NULL:
            raise MemoryError("no room for the information hashes")
        cache.hashes, cache.capacity = block, game.capacity + 1
    if not cache.count:
        cache.hashes[0] = game.sampled_hash if game.sampled_for == seat + 1 else (
            any_hash_of_deal(start, seat) if game.dealt else any_hash_of_position(start, seat)
        )
        cache.count = 1
    while cache.count <= game.step_count:
        step = &game.steps[cache.count - 1]
        cache.hashes[cache.count] = any_hash_after_move(
            position_after(&history, cache.count), cache.hashes[cache.count - 1], seat, step.seat,
            step.action,
        )
        cache.count += 1
    return cache.hashes


cdef inline uint64_t with_endings(uint64_t digest, Endings endings) noexcept:
    cdef int way
    for way in range(ENDINGS if is_closed(endings) else 0):
        digest = absorb(digest, endings.by[way])
    return digest


cdef uint32_t events_before(GameCore game, Py_ssize_t moves) noexcept:
    """How many events there are after so many moves. The game keeps count, so that a poll costs
    only the moves that are new."""
    cdef History history = history_of(game)
    cdef Events events
    cdef Py_ssize_t index
    if not moves:
        start_events(position_after(&history, 0), game.dealt, game.appointed, 0, &events)
        return events.count
    for index in range(game.counted_steps, moves):
        step_events(&history, index, NOBODY, events_before(game, index), &events)
        game.steps[index].events_so_far = events.first + events.count
        game.counted_steps += 1
    return game.steps[moves - 1].events_so_far


cdef int add_position(list found, ViewCore view) except -1:
    """Finish the events of a start that was not dealt. In the line, `?n` is some unseen card."""
    cdef AnyGame sample
    cdef Rng rng = rng_seeded(0)
    cdef Text text
    open_text(&text, view.snapshot(&sample))
    any_redeal(&sample, text.unseen, &rng)
    text.numbered = True
    write_position(&sample, &text)
    line = view.setup._line + string_of(&text)
    found[1].update(view=view.to_dict(), line=line, unseen_mask=text.unseen)
    return 0


cdef list events_in(GameCore rest, int viewer, uint32_t first):
    """`first` is the number of the first move's first event, or 0 to begin with the start."""
    cdef History history = history_of(rest)
    cdef const AnyGame* start = position_after(&history, 0)
    cdef Events events
    cdef Py_ssize_t index
    cdef list found = []
    if not first:
        start_events(start, rest.dealt, rest.appointed, any_unseen_by(start, viewer), &events)
        add_events(found, events.sink.items, events.sink.size, rest.setup)
        if not rest.dealt:
            add_position(found, GameCore.view(copy_of(rest, start), seat_or_none(viewer)))
    for index in range(rest.step_count):
        step_events(&history, index, viewer, first + len(found), &events)
        add_events(found, events.sink.items, events.sink.size, rest.setup)
    for index in range(ENDINGS if rest.closed else 0):
        ending_events(&rest.position, rest.endings, index, first + len(found), &events)
        add_events(found, events.sink.items, events.sink.size, rest.setup)
    return found


cdef list events_of(GameCore game, seat, uint64_t since):
    cdef int viewer = seat_or_nobody(seat, common_of(game).players)
    cdef GameCore rest = empty_twin(game)
    cdef Py_ssize_t moves = 0
    cdef uint32_t first = 0
    with cython.critical_section(game):
        if since >= events_before(game, 0):
            moves = game.step_count
            while events_before(game, moves) > since:
                moves -= 1
            first = events_before(game, moves)
        copy_steps(rest, game, moves)
        copy_endings(rest, game)
    cdef list found = events_in(rest, viewer, first)
    return found[min(since - first, <uint64_t>len(found)):]


cdef str information_key_of(GameCore original, int viewer):
    cdef GameCore game = moves_from(original, 0)
    cdef History history = history_of(game)
    cdef const AnyGame* start = position_after(&history, 0)
    cdef Events events
    cdef Text text
    cdef Py_ssize_t index
    open_text(&text, 0)
    add_string(&text, "seat=")
    add_seat(&text, viewer)
    add_string(&text, " dealer=")
    add_seat(&text, any_common(<AnyGame*>start).dealer[0])
    parts = [string_of(&text)]
    if not game.dealt:
        view = GameCore.view(copy_of(game, start), seat_or_none(viewer))
        parts.append(f" [{view.sample(0).to_text()}]")
    text.size = 0
    start_events(start, game.dealt, game.appointed, any_unseen_by(start, viewer), &events)
    write_news(&events, &text)
    for index in range(game.step_count):
        if text.size > MAX_TEXT // 2:
            parts.append(string_of(&text))
            text.size = 0
        write_step(&history, index, viewer, &text)
    parts.append(string_of(&text))
    return "".join(parts + [f" {way}={seat}" for way, seat in game._endings.items()])


def history_since(GameCore game not None, Py_ssize_t moves):
    """A copy without so many first moves, or without all if it has fewer; the number of all its
    moves; that of the events left out; and a spectator's information hash at both ends."""
    check_ready(game)
    cdef GameCore rest = empty_twin(game)
    cdef uint64_t then, now
    cdef uint32_t events
    cdef Py_ssize_t size
    with cython.critical_section(game):
        size, moves = game.step_count, max(min(moves, game.step_count), 0)
        then, now = hashes_of(game, NOBODY)[moves], hashes_of(game, NOBODY)[game.step_count]
        events = events_before(game, moves)
        copy_steps(rest, game, moves)
        copy_endings(rest, game)
    return rest, size, events, then, now


def events_from(GameCore rest not None, seat, uint32_t first):
    """All those of such a copy, numbered from `first`. From 0, they begin with its start."""
    return events_in(moves_from(rest, 0), seat_or_nobody(seat, common_of(rest).players), first)


def check_for_cursor(GameCore rest not None, uint64_t digest, int passed):
    return cursor_check(digest, rest.endings, passed)


def is_late(GameCore since not None, move, seat):
    """Whether a move that was chosen where the history starts is no longer that move."""
    cdef GameCore game = moves_from(since, 0)
    cdef History history = history_of(game)
    return is_too_late(&history, seat_number(seat, common_of(game).players), action_of(game, move))


def final_places(GameCore original not None):
    """The `places` and the `epaulettes`."""
    cdef GameCore game = moves_from(original, 0)
    cdef History history = history_of(game)
    cdef Sink sink
    tell_places(&history, &sink)
    return dict_in(&sink, PLAIN_FORM)


def written_moves(GameCore original not None):
    """The history as text. A move made off turn starts with its seat, as in `2>6c`."""
    cdef GameCore game = moves_from(original, 0)
    cdef tuple texts = game.setup.table.texts()
    cdef const Step* step
    cdef list found = []
    for index in range(game.step_count):
        step = &game.steps[index]
        text = texts[step.action]
        found.append(text if step.seat == any_turn(&step.before) else f"{step.seat}>{text}")
    return found
