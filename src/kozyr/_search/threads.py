"""Sharing work that releases the GIL among threads."""

from __future__ import annotations

from kozyr._base.arguments import number_in
from kozyr._native import Cancel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeVar

    Task = TypeVar("Task")
    Result = TypeVar("Result")

MAX_THREADS = 1024


def thread_count(threads: object, name: str = "threads") -> int:
    return number_in(threads, name, 1, MAX_THREADS)


def share(
    work: Callable[[Task, Cancel], Result], tasks: Iterable[Task], threads: int
) -> list[Result]:
    """Do every task, on this thread and `threads - 1` others, and list the results in order.

    An exception in any thread, Ctrl-C included, stops them all before it is raised here. If
    the system will start no more threads, those that it did start do all the work.
    """
    cancel = Cancel()
    waiting = list(enumerate(tasks))
    if threads == 1 or len(waiting) <= 1:
        return [work(task, cancel) for _, task in waiting]

    import threading

    waiting.reverse()
    results: dict[int, Result] = {}
    errors: list[BaseException] = []

    def serve() -> None:
        while not cancel.is_set():
            try:
                index, task = waiting.pop()
            except IndexError:
                return
            results[index] = work(task, cancel)

    def help_out(post: threading.RLock) -> None:
        if post.acquire(blocking=False):
            try:
                serve()
            except BaseException as error:
                errors.append(error)
                cancel.set()
            finally:
                post.release()

    # Ctrl-C can leave `Thread.join` believing that a thread has ended. So a helper holds its
    # post while it works, and this thread ends by taking every post for good.
    posts = [threading.RLock() for _ in range(min(threads, len(waiting)) - 1)]
    try:
        for post in posts:
            try:
                threading.Thread(target=help_out, args=(post,), name="kozyr").start()
            except RuntimeError:
                break
        serve()
        for post in posts:
            while not post.acquire(timeout=0.05):
                pass  # On Windows, Ctrl-C does not end a wait without a timeout.
    finally:
        cancel.set()
        for post in posts:
            post.acquire()
    if errors:
        raise errors[0]
    return [results[index] for index in range(len(results))]
