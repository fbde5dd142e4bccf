"""The expert's networks: the package's own, and files from its trainer."""

import os
from functools import cache, lru_cache
from io import BytesIO

from kozyr import _native
from kozyr._base.arguments import brief, expect
from kozyr._base.errors import KozyrError
from kozyr._model.cpu import forward_pass
from kozyr._model.rules import Rules

NetworkFile = str | os.PathLike[str] | bytes  # A path, or the file's contents.
_MAX_BYTES = 2**22
_GZIP = b"\x1f\x8b"


def read_network(given: NetworkFile | None) -> bytes | None:
    """The contents of a sound file, unzipped."""
    if given is None:
        return None
    import gzip
    import zlib

    expect(given, (str, os.PathLike, bytes), "network", "a file's path, or its bytes")
    name = "" if isinstance(given, bytes) else f" {brief(os.fsdecode(given))}"
    try:
        if not isinstance(given, bytes):
            with open(given, "rb") as file:
                given = file.read(_MAX_BYTES + 1)
        if given.startswith(_GZIP):
            with gzip.open(BytesIO(given)) as unzipped:
                given = unzipped.read(_MAX_BYTES + 1)
        _loaded(given)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise KozyrError(f"the network{name} cannot be used: it is damaged or cut short") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise KozyrError(f"the network{name} cannot be used: {cause}") from None
    return given


@lru_cache(16)
def _loaded(data: bytes) -> _native.NetworkCore:
    return _native.NetworkCore(data, forward_pass)


@cache
def _own(name: str) -> _native.NetworkCore:
    import gzip
    from importlib.resources import files

    data = files("kozyr").joinpath("networks", f"{name}.gz").read_bytes()
    return _native.NetworkCore(gzip.decompress(data), forward_pass)


@lru_cache(16)
def network_for(rules: Rules, data: bytes | None) -> _native.NetworkCore | None:
    """From that file's contents, or else the package's for these rules, if it has one."""
    if data is None:
        return _own(name) if (name := _native.network_for(rules)) else None
    if not _native.network_fits(_loaded(data), rules):
        raise KozyrError(f"this network is for another game or table than '{rules}'")
    return _loaded(data)


def needed_network(rules: Rules, given: NetworkFile | None) -> _native.NetworkCore:
    if (network := network_for(rules, read_network(given))) is None:
        raise KozyrError(
            f"kozyr has no network for '{rules}': docs/topics/training.md tells how to train one"
        )
    return network
