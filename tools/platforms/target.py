"""What a platform is made of: a way to compile for it, and a way to start its Python."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Toolchain:
    """`python` runs setuptools. For a foreign build, `tags` replace its own in the wheel's name."""

    python: str
    env: dict[str, str]
    tags: tuple[str, str] | None = None


@dataclass(frozen=True)
class Runner:
    """`facts` are what its Python must report, so that a run cannot pass on the wrong machine."""

    python: tuple[str, ...]
    facts: dict[str, object]
    env: dict[str, str] = field(default_factory=dict)
    # How this machine's files look from there: what precedes a path, and what parts two.
    root: str = ""
    path_separator: str = ":"
    own_tests: tuple[str, ...] = ()  # Of code that only this platform runs.


@dataclass(frozen=True)
class Target:
    """Without a toolchain it takes the native wheel. Without a runner it is only built."""

    toolchain: Toolchain | None
    runner: Runner | None
