# How Python stops the kernels.

cimport cython


@cython.auto_pickle(False)
cdef class Cancel:
    """A flag that tells running kernels to return."""

    def set(self):
        self.raised = True

    def is_set(self):
        return self.raised != 0
