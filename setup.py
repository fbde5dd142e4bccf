"""Builds the Cython extensions. The metadata is in pyproject.toml."""

import os
import re
import sysconfig
import tempfile
from pathlib import Path
from typing import NamedTuple

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError

CYTHON = Path("cython")
HEADER = Path("src/kozyr/include/kozyr.h")
# For checks that need a quick build more than a quick library: CFLAGS sets the level.
UNOPTIMISED = bool(os.environ.get("KOZYR_UNOPTIMISED"))
DIRECTIVES = {
    "language_level": 3,
    "autotestdict": False,
    "binding": False,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "embedsignature": True,
    "embedsignature.format": "clinic",
    "freethreading_compatible": True,
}
MACHINES = {
    **dict.fromkeys(["x86_64", "amd64", "x64"], "x86_64"),
    **dict.fromkeys(["aarch64", "arm64"], "aarch64"),
}
BMI2_FLAGS = ["-mpopcnt", "-mbmi", "-mbmi2"]
AVX512_FLAGS = [
    f"-mavx512{part}" for part in ("f", "dq", "bw", "vl", "bitalg", "vpopcntdq", "vnni")
]


class Lanes(NamedTuple):
    machine: str
    flags: list[str]
    header: str
    sample: str  # A declaration that a compiler must accept, or these lanes are left out.


LANES = {
    "_lanes_avx2": Lanes(
        "x86_64",
        [*BMI2_FLAGS, "-mavx2"],
        "immintrin.h",
        "__m256i f(__m256i a) { return _mm256_sllv_epi64(a, a); }",
    ),
    "_lanes_avx512": Lanes(
        "x86_64",
        [*BMI2_FLAGS, *AVX512_FLAGS],
        "immintrin.h",
        "__m512i f(__m512i a) { return _mm512_popcnt_epi8(a); }",
    ),
    "_lanes_neon": Lanes(
        "aarch64", [], "arm_neon.h", "uint8x16_t f(uint8x16_t a) { return vqtbl1q_u8(a, a); }"
    ),
}


def target_machine() -> str | None:
    """Which of `MACHINES` the build is for, if it is for one alone. It may be a cross build."""
    platform = sysconfig.get_platform()
    # Each of these variables reaches the compiler on its own system alone.
    architectures = re.findall(r"-arch\s+(\S+)", os.environ.get("ARCHFLAGS", ""))
    if architectures and platform.startswith("macosx"):
        return MACHINES.get(architectures[0]) if len(set(architectures)) == 1 else None
    visual_studio_target = os.environ.get("VSCMD_ARG_TGT_ARCH")
    if visual_studio_target and platform.startswith("win"):
        return MACHINES.get(visual_studio_target)
    is_64_bit = sysconfig.get_config_var("SIZEOF_VOID_P") != 4
    return next((MACHINES[n] for n in MACHINES if is_64_bit and platform.endswith(n)), None)


def extensions() -> list[Extension]:
    machine = target_machine()
    names = ["_native", "_kernels_baseline"] + ["_kernels_bmi2"] * (machine == "x86_64")
    if not sysconfig.get_platform().startswith("win"):  # Lanes need GCC's or Clang's vector types.
        names += [name for name, lanes in LANES.items() if lanes.machine == machine]
    # A missing source is an error here, so an incomplete sdist cannot build an empty wheel.
    return [
        Extension(
            f"kozyr.{name}",
            [str(CYTHON / "kozyr" / f"{name}.pyx")],
            include_dirs=[str(HEADER.parent)],
            depends=[str(HEADER)],
        )
        for name in names
    ]


