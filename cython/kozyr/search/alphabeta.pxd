# One question to the solver: with all cards open, can side 0 gain at least a threshold?
#
# The search keeps its own stack on the heap, so a long line cannot overflow the machine's.
#
# Repetition. A position that repeats one on the line is assumed to be a draw. That is right
# unless the earlier position turns out to be won, in the sense of the question asked. So while
# any assumption is open, table entries that agree with a draw are logged, and they are erased
# if the assumption falls or the search stops. Entries that refute a draw rest on no assumption.
# Where threads share the table, each stores its logged entries under keys of its own.

from libc.stdint cimport uint16_t, uint64_t, uint8_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from kozyr.base.bits cimport rarely
from kozyr.base.hints cimport INFINITE, StockKeys
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.noinline cimport Function, noinline
from kozyr.base.ranking cimport Ranked, Weights, move_of
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.hints cimport (
    banked_gain, candidates, checkpoints_since_progress, future_key, greatest_gain, is_checkpoint,
    mover_wins_outright, needs_wider_choice, play_if_forced,
)
from kozyr.dispatch.rules cimport MAX_MOVES, Position, play
from kozyr.search.claims cimport Claims, claim_move, give_up, path_after
from kozyr.search.gains cimport final_gain, mover_sign
from kozyr.search.stop cimport Stop, must_stop
from kozyr.search.transpositions cimport (
    FIRST_BUCKETS, Entry, Record, Transpositions, buckets_within, record_write, table_find,
    table_free, table_resize, table_spare,
)


cdef enum:
    MAX_LINE = 32768
    MAX_LOG = 65536


cdef struct Frame:
    uint64_t key  # 0 if the position is not a checkpoint.
    uint64_t path
    uint64_t claim
    uint64_t nodes_before
    int next  # The moves yet to try are `moves[next:end]`.
    int end
    int sign
    int best  # For the side on turn.
    int banked
    int log_size
    uint16_t best_move
    uint8_t assumed


cdef struct Search:
    Transpositions table
    StockKeys stocks
    Weights weights  # For ordering moves. NULL for the game's own.
    void* positions
    Frame* frames
    Ranked* moves
    uint64_t* log
    int frame_room
    int move_room
    int log_size
    int assumptions
    int width  # If not 0, the side `prover` may try only its first so many moves anywhere.
    int prover
    Claims* claims  # NULL, unless threads share the table.
    uint64_t own_bits  # What sets this thread's own keys apart. They stay in their buckets.
    bint has_own_keys
    uint64_t nodes
    uint64_t max_nodes
    Stop* stop
    bint stopped  # Out of budget, room or memory. Answers from here on mean nothing.
    bint out_of_memory


cdef inline void open_search(Search* search, double table_bytes) noexcept nogil:
    """Nothing is allocated until it is needed."""
    memset(search, 0, sizeof(Search))
    search.table.max_buckets = buckets_within(table_bytes)


cdef inline void begin_search(Search* search, uint64_t max_nodes, Stop* stop) noexcept nogil:
    search.stop, search.nodes, search.max_nodes = stop, 0, max_nodes
    search.stopped = search.out_of_memory = False
    search.table.age += 1


cdef inline void search_free(Search* search) noexcept nogil:
    table_free(&search.table)
    free(search.positions)
    free(search.frames)
    free(search.moves)
    free(search.log)


cdef inline bint grow(Search* search, void** block, size_t size) noexcept nogil:
    cdef void* larger = realloc(block[0], size)
    if larger == NULL:
        search.out_of_memory = True
        return False
    block[0] = larger
    return True


cdef inline bint make_room(Search* search, int depth, int used) noexcept nogil:
    """Room for a frame at `depth`, its child, and its moves after the `used` ones."""
    cdef int room = 2 * depth + 64
    if not search.table.buckets and not table_resize(&search.table, FIRST_BUCKETS):
        search.out_of_memory = True
        return False
    if depth + 2 > search.frame_room:
        if not (
            depth < MAX_LINE
            and grow(search, &search.positions, room * sizeof(AnyGame))
            and grow(search, <void**>&search.frames, room * sizeof(Frame))
        ):
            return False
        search.frame_room = room
    if used + MAX_MOVES > search.move_room:
        room = 2 * (used + MAX_MOVES)
        if not grow(search, <void**>&search.moves, room * sizeof(Ranked)):
            return False
        search.move_room = room
    return True


