"""A script that runs an engine, and kills all that the engine started once it or its host ends.

Its arguments are the host's process id, a pipe's descriptor, and the command. It writes two lines
to the pipe: why the engine cannot be started, or nothing; and later the engine's exit status.
"""

import os
import signal
import sys
from contextlib import suppress
from subprocess import Popen

if sys.platform == "win32":
    raise ImportError("Windows needs no supervisor")

_PR_SET_CHILD_SUBREAPER = 36


def _adopt_orphans() -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))


def _kill_a_generation() -> bool:
    """Kill this process's children, whose own it then adopts. False if there were none."""
    found = False
    for entry in filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else ()):
        with suppress(OSError):
            os.waitid(os.P_PID, int(entry), os.WEXITED | os.WNOHANG | os.WNOWAIT)  # Is it a child?
            os.kill(int(entry), signal.SIGKILL)
            os.waitpid(int(entry), 0)
            found = True
    return found


def _supervise(host: int, reports: int, command: list[str]) -> None:
    def check(number: int, _: object) -> None:
        if number == signal.SIGTERM or os.getppid() != host:
            with suppress(OSError):
                os.kill(engine.pid, signal.SIGKILL)

    def report(line: object) -> None:
        with suppress(OSError):  # The host has gone.
            os.write(reports, f"{line}\n".encode())

    _adopt_orphans()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    try:
        engine = Popen(command, process_group=0)
    except OSError as error:
        return report(error.strerror)
    os.closerange(0, 2)  # The pipes must close when the engine closes them.
    signal.signal(signal.SIGTERM, check)
    signal.signal(signal.SIGALRM, check)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
    report("")
    while (ended := os.wait())[0] != engine.pid:
        pass
    signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGTERM, signal.SIGALRM))
    with suppress(OSError):
        os.killpg(engine.pid, signal.SIGKILL)
    while _kill_a_generation():
        pass
    return report(os.waitstatus_to_exitcode(ended[1]))


def supervise_in_fork(host: int, reports: int, command: list[str]) -> None:
    """For a frozen program, which has no interpreter to run the script with. It never returns."""
    try:
        signal.set_wakeup_fd(-1)
        os.closerange(3, reports)  # Or the host's files, and other engines' pipes, would stay open.
        os.closerange(reports + 1, os.sysconf("SC_OPEN_MAX"))
        _supervise(host, reports, command)
    finally:
        os._exit(0)


if __name__ == "__main__":
    _supervise(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