class BuildExtensions(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def can_compile(self, extension: Extension) -> bool:
        lanes = LANES.get(extension.name.removeprefix("kozyr."))
        if lanes is None:
            return True
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "sample.c")
            source.write_text(f"#include <{lanes.header}>\n{lanes.sample}\n", "ascii")
            try:
                self.compiler.compile([str(source)], folder, extra_postargs=lanes.flags)
            except CompileError:
                self.warn(f"this compiler cannot build {extension.name}, so it is left out")
                return False
        return True

    def build_extensions(self) -> None:
        self.extensions[:] = filter(self.can_compile, self.extensions)
        # Here and not in setup(), so that making an sdist or reading metadata translates nothing.
        translated = cythonize(
            self.extensions,
            include_path=[str(CYTHON)],
            build_dir="build/cython",
            compiler_directives=DIRECTIVES,
        )
        for extension, in_c in zip(self.extensions, translated, strict=True):
            extension.sources, extension.depends = in_c.sources, in_c.depends
            extension.include_dirs = in_c.include_dirs
        super().build_extensions()

    def build_extension(self, extension: Extension) -> None:
        msvc = self.compiler.compiler_type == "msvc"
        kernels = extension.name != "kozyr._native"
        # The optimisation level is stated because a user's CFLAGS replaces Python's own.
        flags = ["/O2"] if msvc else ["-O3" if kernels else "-O2", "-fno-wrapv", "-fno-math-errno"]
        if UNOPTIMISED:
            del flags[0]
        if not msvc:  # Fused multiply-adds would make searches differ between CPUs.
            flags.append("-ffp-contract=off")
            # The C API is reached through its table, and must not clash with a libkozyr.a.
            flags.append("-fvisibility=hidden")
        macros: list[tuple[str, str | None]] = [("CYTHON_CLINE_IN_TRACEBACK", "0")]
        if not msvc and not (UNOPTIMISED or os.environ.get("KOZYR_DEBUG_SYMBOLS")):
            flags += ["-g0", "-fno-asynchronous-unwind-tables", "-fno-unwind-tables"]
            if sysconfig.get_platform().startswith("linux"):
                extension.extra_link_args = ["-Wl,-s"]
            elif "wasm32" not in sysconfig.get_platform():  # Its linker has no such option.
                extension.extra_link_args = ["-Wl,-x"]
        if not kernels:
            macros.append(("KOZYR_CALLS_KERNELS", "1"))
        elif not UNOPTIMISED:
            inline = "__forceinline" if msvc else "inline __attribute__((always_inline))"
            macros.append(("CYTHON_INLINE", inline))
        if extension.name.endswith(("_bmi2", "_avx2", "_avx512")):
            macros.append(("KOZYR_BMI2", "1"))
            flags += [] if msvc else BMI2_FLAGS
        if lanes := LANES.get(extension.name.removeprefix("kozyr.")):
            flags += lanes.flags
        extension.extra_compile_args = flags
        extension.define_macros = macros
        super().build_extension(extension)


def reached_from(source: Path) -> set[Path]:
    """A .pxd file, all that it cimports, and the marks of their packages."""
    found, waiting = set(), [source]
    while waiting:
        if (path := waiting.pop()) not in found:
            found |= {path, *(p / "__init__.pxd" for p in path.parents if CYTHON in p.parents)}
            modules = re.findall(r"(?m)^(?:from|cimport) (kozyr\S+)", path.read_text("utf-8"))
            waiting += [CYTHON / f"{module.replace('.', '/')}.pxd" for module in modules]
    return found


class BuildPython(build_py):
    """Adds what other packages compile against. Searches are left out: they are free to change."""

    def run(self) -> None:
        super().run()
        for source in reached_from(CYTHON / "kozyr" / "api.pxd"):
            target = Path(self.build_lib, source.relative_to(CYTHON))
            self.mkpath(str(target.parent))
            self.copy_file(str(source), str(target))


def long_description() -> str:
    """The README for PyPI, where no relative link works: pictures go, and links become paths."""
    relative = r"\[([^]]*)\]\((?!https?:)([^)#]*)[^)]*\)"
    text = re.sub(rf"!{relative}\n*", "", Path("README.md").read_text("utf-8"))
    text = re.sub(relative, lambda link: f"{link[1]} (`{link[2]}`)" if link[2] else link[1], text)
    return f"{text}\nThe files named here are in the source distribution.\n"


setup(
    long_description=long_description(),
    long_description_content_type="text/markdown",
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildExtensions, "build_py": BuildPython},
)
