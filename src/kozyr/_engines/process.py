"""A running engine: a line in and a line out, within limits of time and memory."""

import os
import select
import sys
from contextlib import suppress
from math import inf
from subprocess import TimeoutExpired
from threading import Event, Thread
from time import monotonic
from typing import IO, cast

from kozyr._engines.launching import Launched

MAX_REPLY = 1000
_LOG_KEPT = 2000
_SECONDS_TO_EXIT = 1


class EngineFailure(Exception):
    """Its message goes after "the engine"."""


class Process:
    """A thread kills an engine that is late, and all that is left of one that has ended."""

    def __init__(self, command: list[str]) -> None:
        self._owner, self._log = os.getpid(), b""
        self._deadline, self.was_late, self._stopped = inf, False, Event()
        try:
            self._launched = Launched(command)
        except (OSError, ValueError) as error:
            raise EngineFailure(f"cannot be started: {getattr(error, 'strerror', error)}") from None
        child = self._launched.child
        pipes = child.stdin, child.stdout, child.stderr
        self._requests, self._replies, self._errors = cast("tuple[IO[bytes], ...]", pipes)
        if sys.platform != "win32":
            os.set_blocking(self._requests.fileno(), False)
        self._logging = Thread(target=self._keep_log, daemon=True)
        self._logging.start()
        Thread(target=self._watch, daemon=True).start()

    def _keep_log(self) -> None:
        with self._errors:
            while chunk := self._errors.read(65536):
                self._log = (self._log + chunk)[-_LOG_KEPT:]

    def _watch(self) -> None:
        while not self.was_late and not self._stopped.wait(0.1):
            self.was_late = monotonic() > self._deadline
            if self.was_late or self._launched.child.poll() is not None:
                self._launched.kill()

    def _is_ready(self, pipe: IO[bytes]) -> bool:
        """Wait for a pipe, but not beyond the engine's end, since its child may hold the pipe."""
        if sys.platform != "win32":
            (poller := select.poll()).register(pipe)
            while not poller.poll(100):
                if self._launched.child.poll() is not None:
                    return False
        return True

    def ask(self, request: bytes, seconds: float) -> str:
        self._deadline = monotonic() + seconds
        with suppress(OSError):  # The end of its output will say more.
            while request := request[self._requests.write(request) or 0 :]:
                if not self._is_ready(self._requests):
                    break
        reply = b""
        while b"\n" not in reply and len(reply) <= MAX_REPLY:
            if not (self._is_ready(self._replies) and (chunk := self._replies.read(MAX_REPLY))):
                self.stop()
                code = self._status
                end = f"the status {code}" if code >= 0 else f"the signal {-code}"
                late = f"made no move in {seconds:g} s"
                raise EngineFailure(
                    late if self.was_late else f"ended with {end}, and made no move"
                )
            reply += chunk
        self._deadline = inf
        line, _, rest = reply.partition(b"\n")
        if len(line) > MAX_REPLY:
            raise EngineFailure(f"wrote a line of more than {MAX_REPLY} bytes")
        if rest:
            raise EngineFailure("wrote more than one line for a move")
        return line.decode("utf-8", "replace").removesuffix("\r")

    def stop(self, patience: float = _SECONDS_TO_EXIT) -> None:
        """Ask it to exit, and then make sure of it and of all that it has started."""
        if os.getpid() == self._owner and not self._stopped.is_set():  # Not in a forked process.
            self._stopped.set()
            self._requests.close()
            with suppress(TimeoutExpired):
                self._launched.child.wait(patience)
            self._launched.kill()
            self._status = self._launched.status()
            self._logging.join(_SECONDS_TO_EXIT)
            self._replies.close()

    @property
    def log(self) -> str:
        """The end of its standard error, on one line."""
        lines = self._log.decode("utf-8", "replace").expandtabs().strip().splitlines()
        return " | ".join(map(str.strip, lines))
