"""The error for an adapter whose library is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str, *libraries: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        # A library that is there but broken has a better message of its own.
        if (error.name or "").partition(".")[0] not in libraries:
            raise
        raise ModuleNotFoundError(
            f"kozyr.adapters.{extra} needs {error.name}, which comes with the extra "
            f'kozyr[{extra}]: run pip install ".[{extra}]" in a clone of kozyr',
            name=error.name,
        ) from error
