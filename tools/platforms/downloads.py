"""Fetching from PyPI, conda-forge, npm and Debian into the cache folder. Nothing needs root."""

import hashlib
import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from platform import freedesktop_os_release

from .shell import CHECKOUT, Failure, emptied, require, run

MICROMAMBA = "see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"


@dataclass(frozen=True)
class Downloads:
    root: Path

    def once(self, name: str, request: tuple[str, ...], fill: Callable[[Path], object]) -> Path:
        folder = self.root / f"{name}-{hashlib.sha256(repr(request).encode()).hexdigest()[:8]}"
        complete = folder / ".complete"
        if not complete.exists():
            fill(emptied(folder))
            complete.touch()
        return folder

    def pypi(self, name: str, *requirements: str) -> Path:
        """A folder for PYTHONPATH."""
        if find_spec("pip") is None:
            raise Failure(f"{sys.executable} has no pip: run `apt-get install python3-pip`")
        install = sys.executable, "-m", "pip", "install", "--quiet", *requirements, "--target"
        return self.once(
            name, (sys.implementation.cache_tag, *requirements), lambda to: run(*install, to)
        )

    def zig(self) -> Path:
        """The version that builds the JavaScript package."""
        pins = (CHECKOUT / "js/tools/requirements.txt").read_text(encoding="utf-8").split()
        (pin,) = (pin for pin in pins if pin.startswith("ziglang"))
        return self.pypi("zig", pin) / "ziglang/zig"

    def conda(self, name: str, platform: str, *specs: str) -> Path:
        """The prefix of an environment, which may be for another system."""

        def create(folder: Path) -> None:
            run(
                require("micromamba", MICROMAMBA), "create", "--yes", "--quiet", "--no-pyc",
                "--root-prefix", self.root / "micromamba", "--prefix", folder / "prefix",
                "--override-channels", "--channel", "conda-forge", "--platform", platform, *specs,
                env={"CONDA_OVERRIDE_OSX": "11.0", "CONDA_OVERRIDE_WIN": "10"},
            )  # fmt: skip

        return self.once(f"{name}-{platform}", specs, create) / "prefix"

    def python(self, name: str, platform: str) -> Path:
        """The prefix of a CPython such as 3.13 or 3.14t."""
        version = name.removesuffix("t")
        abi = f"python_abi={version}=*_cp{name.replace('.', '')}"
        return self.conda(name, platform, f"python={version}", abi)

    def npm(self, name: str, version: str, node_bin: Path) -> Path:
        def install(folder: Path) -> None:
            npm = node_bin / "node", node_bin / "npm", "install", "--ignore-scripts", "--no-audit"
            run(*npm, "--prefix", folder, f"{name}@{version}")

        return self.once(name, (version,), install) / "node_modules" / name

    def debian_root(self, architecture: str, *packages: str) -> Path:
        """A root with the packages and all that they need, from this machine's apt sources."""

        def unpack(folder: Path) -> None:
            apt_get = _private_apt(folder / "apt", architecture)
            run(*apt_get, "install", "--download-only", "--no-install-recommends", *packages)
            _extract(folder / "apt", folder / "root")
            if not (folder / "root/lib").exists():  # Since Debian 13, no package makes this link.
                (folder / "root/lib").symlink_to("usr/lib")

        return self.once(f"debian-{architecture}", packages, unpack) / "root"

    def debian_files(self, package: str) -> Path:
        """The files of one package alone."""

        def unpack(folder: Path) -> None:
            apt_get = _private_apt(folder / "apt", "amd64")
            run(*apt_get, "download", package, cwd=folder / "apt/archives")
            _extract(folder / "apt", folder / "root")

        return self.once(package, (), unpack) / "root"

    def debian_source(self, package: str, folder: Path) -> Path:
        """The upstream source of a package, unpacked in `folder`."""
        apt_get = _private_apt(folder / "apt", "amd64", sources=True)
        released = f"{package}/{freedesktop_os_release()['VERSION_CODENAME']}"
        run(*apt_get, "source", "--download-only", released, cwd=folder / "apt")
        (archive,) = (file for file in folder.glob("apt/*.orig.tar.*") if file.suffix != ".asc")
        run("tar", "--extract", "--strip-components=1", "--file", archive, cwd=folder)
        return folder


def _source_lists(folder: Path) -> str:
    """This machine's lists of packages, turned into lists of their sources, and apt's setting."""
    folder.mkdir()
    for listed in Path("/etc/apt").glob("**/*"):
        if listed.suffix in (".list", ".sources"):
            text = re.sub(r"(?m)^(Types: )?deb\b(?!-)", r"\1deb-src", listed.read_text())
            (folder / listed.name).write_text(text)
    return f'Dir::Etc::SourceParts "{folder}"; Dir::Etc::SourceList "/dev/null";\n'


def _private_apt(state: Path, architecture: str, sources: bool = False) -> tuple[str, ...]:
    """An apt-get command with fresh lists of its own, which takes nothing as installed."""
    for part in "lists/partial", "archives/partial":
        (state / part).mkdir(parents=True)
    (state / "status").touch()
    (state / "config").write_text(
        # The machine's update hooks tend its own packages, which are not in play here.
        "#clear APT::Update;\n#clear APT::Architectures;\n"
        f'APT::Architecture "{architecture}"; APT::Architectures {{"{architecture}";}};\n'
        f'Dir::State "{state}"; Dir::State::status "{state}/status"; Dir::Cache "{state}";\n'
        'Acquire::Languages "none"; Debug::NoLocking "true";\n'
        + (_source_lists(state / "sources") if sources else "")
    )
    apt_get = require("apt-get", "this target needs Debian"), "-qq", "-c", f"{state}/config"
    run(*apt_get, "update")
    return apt_get


def _extract(state: Path, root: Path) -> None:
    for package in sorted(state.glob("archives/*.deb")):
        run("dpkg-deb", "--extract", package, root)
    shutil.rmtree(state)
