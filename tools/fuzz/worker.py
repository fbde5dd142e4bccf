"""One target under libFuzzer: `worker.py TARGET MEMORY_MB CORPUS [FLAGS]`."""

import importlib
import os
import pkgutil
import random
import resource
import sys

import atheris

# A traced module must be imported here, and kozyr loads most of its own on first use.
with atheris.instrument_imports(include=["kozyr"]):
    import kozyr

    for module in pkgutil.walk_packages(kozyr.__path__, "kozyr."):
        # The import has chosen among the kernels, and this CPU may not run the others.
        kernel = module.name.startswith(("kozyr._kernels", "kozyr._lanes"))
        no_parser = module.name.split(".")[1] in ("adapters", "_pyinstaller", "_engines")
        if not kernel and not no_parser and module.name != "kozyr.__main__":
            importlib.import_module(module.name)

from targets import TARGETS

LONGEST_INPUT = 16_000  # Past the limits on lines of cards, rules and positions.
SECONDS_FOR_AN_INPUT = 20

name, memory_mb, *flags = sys.argv[1:]
target = TARGETS[name]
accepted = tried = 0


def check(data: bytes) -> None:
    global accepted, tried
    accepted += target.check(data)
    tried += 1
    if tried % 1000 == 0 or tried < 1000:  # libFuzzer ends the process without a last call.
        print(f"accepted {accepted} of {tried}", flush=True)


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    rng = random.Random(seed)
    if rng.random() < 0.1:
        return bytes(atheris.Mutate(data, longest))
    return target.mutate(data, rng)[:longest]


# AddressSanitizer reserves terabytes of addresses, so under it only resident memory is capped.
if "asan" not in os.environ.get("LD_PRELOAD", ""):
    resource.setrlimit(resource.RLIMIT_AS, (int(memory_mb) * 2**20,) * 2)
flags += [f"-rss_limit_mb={memory_mb}", f"-timeout={SECONDS_FOR_AN_INPUT}"]
flags += [f"-max_len={LONGEST_INPUT}", "-len_control=0", "-mutate_depth=2"]
atheris.Setup([sys.argv[0], *flags], check, custom_mutator=mutate)
atheris.Fuzz()
