"""On Windows, a job object holds an engine and all that it starts, and dies with the host."""

import ctypes
import struct
import sys
import weakref
from ctypes.wintypes import HANDLE

if sys.platform != "win32":
    raise ImportError("only Windows has job objects")

_KILL_ON_JOB_CLOSE = 0x2000
_EXTENDED_LIMIT_INFORMATION = 9
_LIMITS = struct.pack("qqLNNLNLL6Q4N", 0, 0, _KILL_ON_JOB_CLOSE, *[0] * 16)
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = HANDLE


def _check(succeeded: object) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())


class JobObject:
    def __init__(self, process: int) -> None:
        """Take in the handle of a suspended process, which has no child yet, and let it run."""
        self._handle = job = HANDLE(_kernel.CreateJobObjectW(None, None))
        _check(job)
        weakref.finalize(self, _kernel.CloseHandle, job)
        _check(
            _kernel.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, _LIMITS, len(_LIMITS))
        )
        _check(_kernel.AssignProcessToJobObject(job, HANDLE(process)))
        # `Popen` has closed the thread's handle, which `ResumeThread` would need.
        ctypes.WinDLL("ntdll").NtResumeProcess(HANDLE(process))

    def kill(self) -> None:
        _kernel.TerminateJobObject(self._handle, 1)
