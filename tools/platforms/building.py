"""From the checkout to an sdist, and from the sdist to a wheel for any toolchain."""

import hashlib
import os
import shutil
import sys
import tarfile
from functools import cached_property
from pathlib import Path

from .downloads import Downloads
from .shell import CHECKOUT, Failure, emptied, pyproject, run
from .target import Toolchain

COMPILED = "cython/", "src/kozyr/include/", "setup.py"
# The date of every source. A change of content makes a new tree instead.
LONG_AGO = 1_600_000_000


class Builder:
    """All builds share one unpacked sdist, so the Cython is translated once. Compiled modules
    are kept for as long as their sources and their toolchain stay the same."""

    def __init__(self, downloads: Downloads, work: Path, sdist: Path | None, jobs: int) -> None:
        self.downloads, self.work, self.sdist, self.jobs = downloads, work, sdist, jobs

    @cached_property
    def tools(self) -> dict[str, str]:
        needs = *pyproject()["build-system"]["requires"], "build", "wheel", "auditwheel", "patchelf"
        folder = self.downloads.pypi("build", *needs)
        return {"PYTHONPATH": str(folder), "PATH": f"{folder}/bin:{os.environ['PATH']}"}

    def _new_sdist(self) -> Path:
        folder = emptied(self.work / "sdist")
        build = sys.executable, "-m", "build", "--no-isolation", "--sdist", "--outdir", folder
        run(*build, CHECKOUT, env=self.tools, cwd=folder)
        (sdist,) = folder.iterdir()
        return sdist

    @cached_property
    def tree(self) -> Path:
        files = _read_sdist(self.sdist or self._new_sdist())
        compiled = [(n, c) for n, c in sorted(files.items()) if n.startswith(COMPILED)]
        key = _digest(compiled, self.tools["PYTHONPATH"])
        tree = self.work / "trees" / key
        if not tree.exists():
            emptied(tree.parent)
        for old in list(tree.glob("*/")):
            if old.is_dir() and old.name != "build":
                shutil.rmtree(old)
        for name, content in files.items():
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            (tree / name).write_bytes(content)
            os.utime(tree / name, (LONG_AGO, LONG_AGO))
        return tree

    def c_files(self) -> list[Path]:
        """The C of every extension, as a build for x86-64 translates it."""
        # `true` stands in for the compiler and the linker, and leaves nothing behind.
        nowhere = "--build-lib", "build/none", "--build-temp", "build/none"
        env = {**self.tools, "CC": "true", "LDSHARED": "true"}
        run(sys.executable, "setup.py", "build_ext", *nowhere, env=env, cwd=self.tree)
        return sorted(self.tree.glob("build/cython/**/*.c"))

    def wheel(self, toolchain: Toolchain) -> Path:
        base = self.tree / "build" / _digest(toolchain)
        for copied in list(base.glob("lib*/**/*")):
            if copied.is_file() and copied.suffix not in (".so", ".pyd"):
                copied.unlink()
        folder = emptied(base / "wheel")
        options = base / "options.cfg"
        options.write_text(f"[build]\nbuild_base = {base}\n[build_ext]\nparallel = {self.jobs}\n")
        env = {**self.tools, **toolchain.env, "DIST_EXTRA_CONFIG": str(options)}
        build = toolchain.python, "-m", "build", "--no-isolation", "--skip-dependency-check"
        run(*build, "--wheel", "--outdir", folder, self.tree, env=env, cwd=folder)
        (wheel,) = folder.iterdir()
        if toolchain.tags:
            python, platform = toolchain.tags
            tags = "--python-tag", python, "--abi-tag", python, "--platform-tag", platform
            run(sys.executable, "-m", "wheel", "tags", "--remove", *tags, wheel, env=self.tools)
            (wheel,) = folder.iterdir()
        if "-linux_" in wheel.name:
            repaired = folder / "repaired"
            run(sys.executable, "-m", "auditwheel", "repair", "-w", repaired, wheel, env=self.tools)
            (wheel,) = repaired.iterdir()
        (self.work / "wheels").mkdir(exist_ok=True)
        return Path(shutil.copy(wheel, self.work / "wheels"))


def _digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:12]


def _read_sdist(sdist: Path) -> dict[str, bytes]:
    """Its files, by their paths below the top folder."""
    files = {}
    with tarfile.open(sdist) as archive:
        for member in archive:
            parts = Path(member.name).parts[1:]
            if ".." in parts:
                raise Failure(f"{sdist} has a path that leaves its folder: {member.name}")
            if member.isfile() and (content := archive.extractfile(member)):
                files["/".join(parts)] = content.read()
    return files