cdef inline bint repeats(Search* search, int depth, int reach) noexcept nogil:
    """Whether the frame at `depth` is among the last `reach` checkpoints before it."""
    cdef Frame* frame = &search.frames[depth]
    cdef Frame* earlier = frame
    while reach and earlier != search.frames:
        earlier -= 1
        reach -= earlier.key != 0
        if earlier.key == frame.key and earlier.sign == frame.sign:
            search.assumptions += not earlier.assumed
            earlier.assumed = True
            return True
    return False


cdef inline void erase_log(Search* search, int kept) noexcept nogil:
    cdef Entry entry
    cdef Record* record
    while search.log_size > kept:
        search.log_size -= 1
        record = table_find(&search.table, search.log[search.log_size], &entry)
        if record != NULL:
            # Only the halves that a draw could have set. A proof of a win or a loss stands.
            entry.lower = entry.lower if entry.lower > 0 else -INFINITE
            entry.upper = entry.upper if entry.upper < 0 else INFINITE
            record_write(record, search.log[search.log_size], entry)


cdef inline bint settle_assumptions(Search* search, Frame* frame, bint like_draw) noexcept nogil:
    """Close the frame's own assumption, and say whether its result may be stored."""
    if frame.assumed:
        search.assumptions -= 1
        if not like_draw:
            erase_log(search, frame.log_size)
        if not search.assumptions:
            search.log_size = 0
    if not search.assumptions or not like_draw:
        return True
    if search.log == NULL and not grow(search, <void**>&search.log, MAX_LOG * sizeof(uint64_t)):
        return False
    if search.log_size == MAX_LOG:
        return False
    frame.key ^= search.own_bits
    search.has_own_keys = search.own_bits != 0
    search.log[search.log_size] = frame.key
    search.log_size += 1
    return True


cdef inline void remember(Search* search, const Frame* frame, bint cutoff) noexcept nogil:
    cdef Entry entry
    cdef Record* record = table_find(&search.table, frame.key, &entry)
    cdef uint64_t nodes = search.nodes - frame.nodes_before
    cdef uint8_t effort = 0
    if cutoff:
        entry.lower = frame.best - frame.banked
        entry.move = frame.best_move
    else:
        entry.upper = frame.best - frame.banked
    while nodes >> effort:
        effort += 1
    entry.effort = max(entry.effort, effort)
    entry.age = search.table.age
    if record == NULL:
        record = table_spare(&search.table, frame.key)
    record_write(record, frame.key, entry)


cdef inline bint recall(const Search* search, uint64_t key, Entry* entry) noexcept nogil:
    cdef bint found = table_find(&search.table, key, entry) != NULL
    cdef Entry own
    if rarely(search.has_own_keys) and table_find(&search.table, key ^ search.own_bits, &own):
        entry.lower, entry.upper = max(entry.lower, own.lower), min(entry.upper, own.upper)
        return True
    return found


cdef inline void try_first(Ranked* moves, int size, int action) noexcept nogil:
    """The action may come from a position that is only alike, so it need not be there."""
    cdef int index
    for index in range(1, size):
        if move_of(moves[index]) == action:
            moves[0], moves[index] = moves[index], moves[0]


cdef inline uint64_t narrow_key(const Search* search, uint64_t key) noexcept nogil:
    """Where to note that the prover failed at this width. It is in the key's own bucket."""
    return key ^ (search.width << 2 | (search.prover > 0) << 1)


cdef inline int needed(int sign, int threshold) noexcept nogil:
    """What the side on turn must gain to settle the question its way."""
    return threshold if sign > 0 else 1 - threshold


cdef inline bint is_settled(const Search* search, const Frame* frame, int threshold) noexcept nogil:
    cdef Entry entry
    cdef int goal = needed(frame.sign, threshold) - frame.banked
    if search.width and recall(search, narrow_key(search, frame.key), &entry):
        return True
    return recall(search, frame.key, &entry) and (entry.lower >= goal or entry.upper < goal)


cdef inline bint is_overtaken(Search* search, int first, int depth, int threshold) noexcept nogil:
    """Whether another thread has settled a position of this line, from frame `first` on."""
    cdef int index
    for index in range(first, depth):
        if search.frames[index].key and is_settled(search, search.frames + index, threshold):
            return True
    return False


cdef inline void abandon_line(Search* search, int depth) noexcept nogil:
    cdef int index
    erase_log(search, 0)
    search.assumptions = 0
    for index in range(depth):
        give_up(search.claims, search.frames[index].claim)


cdef inline int call_candidates(
    const Position* game, int previous, Weights weights, Ranked* moves
) noexcept nogil:
    cdef Function call = noinline(<Function>candidates[Position])
    return (<int (*)(const Position*, int, Weights, Ranked*) noexcept nogil>call)(
        game, previous, weights, moves
    )


