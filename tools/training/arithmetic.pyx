# cython: language_level=3, cdivision=True, boundscheck=False, wraparound=False
"""The trainer's loops that NumPy would take several times as long over.

A sparse matrix of ones is a pair of arrays: where each row starts, and the rows' columns."""

from libc.math cimport sqrtf
from libc.stdint cimport int32_t, uint16_t
from libc.string cimport memcpy, memset

import numpy as np


cdef extern from *:
    """
    typedef float kozyr_floats __attribute__((vector_size(32), aligned(4)));
    """
    ctypedef float Floats "kozyr_floats"


cdef enum:
    VECTORS = 8  # So many sums stay in registers, and their part of the matrix in the cache.
    STRIP = 8 * VECTORS


def product(sparse, const float[:, ::1] dense):
    cdef const int32_t[::1] starts = sparse[0]
    cdef const uint16_t[::1] columns = sparse[1]
    cdef float[:, ::1] result = np.empty((len(starts) - 1, dense.shape[1]), np.float32)
    cdef float[:, ::1] strip = np.empty((len(dense) + 1, STRIP), np.float32)
    cdef Floats* aligned = <Floats*>(<size_t>&strip[0, 0] + 63 & ~63)
    cdef Floats sums[VECTORS]
    cdef Floats zero = aligned[0]
    cdef int first, row, place, part
    memset(&zero, 0, sizeof(zero))
    for first in range(0, dense.shape[1], STRIP):
        for row in range(len(dense)):
            memcpy(aligned + row * VECTORS, &dense[row, first], sizeof(sums))
        for row in range(len(result)):
            for part in range(VECTORS):
                sums[part] = zero
            for place in range(starts[row], starts[row + 1]):
                for part in range(VECTORS):
                    sums[part] += aligned[columns[place] * VECTORS + part]
            for part in range(VECTORS):
                (<Floats*>&result[row, first])[part] = sums[part]
    return np.asarray(result)


def transposed(sparse, int width):
    cdef const int32_t[::1] starts = sparse[0]
    cdef const uint16_t[::1] columns = sparse[1]
    cdef int32_t[::1] ends = np.zeros(width + 2, np.int32)
    cdef uint16_t[::1] rows = np.empty_like(sparse[1])
    cdef int row, place
    for place in range(starts[len(starts) - 1]):
        ends[columns[place] + 2] += 1
    np.cumsum(ends, out=np.asarray(ends))
    for row in range(len(starts) - 1):
        for place in range(starts[row], starts[row + 1]):
            rows[ends[columns[place] + 1]] = row
            ends[columns[place] + 1] += 1
    return np.asarray(ends[:width + 1]), np.asarray(rows)


def adam(
    float[::1] weights, const float[::1] slopes, float[::1] means, float[::1] squares,
    float momentum, float memory, float kept, float stride,
):
    cdef float slope
    cdef Py_ssize_t at
    for at in range(len(weights)):
        # Without this, an input that is never set would sink into slow, subnormal numbers.
        slope = slopes[at] + <float>1e-12
        means[at] += (<float>1 - momentum) * (slope - means[at])
        squares[at] += (<float>1 - memory) * (slope * slope - squares[at])
        weights[at] = kept * weights[at] - stride * means[at] / (sqrtf(squares[at]) + <float>1e-4)
