"""Checking the workflows and the cibuildwheel configuration, which cannot run here."""

import re
import sys
from itertools import product

from .downloads import Downloads
from .shell import CHECKOUT, Failure, run
from .targets import CPYTHONS

WORKFLOWS = CHECKOUT / ".github/workflows"
LINUXES = product(("manylinux", "musllinux"), ("x86_64", "aarch64", "armv7l"))
PROMISED = {
    *(f"{libc}_{machine}" for libc, machine in LINUXES),
    *("macosx_arm64", "macosx_x86_64", "win_amd64", "win_arm64"),
}
SINCE_3_13 = "pyodide_wasm32", "android_arm64_v8a", "ios_arm64_iphoneos"


def lint_workflows(downloads: Downloads) -> str:
    files = sorted(WORKFLOWS.glob("*.yml"))
    run(downloads.conda("actionlint", "linux-64", "actionlint") / "bin/actionlint", *files)
    return f"actionlint passes {', '.join(file.name for file in files)}"


def list_identifiers(downloads: Downloads) -> str:
    """Ask the workflow's own cibuildwheel what each row of its matrix would build."""
    workflow = (WORKFLOWS / "wheels.yml").read_text(encoding="utf-8")
    (version,) = re.findall(r"pypa/cibuildwheel@v([\d.]+)", workflow)
    env = {"PYTHONPATH": str(downloads.pypi("cibuildwheel", f"cibuildwheel=={version}"))}
    archs_of: dict[str, list[str]] = {}
    for platform, archs in re.findall(r"platform: (\w+), archs: (\w+)", workflow):
        archs_of.setdefault(platform, []).append(archs)
    identifiers = set()
    for platform, archs in archs_of.items():
        listing = "--print-build-identifiers", "--platform", platform, "--archs", ",".join(archs)
        output = run(sys.executable, "-m", "cibuildwheel", *listing, env=env, cwd=CHECKOUT)
        identifiers.update(output.split())
    promised = {f"cp{v.replace('.', '')}-{system}" for v in CPYTHONS for system in PROMISED}
    if missing := (promised | {f"cp313-{system}" for system in SINCE_3_13}) - identifiers:
        raise Failure(f"the workflow would not build {', '.join(sorted(missing))}")
    pythons = sorted({identifier.split("-")[0] for identifier in identifiers})
    return f"cibuildwheel {version} lists {len(identifiers)} wheels, for {', '.join(pythons)}"
