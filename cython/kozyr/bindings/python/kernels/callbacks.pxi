# Python functions that a search calls through ctypes, which would swallow their exceptions.

cimport cython
from cpython.number cimport PyNumber_Index

from _thread import _local

from kozyr._base.errors import KozyrError

cdef object this_thread = _local()


@cython.final
@cython.auto_pickle(False)
cdef class Guarded:
    """A function whose exception becomes the result -1. It is kept for `callback_failure`.

    This is not written in Python, where Ctrl-C could be raised before the `try` is reached.
    """

    cdef object function

    def __cinit__(self, function):
        self.function = function

    def __call__(self, *arguments):
        try:
            return PyNumber_Index(self.function(*arguments))
        except BaseException as error:
            this_thread.raised = error
            return -1


cdef object callback_failure(str message):
    """What to raise when a callback has failed. Ctrl-C and `sys.exit` go on as they are."""
    raised = this_thread.__dict__.pop("raised", None)
    if raised is not None and not isinstance(raised, Exception):
        return raised
    error = KozyrError(message if raised is None else f"{message}: it raised {raised!r}")
    error.__cause__ = raised
    return error


cdef object sampler_failed():
    return callback_failure("the sampler's function failed, or put the cards where they cannot be")


cdef object policy_failed():
    return callback_failure("the rollout policy returned no legal move")
