"""Running a wheel on its platform."""

import json
import zipfile
from pathlib import Path

from .downloads import Downloads
from .shell import CHECKOUT, Failure, emptied, pyproject, run
from .target import Runner

SLOW_UNDER_EMULATION = "tests/model/test_conformance.py", "tests/games/test_rulings.py"
MACH_O_ARM64 = bytes.fromhex("cffaedfe 0c000001")


class Installation:
    """A wheel unpacked for one Python, which sees nothing else but pytest."""

    def __init__(self, wheel: Path, runner: Runner, downloads: Downloads, folder: Path) -> None:
        self.wheel, self.runner, self.folder = wheel, runner, emptied(folder)
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
        # They are pure Python, so one copy serves every platform. Windows needs colorama.
        self.paths = folder, downloads.pypi("pytest", "pytest>=8", "colorama")

    def _python(self, *arguments: str | Path) -> str:
        root, separator = self.runner.root, self.runner.path_separator
        words = [f"{root}{word}" if isinstance(word, Path) else word for word in arguments]
        env = {**self.runner.env, "PYTHONPATH": separator.join(f"{root}{p}" for p in self.paths)}
        return run(*self.runner.python, "-S", *words, env=env, cwd=self.folder)

    def machine(self) -> str:
        """A description of the machine, once it is known to be the one that was meant."""
        facts = json.loads(self._python(Path(__file__).with_name("probe.py"), self.wheel.name))
        expected = {**self.runner.facts, "installable": True, "imported_from": self.folder.name}
        if wrong := {name: facts[name] for name in expected if facts[name] != expected[name]}:
            raise Failure(f"{self.wheel.name} reports {wrong}, against {expected}")
        text = "Python {python}, {bits}-bit, {byteorder}-endian, {cpu} kernels".format(**facts)
        return f"{text} and lanes" if facts["lanes"] else text

    def test(self, quick: bool) -> str:
        """Run the tests that cibuildwheel would, and give the closing line."""
        command = pyproject()["tool"]["cibuildwheel"]["test-command"]
        names = [word for word in command.split() if word.startswith("tests/")]
        names += self.runner.own_tests
        files = [CHECKOUT / name for name in names if not (quick and name in SLOW_UNDER_EMULATION)]
        options = "-q", "-p", "no:cacheprovider", "--capture=sys", "--tb=short"
        return self._python("-m", "pytest", *options, *files).splitlines()[-1]

    def digests(self) -> dict[str, str]:
        digests: dict[str, str] = json.loads(self._python(CHECKOUT / "tests/fingerprint.py"))
        return digests


def compare(digests: dict[str, str], native: dict[str, str]) -> str:
    if different := [name for name in native if digests.get(name) != native[name]]:
        raise Failure(f"these differ from the native wheel's: {', '.join(different)}")
    return f"signature {digests['signature']}; identical: {', '.join(native)}"


def inspect_macos(wheel: Path) -> str:
    """All that can be told without a Mac."""
    with zipfile.ZipFile(wheel) as archive:
        modules = {Path(n).name: archive.read(n) for n in archive.namelist() if n.endswith(".so")}
    if not modules:
        raise Failure(f"{wheel.name} has no extension modules")
    for name, code in modules.items():
        if not code.startswith(MACH_O_ARM64) or f"PyInit_{name.split('.')[0]}".encode() not in code:
            raise Failure(f"{name} is not an extension module for macOS on arm64")
    return f"{len(modules)} Mach-O arm64 modules linked, not run"
