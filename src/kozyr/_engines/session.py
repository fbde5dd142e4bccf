"""Asking engines for moves. Each seat has a process of its own, and is told only what is new."""

import os
import shlex
import weakref
from json import JSONEncoder

from kozyr._base.arguments import brief
from kozyr._base.errors import KozyrError
from kozyr._engines.process import EngineFailure, Process
from kozyr._model.moves import Move
from kozyr._native import InformationState
from kozyr._tracking.told_events import events_since
from kozyr._tracking.tracker import Tracker

_LATE_IN_A_ROW = 3  # After so many, an arena would otherwise wait again in every deal.
_encode = JSONEncoder(check_circular=False, separators=(",", ":")).encode


class Session:
    """A process, and the last that it has been told."""

    def __init__(self, command: list[str]) -> None:
        self.process = Process(command)
        self._told: InformationState | None = None
        weakref.finalize(self, self.process.stop)

    def _first_unsent(self, state: InformationState | None) -> int:
        count = self._told.event_count if self._told else 0
        while state and state.event_count > count:
            state = state.before
        return count if state is self._told else 0

    def move(self, tracker: Tracker, seconds: float | None, timeout: float) -> Move:
        state = tracker._state
        view, events = state.view, events_since(state, self._first_unsent(state))
        request: dict[str, object] = {"seat": view.seat, "view": view.to_dict(), "events": events}
        request["seconds"] = seconds
        if tracker.match is not None:
            request["match"] = tracker.match
        line = f"{_encode(request)}\n".encode()
        reply, self._told = self.process.ask(line, (seconds or 0) + timeout), state
        try:
            move = view.rules.move(reply)
        except KozyrError:
            raise EngineFailure(f"wrote {brief(reply)}, which is not a move") from None
        if move not in (legal := view.legal_moves()):
            listed = " ".join(map(str, legal[:20])) + " ..." * (len(legal) > 20)
            raise EngineFailure(f"played {move}, but its legal moves were {listed}")
        return move


class Sessions:
    """Those of one bot. Threads that ask at once each get their own."""

    def __init__(self, command: list[str]) -> None:
        self._command, self._late = command, 0
        self._idle: dict[tuple[int, int | None], list[Session]] = {}

    def move(self, tracker: Tracker, seconds: float | None, timeout: float) -> Move:
        idle, session = self._idle.setdefault((os.getpid(), tracker.view.seat), []), None
        try:
            if self._late >= _LATE_IN_A_ROW:
                raise EngineFailure(f"has been late {self._late} times in a row, and is given up")
            try:
                session = idle.pop()
            except IndexError:
                session = Session(self._command)
            move = session.move(tracker, seconds, timeout)
        except BaseException as error:  # After Ctrl-C too, its reply would come out of turn.
            if session:
                session.process.stop(0.1)
                self._late += session.process.was_late
            if not isinstance(error, EngineFailure):
                raise
            log = session and session.process.log
            raise KozyrError(
                f"the engine {brief(shlex.join(self._command))} {error}"
                + (f". Its standard error ended with: {log}" if log else "")
            ) from None
        idle.append(session)
        self._late = 0
        return move

    def close(self) -> None:
        idle, self._idle, self._late = self._idle, {}, 0
        for session in (session for sessions in idle.values() for session in sessions):
            session.process.stop()
