"""Choosing the kernels for this CPU, once, at import."""

from __future__ import annotations

import os

from kozyr import _native
from kozyr._base.value import public
from kozyr._version import __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Cpuid = Callable[[int], tuple[int, int, int, int]]

# The first four letters of the vendor's name: "Auth"enticAMD and "Hygo"nGenuine.
_AMD_DESIGNS = (0x68747541, 0x6F677948)
_ZEN_3 = 0x19
_AVX_REGISTERS, _AVX512_REGISTERS = 0x06, 0xE6  # In XCR0.
_AVX512_F_DQ_BW_VL = 1 << 16 | 1 << 17 | 1 << 30 | 1 << 31
_AVX512_VNNI_BITALG_VPOPCNTDQ = 1 << 11 | 1 << 12 | 1 << 14


def runs_bmi2(cpuid: Cpuid) -> bool:
    """Whether the CPU has POPCNT, BMI1 and BMI2."""
    if cpuid(0)[0] < 7:
        return False
    extended = cpuid(7)[1]
    return bool(cpuid(1)[2] >> 23 & extended >> 3 & extended >> 8 & 1)


def _has_all(bits: int, wanted: int) -> bool:
    return bits & wanted == wanted


def runs_avx2(cpuid: Cpuid) -> bool:
    """A hypervisor may hide AVX and still show AVX2, so both are asked."""
    has_both = runs_bmi2(cpuid) and bool(cpuid(1)[2] >> 28 & cpuid(7)[1] >> 5 & 1)
    return has_both and _has_all(_native.saved_registers(), _AVX_REGISTERS)


def runnable_lanes(cpuid: Cpuid) -> list[str]:
    """The instruction sets, widest first. The package may lack any of them."""
    if not cpuid(0)[0]:
        return ["neon"]  # It is built only for aarch64, where every CPU has it.
    if not runs_avx2(cpuid):
        return []
    _, first, second, _ = cpuid(7)
    runs_avx512 = (
        _has_all(first, _AVX512_F_DQ_BW_VL)
        and _has_all(second, _AVX512_VNNI_BITALG_VPOPCNTDQ)
        and _has_all(_native.saved_registers(), _AVX512_REGISTERS)
    )
    return ["avx512", "avx2"] if runs_avx512 else ["avx2"]


def has_slow_pdep(cpuid: Cpuid) -> bool:
    """AMD before Zen 3 runs PDEP in microcode, which is slower than the portable loop."""
    signature = cpuid(1)[0]
    family = (signature >> 8 & 15) + (signature >> 20 & 255)
    return cpuid(0)[1] in _AMD_DESIGNS and family < _ZEN_3


def choose_cpu(wanted: str, cpuid: Cpuid) -> str:
    possible = runs_bmi2(cpuid)
    if wanted == "baseline" or (wanted == "bmi2" and possible):
        return wanted
    if wanted not in ("", "auto") and not (wanted == "avx2" and runs_avx2(cpuid)):
        import warnings

        others = ["auto", "baseline", *["bmi2"] * possible, *["avx2"] * runs_avx2(cpuid)]
        choices = f"{', '.join(others[:-1])} or {others[-1]} on this CPU"
        warnings.warn(f"KOZYR_CPU={wanted} is ignored: choose {choices}", RuntimeWarning, 2)
    return "bmi2" if possible and not has_slow_pdep(cpuid) else "baseline"


def _start_kernels(cpu: str) -> str:
    if cpu == "bmi2":
        try:
            import kozyr._kernels_bmi2 as bmi2
        except ModuleNotFoundError:  # A build for several architectures has only the baseline.
            pass
        else:
            _native.use_kernels(bmi2.KERNELS)
            return cpu
    import kozyr._kernels_baseline as baseline

    _native.use_kernels(baseline.KERNELS)
    return "baseline"


def lanes_module(name: str) -> Any:
    """None if the package was built without it. Only `runnable_lanes` may be named."""
    try:  # Spelled out, so that tools that freeze a program find them.
        if name == "avx512":
            import kozyr._lanes_avx512 as avx512

            return avx512
        if name == "avx2":
            import kozyr._lanes_avx2 as avx2

            return avx2
        import kozyr._lanes_neon as neon
    except ModuleNotFoundError:
        return None
    return neon


def _start_lanes(wanted: str) -> str | None:
    names = runnable_lanes(_native.cpuid)
    for name in [wanted] if wanted == "avx2" and wanted in names else names:
        if module := lanes_module(name):
            _native.use_lanes(module.PLAY_IN_LANES)
            return name
    return None


_wanted = os.environ.get("KOZYR_CPU", "").strip().lower()
_cpu = _start_kernels(choose_cpu(_wanted, _native.cpuid))
# To name a build is to ask for that scalar code alone.
lanes_in_use = None if _wanted == _cpu else _start_lanes(_wanted)
forward_pass = getattr(lanes_in_use and lanes_module(lanes_in_use), "FORWARD_PASS", None)


@public
def build_info() -> dict[str, Any]:
    """The `version`; the `cpu` build in use, `"bmi2"` or `"baseline"`; whether playouts may use
    vector `lanes`; and the size and version of the core's structs, `position_bytes` and
    `layout`."""
    return {
        "version": __version__,
        "cpu": _cpu,
        "lanes": lanes_in_use is not None,
        "position_bytes": _native.POSITION_BYTES,
        "layout": _native.LAYOUT,
    }
