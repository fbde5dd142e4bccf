# What the solver keeps of the positions that it has searched.
#
# Repetition. A position that repeats one on the line is assumed to be a draw. That is right
# unless the earlier position turns out to be won, in the sense of the question asked. So while
# any assumption is open, table entries that agree with a draw are logged, and they are erased
# if the assumption falls or the search stops. Entries that refute a draw rest on no assumption.
# Where threads share the table, each stores its logged entries under keys of its own.
#
# Stalemate. A game may be drawn when its idle count reaches a limit. That seldom matters, so keys
# leave the count out, and a won entry says how far its proof raises the count. As soon as a line or
# such a proof would reach the limit, the search starts again with the count in its keys.

from libc.stdint cimport uint64_t

from kozyr.base.ai.pruning cimport INFINITE
from kozyr.base.bits cimport rarely
from kozyr.search.solver.deferred_moves cimport finish_move
from kozyr.search.solver.state cimport MAX_LOG, Frame, Search, grow
from kozyr.search.solver.transpositions cimport (
    EFFORT_BITS, Entry, Record, record_write, table_find, table_spare,
)


cdef inline bint repeats(Search* search, int depth, int reach) noexcept nogil:
    """Whether the frame at `depth` is among the last `reach` checkpoints before it."""
    cdef Frame* frame = &search.frames[depth]
    cdef Frame* earlier = frame
    while reach and earlier != search.frames:
        earlier -= 1
        reach -= earlier.key != 0
        if earlier.key and earlier.position == frame.position and earlier.sign == frame.sign:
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
    cdef int effort = entry.effort_and_age & EFFORT_BITS
    if cutoff:
        entry.lower = frame.best - frame.banked
        entry.move = frame.best_move
    else:
        entry.upper = frame.best - frame.banked
    if frame.best:
        entry.idling = frame.most_idle - frame.idle
    while nodes >> effort and effort < EFFORT_BITS:
        effort += 1
    entry.effort_and_age = effort | search.table.age
    if record == NULL:
        record = table_spare(&search.table, frame.key)
    record_write(record, frame.key, entry)


cdef inline bint recall(const Search* search, uint64_t key, Entry* entry) noexcept nogil:
    cdef bint found = table_find(&search.table, key, entry) != NULL
    cdef Entry own
    if rarely(search.has_own_keys) and table_find(&search.table, key ^ search.own_bits, &own):
        entry.lower, entry.upper = max(entry.lower, own.lower), min(entry.upper, own.upper)
        entry.idling = max(entry.idling, own.idling)
        return True
    return found


cdef inline uint64_t table_key(
    const Search* search, uint64_t position, int idle, int idle_limit
) noexcept nogil:
    cdef uint64_t counted = (idle + 1) * search.counts_idling
    return position ^ (counted << 16 | idle_limit) * 0x9E3779B97F4A7C16ULL | 1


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
        finish_move(search.in_progress, search.frames[index].mark)
