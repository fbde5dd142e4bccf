"""A progress bar on standard error."""

import sys
from collections.abc import Generator, Iterable
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")


def with_progress(
    items: Iterable[Item], total: int, wanted: bool | None, unit: str = ""
) -> Generator[Item]:
    """If `wanted` is None, it shows on a terminal."""
    if not (sys.stderr is not None and sys.stderr.isatty() if wanted is None else wanted):
        yield from items
        return
    bar, shown = "", monotonic()
    try:
        for done, item in enumerate(items, 1):
            yield item
            if done * 200 // total != (done - 1) * 200 // total or monotonic() > shown + 0.5:
                shown = monotonic()
                bar = f"[{'#' * (done * 30 // total):30}] {done}/{total} {unit}".rstrip()
                print(f"\r{bar}", end="", file=sys.stderr, flush=True)
    finally:
        print(f"\r{' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)
