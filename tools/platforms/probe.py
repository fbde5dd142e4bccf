"""Run by each platform's own Python, with a wheel's file name: prints facts about the machine."""

import json
import os
import platform
import sys
from typing import Any

from packaging.tags import parse_tag, sys_tags

import kozyr
from kozyr import _native


def facts(wheel: str) -> dict[str, Any]:
    tags = parse_tag("-".join(wheel.removesuffix(".whl").split("-")[-3:]))
    return {
        "python": "{}.{}".format(*sys.version_info),
        "system": sys.platform,
        "machine": os.uname().machine if hasattr(os, "uname") else None,
        "glibc": platform.libc_ver()[0] == "glibc",
        "bits": sys.maxsize.bit_length() + 1,
        "byteorder": sys.byteorder,
        "gil": getattr(sys, "_is_gil_enabled", lambda: True)(),
        "popcnt": bool(_native.cpuid(1)[2] >> 23 & 1),
        "cpu": kozyr.build_info()["cpu"],
        "lanes": kozyr.build_info()["lanes"],
        "installable": not tags.isdisjoint(sys_tags()),
        "imported_from": os.path.basename(os.path.dirname(kozyr.__path__[0])),
    }


if __name__ == "__main__":
    print(json.dumps(facts(sys.argv[1])))
