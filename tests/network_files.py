"""The contents of networks' files, for the tests of those who read them."""

import gzip
import zlib
from importlib.resources import files


def weights(name):
    return gzip.decompress(files("kozyr").joinpath("networks", f"{name}.gz").read_bytes())


def with_checksum(data):
    return data[:8] + zlib.adler32(data[12:]).to_bytes(4, "little") + data[12:]


def another_for_durak():
    """Perevodnoy's inputs start with Durak's."""
    return with_checksum(weights("perevodnoy")[: len(weights("durak"))])
