"""The limit on threads."""

from kozyr._base.arguments import number_in

MAX_THREADS = 1024


def thread_count(threads: object, name: str = "threads") -> int:
    return number_in(threads, name, 1, MAX_THREADS)
