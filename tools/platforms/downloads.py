"""Fetching from PyPI, conda-forge and Debian into the cache folder. Nothing needs root."""

import hashlib
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from .shell import Failure, emptied, require, require_debian, run

MICROMAMBA = "see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"


@dataclass(frozen=True)
class Downloads:
    root: Path

    def _once(self, name: str, request: tuple[str, ...], fill: Callable[[Path], object]) -> Path:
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
        return self._once(
            name, (sys.implementation.cache_tag, *requirements), lambda to: run(*install, to)
        )

    def conda(self, name: str, platform: str, *specs: str) -> Path:
        """The prefix of an environment, which may be for another system."""

        def create(folder: Path) -> None:
            run(
                require("micromamba", MICROMAMBA), "create", "--yes", "--quiet", "--no-pyc",
                "--root-prefix", self.root / "micromamba", "--prefix", folder / "prefix",
                "--override-channels", "--channel", "conda-forge", "--platform", platform, *specs,
                env={"CONDA_OVERRIDE_OSX": "11.0", "CONDA_OVERRIDE_WIN": "10"},
            )  # fmt: skip

        return self._once(f"{name}-{platform}", specs, create) / "prefix"

    def debian(self, architecture: str, *packages: str) -> Path:
        """A root with the packages and all that they need, from this machine's apt sources."""

        def unpack(folder: Path) -> None:
            apt = folder / "apt"
            for part in "lists/partial", "archives/partial":
                (apt / part).mkdir(parents=True)
            (apt / "status").touch()
            (apt / "config").write_text(
                # The machine's hooks tend its own packages, which are not in play here.
                "#clear APT::Update;\n#clear APT::Architectures;\n"
                f'APT::Architecture "{architecture}"; APT::Architectures {{"{architecture}";}};\n'
                f'Dir::State "{apt}"; Dir::State::status "{apt}/status"; Dir::Cache "{apt}";\n'
                'Acquire::Languages "none"; Debug::NoLocking "true";\n'
            )
            apt_get = require("apt-get", "this target needs Debian"), "-c", apt / "config", "-qq"
            run(*apt_get, "update")
            run(*apt_get, "install", "--download-only", "--no-install-recommends", *packages)
            for package in sorted(apt.glob("archives/*.deb")):
                run(require_debian("dpkg-deb", "dpkg"), "--extract", package, folder / "root")
            emptied(apt)
            if not (folder / "root/lib").exists():  # Since Debian 13, no package makes this link.
                (folder / "root/lib").symlink_to("usr/lib")

        return self._once(f"debian-{architecture}", packages, unpack) / "root"
