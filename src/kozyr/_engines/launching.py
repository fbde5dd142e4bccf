"""Starting an engine so that neither it nor any process that it starts outlives the host."""

import os
import sys
from functools import partial
from io import FileIO
from subprocess import PIPE, Popen

_popen = partial(Popen, bufsize=0, stdin=PIPE, stdout=PIPE, stderr=PIPE)

if sys.platform == "win32":
    from kozyr._engines.job_object import JobObject

    _CREATE_SUSPENDED = 4

    class Launched:
        def __init__(self, command: list[str]) -> None:
            self.child = _popen(command, creationflags=_CREATE_SUSPENDED)
            try:
                self.kill = JobObject(self.child._handle).kill  # type: ignore[attr-defined]
            except BaseException:
                with self.child:
                    self.child.kill()
                raise

        def status(self) -> int:
            return self.child.wait()

else:
    from kozyr._engines import supervisor

    class Launched:
        """`child` is the engine's supervisor, which has handed its pipes on."""

        def __init__(self, command: list[str]) -> None:
            self._reports, theirs = map(FileIO, os.pipe(), "rw")
            host, reports = os.getpid(), theirs.fileno()
            start = partial(_popen, start_new_session=True, pass_fds=[reports])
            try:
                with theirs:
                    if sys.executable and not hasattr(sys, "frozen"):
                        script = sys.executable, "-IS", supervisor.__file__
                        self.child = start([*script, str(host), str(reports), *command])
                    else:
                        fork = partial(supervisor.supervise_in_fork, host, reports, command)
                        self.child = start(command, preexec_fn=fork)
                if cause := self._reports.readline().decode().strip():
                    with self.child:
                        raise OSError(None, cause)
            except BaseException:
                self._reports.close()
                raise
            self.kill = self.child.terminate

        def status(self) -> int:
            """The engine's exit status. This waits for its end, and is called once."""
            own = self.child.wait()
            with self._reports:
                return int(self._reports.readline() or own)