cdef inline int run_probe(const Position* root, int threshold, Search* search) noexcept nogil:
    """A bound on side 0's gain: a lower one if it reaches `threshold`, else an upper one.

    The root is not over, and is always searched, so `frames[0].best_move` is set. If the
    search stops, that is the move which was being examined.
    """
    cdef Position* game
    cdef Frame* frame
    cdef Entry entry
    cdef uint64_t path = 0
    cdef int depth = 0, used = 0, previous = -1, gain = 0, size, seat, action, hint, goal
    cdef bint known, restarted = False  # The root is searched even if it is settled.
    if not make_room(search, 0, 0):
        search.stopped = True
        return 0
    (<Position*>search.positions)[0] = root[0]
    while True:
        game = <Position*>search.positions + depth
        frame = search.frames + depth
        frame.key = 0
        frame.sign = mover_sign(game)
        hint = NO_MOVE
        known = is_over(game)
        if known:
            gain = final_gain(game)
        elif is_checkpoint(game):
            if depth and mover_wins_outright(game):
                known, gain = True, frame.sign * greatest_gain(game)
            else:
                frame.key = path = future_key(game, &search.stocks) | 1
                frame.banked = frame.sign * banked_gain(game)
                if recall(search, frame.key, &entry):
                    hint = entry.move
                    goal = needed(frame.sign, threshold) - frame.banked
                    known = depth and (entry.lower >= goal or entry.upper < goal)
                    gain = entry.lower if entry.lower >= goal else entry.upper
                    gain = frame.sign * (gain + frame.banked)
                if search.width and depth and not known:
                    known, gain = recall(search, narrow_key(search, frame.key), &entry), 0
                if not known and repeats(search, depth, checkpoints_since_progress(game)):
                    known, gain = True, 0

        if known:
            while True:  # Hand the gain back until a frame has another move worth trying.
                depth -= 1
                frame -= 1
                give_up(search.claims, frame.claim)
                if frame.sign * gain > frame.best:
                    frame.best = frame.sign * gain
                    frame.best_move = move_of(search.moves[frame.next - 1])
                known = frame.best >= needed(frame.sign, threshold)
                if not known and frame.next < frame.end:
                    break
                gain = frame.sign * frame.best
                if search.width and frame.key and search.prover * gain <= 0:
                    frame.key = narrow_key(search, frame.key)
                if frame.key and settle_assumptions(
                    search, frame, (gain >= threshold) == (0 >= threshold)
                ):
                    remember(search, frame, known)
                if not depth:
                    return gain
            game = <Position*>search.positions + depth
            if search.claims != NULL:
                frame.claim = claim_move(
                    search.claims, frame.path, search.moves + frame.next, frame.end - frame.next,
                    search.nodes - frame.nodes_before,
                )
        else:
            size = call_candidates(game, previous, search.weights, search.moves + used)
            if hint != NO_MOVE:
                try_first(search.moves + used, size, hint)
            if search.width and frame.sign == search.prover:
                size = min(size, search.width + needs_wider_choice(game))
            frame.next, frame.end = used, used + size
            frame.path, frame.claim, frame.best = path, 0, -INFINITE
            frame.nodes_before = search.nodes
            frame.log_size = search.log_size
            frame.assumed = False
            known = size == 1 and depth and not frame.key

        seat = game.turn
        action = move_of(search.moves[frame.next])
        frame.next += 1
        path = path_after(frame.path, action)
        if not known:  # A forced move needs no frame, and is played in place.
            game[1] = game[0]
            game += 1
            depth += 1
            used = frame.end
        play(game, seat, action)
        previous = action if game.turn == seat else -1
        while play_if_forced(game):
            previous = -1
        search.nodes += 1
        if (
            search.nodes >= search.max_nodes or must_stop(search.stop, 1)
            or (depth + 2 > search.frame_room or used + MAX_MOVES > search.move_room)
            and not make_room(search, depth, used)
        ):
            abandon_line(search, depth)
            search.frames[0].best_move = move_of(search.moves[search.frames[0].next - 1])
            search.stopped = True
            return 0
        if rarely(search.claims != NULL and not search.nodes & 1023):
            if is_overtaken(search, restarted, depth, threshold):
                abandon_line(search, depth)  # The table leads back to what is still to be done.
                depth, used, previous, restarted = 0, 0, -1, True


cdef inline int probe(const Position* root, int threshold, Search* search) noexcept nogil:
    cdef Function call = noinline(<Function>run_probe[Position])
    return (<int (*)(const Position*, int, Search*) noexcept nogil>call)(root, threshold, search)
