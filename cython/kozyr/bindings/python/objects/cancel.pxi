# How Python stops the kernels.

cimport cython


@cython.auto_pickle(False)
cdef class Cancel:
    """A flag that tells running kernels to return."""
