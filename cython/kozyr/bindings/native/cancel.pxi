# How Python stops the kernels.

cimport cython

from kozyr.base.atomics cimport is_raised, raise_flag


@cython.auto_pickle(False)
cdef class Cancel:
    """A flag that tells running kernels to return."""

    def set(self):
        raise_flag(&self.raised)

    def is_set(self):
        return is_raised(&self.raised)
