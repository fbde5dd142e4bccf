"""Sharing work that releases the GIL among threads."""

from __future__ import annotations

from kozyr._arguments import number_in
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

    An exception in any thread, Ctrl-C included, stops them all before it is raised here.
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

    def help_out() -> None:
        try:
            serve()
        except BaseException as error:
            errors.append(error)
            cancel.set()

    helpers: list[threading.Thread] = []
    try:
        for _ in range(min(threads, len(waiting)) - 1):
            helper = threading.Thread(target=help_out, name="kozyr")
            helper.start()
            helpers.append(helper)
        serve()
        for helper in helpers:
            while helper.is_alive():
                helper.join(0.05)  # On Windows, Ctrl-C does not end a wait without a timeout.
    finally:
        cancel.set()
        for helper in helpers:
            helper.join()
    if errors:
        raise errors[0]
    return [results[index] for index in range(len(results))]
