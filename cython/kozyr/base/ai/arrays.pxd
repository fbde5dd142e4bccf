# Reading and writing a caller's arrays, whatever the width of their items.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int16_t, int32_t, int64_t, int8_t, uint16_t, uint32_t, uint8_t


# A caller's array of integers or floats. `data` is NULL if it was not given.
cdef struct Array:
    void* data
    int item_size
    bint is_signed


cdef inline int64_t read_integer(const Array* array, ptrdiff_t index) noexcept nogil:
    """An unsigned value too large to fit comes out negative, which is no action either."""
    if array.item_size == 8:
        return (<const int64_t*>array.data)[index]
    if array.item_size == 4:
        if array.is_signed:
            return (<const int32_t*>array.data)[index]
        return (<const uint32_t*>array.data)[index]
    if array.item_size == 2:
        if array.is_signed:
            return (<const int16_t*>array.data)[index]
        return (<const uint16_t*>array.data)[index]
    if array.is_signed:
        return (<const int8_t*>array.data)[index]
    return (<const uint8_t*>array.data)[index]


cdef inline void write_integer(const Array* array, ptrdiff_t index, int value) noexcept nogil:
    if array.item_size == 8:
        (<int64_t*>array.data)[index] = value
    elif array.item_size == 4:
        (<int32_t*>array.data)[index] = value
    elif array.item_size == 2:
        (<int16_t*>array.data)[index] = value
    else:
        (<int8_t*>array.data)[index] = value


cdef inline void write_real(const Array* array, ptrdiff_t index, double value) noexcept nogil:
    if array.item_size == 8:
        (<double*>array.data)[index] = value
    else:
        (<float*>array.data)[index] = <float>value


cdef inline double read_real(const Array* array, ptrdiff_t index) noexcept nogil:
    if array.item_size == 8:
        return (<const double*>array.data)[index]
    return (<const float*>array.data)[index]
