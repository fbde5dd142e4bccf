# The solver's transposition table. It starts small and grows up to its limit, so that a
# small position does not pay for clearing a large table. A large table grows a few buckets at a
# time, so that growing never holds up a deadline.

from libc.stdint cimport int16_t, uint16_t, uint64_t, uint8_t
from libc.stdlib cimport free, realloc
from libc.string cimport memmove, memset

from kozyr.base.bits cimport rarely
from kozyr.base.hints cimport INFINITE
from kozyr.base.moves cimport NO_MOVE


cdef enum:
    BUCKET_BYTES = 64  # One cache line.
    BUCKET_ENTRIES = 4
    FIRST_BUCKETS = 256
    BUCKETS_AT_ONCE = 4096
    BUCKETS_A_STEP = 4


# Bounds on what the side on turn gains from here on.
cdef struct Entry:
    uint64_t key  # Never 0, except in a free entry.
    int16_t lower
    int16_t upper
    uint16_t move
    uint8_t effort  # The binary logarithm of the nodes that it took.
    uint8_t age  # The solve that wrote it.


cdef struct Transpositions:
    void* block
    Entry* entries
    size_t buckets  # A power of two, as is `max_buckets`.
    size_t max_buckets
    size_t old_buckets  # The size before it last grew. The first `unsplit` are still as then.
    size_t unsplit
    size_t stored
    uint8_t age


cdef inline void table_free(Transpositions* table) noexcept nogil:
    free(table.block)
    table.block = table.entries = NULL
    table.buckets = table.unsplit = table.stored = 0


cdef inline Entry* table_bucket(const Transpositions* table, uint64_t key) noexcept nogil:
    cdef size_t index = key >> 8 & (table.buckets - 1)
    if rarely(table.unsplit) and index & (table.old_buckets - 1) < table.unsplit:
        index &= table.old_buckets - 1
    return table.entries + BUCKET_ENTRIES * index


cdef inline void split_buckets(Transpositions* table, size_t count) noexcept nogil:
    """Clear the new buckets that some old ones give rise to, and move their entries there."""
    cdef size_t end = table.unsplit, start = table.old_buckets, index
    cdef Entry* entry
    cdef Entry* home
    table.unsplit -= count
    while start < table.buckets:
        memset(table.entries + (start + table.unsplit) * BUCKET_ENTRIES, 0, count * BUCKET_BYTES)
        start += table.old_buckets
    for index in range(table.unsplit * BUCKET_ENTRIES, end * BUCKET_ENTRIES):
        entry = table.entries + index
        home = table_bucket(table, entry.key)
        if entry.key and home >= table.entries + table.old_buckets * BUCKET_ENTRIES:
            home[index & (BUCKET_ENTRIES - 1)] = entry[0]
            memset(entry, 0, sizeof(Entry))


cdef inline bint table_resize(Transpositions* table, size_t buckets) noexcept nogil:
    """Grow in place. False if there is no memory."""
    cdef size_t old = table.buckets
    cdef size_t offset = <size_t>table.entries - <size_t>table.block
    cdef char* block = <char*>realloc(table.block, (buckets + 1) * BUCKET_BYTES)
    if block == NULL:
        return False
    table.block = block
    table.entries = <Entry*>(block + (-<size_t>block & (BUCKET_BYTES - 1)))
    table.buckets = buckets
    if <char*>table.entries != block + offset:
        memmove(table.entries, block + offset, old * BUCKET_BYTES)
    table.old_buckets = table.unsplit = old
    if not old:
        memset(table.entries, 0, buckets * BUCKET_BYTES)
    elif old <= BUCKETS_AT_ONCE:
        split_buckets(table, old)
    return True


cdef inline Entry* table_find(const Transpositions* table, uint64_t key) noexcept nogil:
    cdef Entry* bucket = table_bucket(table, key)
    cdef Entry* found = NULL
    cdef int index
    for index in range(BUCKET_ENTRIES):
        found = bucket + index if bucket[index].key == key else found
    return found


cdef inline Entry* table_claim(Transpositions* table, uint64_t key) noexcept nogil:
    """The key's entry. A new one takes the place of the entry that was cheapest to make."""
    cdef Entry* entry = table_find(table, key)
    cdef Entry* bucket
    cdef int index, worth, least = 1 << 16
    if entry != NULL:
        return entry
    table.stored += 1
    if rarely(table.unsplit):
        split_buckets(table, BUCKETS_A_STEP)
    elif table.stored > 2 * table.buckets and table.buckets < table.max_buckets:
        if not table_resize(table, min(4 * table.buckets, table.max_buckets)):
            table.max_buckets = table.buckets
    bucket = table_bucket(table, key)
    for index in range(BUCKET_ENTRIES):
        worth = bucket[index].effort + 4 * (bucket[index].age == table.age)
        worth = (worth if bucket[index].key else 0) << 2 | index
        least = min(least, worth)
    entry = bucket + (least & 3)
    entry[0] = Entry(key, -INFINITE, INFINITE, NO_MOVE, 0, table.age)
    return entry


cdef inline size_t buckets_within(double table_bytes) noexcept nogil:
    cdef size_t buckets = FIRST_BUCKETS
    while 2.0 * buckets * BUCKET_BYTES <= min(table_bytes, <double>(<size_t>-1 >> 2)):
        buckets *= 2
    return buckets
