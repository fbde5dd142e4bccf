# Words that threads share without a lock. No order among them is promised.

from libc.stdint cimport uint64_t


cdef extern from * nogil:
    """
    #if defined(__GCC_ATOMIC_LLONG_LOCK_FREE) && __GCC_ATOMIC_LLONG_LOCK_FREE == 2
    #define kozyr_load(type, place) __atomic_load_n(place, __ATOMIC_RELAXED)
    #define kozyr_store(type, place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)
    #else /* A word may then be torn, which its readers allow for. */
    #define kozyr_load(type, place) (*(const volatile type*)(place))
    #define kozyr_store(type, place, value) ((void)(*(volatile type*)(place) = (value)))
    #endif
    #define kozyr_load_word(place) kozyr_load(uint64_t, place)
    #define kozyr_store_word(place, word) kozyr_store(uint64_t, place, word)
    #define kozyr_is_raised(flag) kozyr_load(int, flag)
    #define kozyr_raise_flag(flag) kozyr_store(int, flag, 1)
    """
    uint64_t load_word "kozyr_load_word" (const uint64_t* place) noexcept
    void store_word "kozyr_store_word" (uint64_t* place, uint64_t word) noexcept
    bint is_raised "kozyr_is_raised" (const int* flag) noexcept
    void raise_flag "kozyr_raise_flag" (int* flag) noexcept
