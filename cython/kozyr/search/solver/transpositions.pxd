# The solver's transposition table. It starts small and grows up to its limit, so that a
# small position does not pay for clearing a large table. A large table grows a few buckets at a
# time, so that growing never holds up a deadline.
#
# Threads may share a table while it does not grow. They take no lock: a record is two words, and
# one that is half written matches no key.

from libc.stdint cimport int16_t, uint16_t, uint64_t, uint8_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memmove, memset

from kozyr.base.ai.pruning cimport INFINITE
from kozyr.base.atomics cimport load_word, store_word
from kozyr.base.bits cimport rarely
from kozyr.base.moves cimport NO_MOVE


cdef enum:
    BUCKET_BYTES = 64  # One cache line.
    BUCKET_ENTRIES = 4
    FIRST_BUCKETS = 256
    BUCKETS_AT_ONCE = 4096
    BUCKETS_A_STEP = 4
    EFFORT_BITS = 31
    MOST_IDLING = 255


# Bounds on what the side on turn gains from here on.
cdef struct Entry:
    int16_t lower
    int16_t upper
    uint16_t move
    uint8_t idling  # Of a win: how many idle checkpoints its proof may add before any progress.
    # The binary logarithm of the nodes that it took, and above EFFORT_BITS, the table's age then.
    uint8_t effort_and_age


# A free one is all zeros, and no key is 0.
cdef struct Record:
    uint64_t seal  # The key, mixed with the entry.
    uint64_t entry


cdef struct Transpositions:
    void* block
    Record* entries
    size_t buckets  # A power of two, as is `max_buckets`.
    size_t max_buckets
    size_t old_buckets  # The size before it last grew. The first `unsplit` are still as then.
    size_t unsplit
    size_t stored
    uint8_t age  # It changes with each solve, and has none of EFFORT_BITS.


cdef inline uint64_t sealed(uint64_t key, uint64_t entry) noexcept nogil:
    """Sealing again gives back the key."""
    return key ^ entry * 0x9E3779B97F4A7C15ULL


cdef inline Entry entry_in(uint64_t word) noexcept nogil:
    cdef Entry entry
    memcpy(&entry, &word, sizeof(entry))
    return entry


cdef inline void table_free(Transpositions* table) noexcept nogil:
    free(table.block)
    table.block = table.entries = NULL
    table.buckets = table.unsplit = table.stored = 0


cdef inline Record* table_bucket(const Transpositions* table, uint64_t key) noexcept nogil:
    cdef size_t index = key >> 8 & (table.buckets - 1)
    if rarely(table.unsplit) and index & (table.old_buckets - 1) < table.unsplit:
        index &= table.old_buckets - 1
    return table.entries + BUCKET_ENTRIES * index


cdef inline void split_buckets(Transpositions* table, size_t count) noexcept nogil:
    """Clear the new buckets that some old ones give rise to, and move their entries there."""
    cdef size_t end = table.unsplit, start = table.old_buckets, index
    cdef Record* record
    cdef Record* home
    table.unsplit -= count
    while start < table.buckets:
        memset(table.entries + (start + table.unsplit) * BUCKET_ENTRIES, 0, count * BUCKET_BYTES)
        start += table.old_buckets
    for index in range(table.unsplit * BUCKET_ENTRIES, end * BUCKET_ENTRIES):
        record = table.entries + index
        home = table_bucket(table, sealed(record.seal, record.entry))
        if home >= table.entries + table.old_buckets * BUCKET_ENTRIES:
            home[index & (BUCKET_ENTRIES - 1)] = record[0]
            record[0] = Record(0, 0)


cdef inline bint table_resize(Transpositions* table, size_t buckets) noexcept nogil:
    """Grow in place. False if there is no memory."""
    cdef size_t old = table.buckets
    cdef size_t offset = <size_t>table.entries - <size_t>table.block
    cdef char* block = <char*>realloc(table.block, (buckets + 1) * BUCKET_BYTES)
    if block == NULL:
        return False
    table.block = block
    table.entries = <Record*>(block + (-<size_t>block & (BUCKET_BYTES - 1)))
    table.buckets = buckets
    if <char*>table.entries != block + offset:
        memmove(table.entries, block + offset, old * BUCKET_BYTES)
    table.old_buckets = table.unsplit = old
    if not old:
        memset(table.entries, 0, buckets * BUCKET_BYTES)
    elif old <= BUCKETS_AT_ONCE:
        split_buckets(table, old)
    return True


cdef inline Record* table_find(
    const Transpositions* table, uint64_t key, Entry* entry
) noexcept nogil:
    """The key's record and a copy of its entry. Without one, NULL and an entry of no knowledge."""
    cdef Record* bucket = table_bucket(table, key)
    cdef Record* record = NULL
    cdef Entry nothing = Entry(-INFINITE, INFINITE, NO_MOVE, 0, table.age)
    cdef uint64_t word, found
    cdef bint matches
    cdef int index
    memcpy(&found, &nothing, sizeof(found))
    for index in range(BUCKET_ENTRIES):
        word = load_word(&bucket[index].entry)
        matches = load_word(&bucket[index].seal) == sealed(key, word)
        record, found = bucket + index if matches else record, word if matches else found
    entry[0] = entry_in(found)
    return record


cdef inline void record_write(Record* record, uint64_t key, Entry entry) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, &entry, sizeof(word))
    store_word(&record.entry, word)
    store_word(&record.seal, sealed(key, word))


cdef inline void table_grow(Transpositions* table, size_t entries) noexcept nogil:
    """Take a step towards room for so many."""
    if rarely(table.unsplit):
        split_buckets(table, BUCKETS_A_STEP)
    elif entries > 2 * table.buckets and table.buckets < table.max_buckets:
        if not table_resize(table, min(4 * table.buckets, table.max_buckets)):
            table.max_buckets = table.buckets


cdef inline Record* table_spare(Transpositions* table, uint64_t key) noexcept nogil:
    """The place for a new key: that of the entry that was cheapest to make."""
    cdef int index, worth, least = 1 << 16
    cdef uint64_t word
    table.stored += 1
    table_grow(table, table.stored)
    cdef Record* bucket = table_bucket(table, key)
    for index in range(BUCKET_ENTRIES):
        word = load_word(&bucket[index].entry)
        worth = entry_in(word).effort_and_age
        worth = (worth & EFFORT_BITS) + 4 * (worth & ~EFFORT_BITS == table.age)
        least = min(least, (worth if word else 0) << 2 | index)
    return bucket + (least & 3)


cdef inline size_t buckets_within(double table_bytes) noexcept nogil:
    cdef size_t buckets = FIRST_BUCKETS
    while 2.0 * buckets * BUCKET_BYTES <= min(table_bytes, <double>(<size_t>-1 >> 2)):
        buckets *= 2
    return buckets
