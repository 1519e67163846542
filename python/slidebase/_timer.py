"""Timing one call of the user's solver, and interrupting it when its time is up."""

import _thread
import signal
import threading
import time
import traceback
from collections.abc import Callable
from types import FrameType

from ._native import charged_seconds

# The seconds between two looks at a call whose time may be up.
_TICK = 0.02
# The seconds that an interrupted call has for its `finally` blocks.
_GRACE = 0.2
# A longer wait than this many seconds is too long for some systems' timers.
_LONGEST_WAIT = 1e6


class _Overtime(BaseException):
    """Interrupts a solver. It is no Exception, so that `except Exception` lets it through."""


class Timer:
    """Limits a call to `timeout` charged seconds, and to `budget` seconds on the clock."""

    def __init__(self, timeout: float, budget: float) -> None:
        self._timeout = timeout
        self._budget = budget
        self._start = time.monotonic()
        self._processor_start = time.thread_time()
        self._interrupted_at: float | None = None
        self._has_seen_ctrl_c = False
        self.charged = 0.0

    @property
    def has_interrupted(self) -> bool:
        return self._interrupted_at is not None

    def run(self, call: Callable[[], None]) -> None:
        """Makes the call, and sets `charged`. It is interrupted only if we can use the alarm."""
        wait = min(self._timeout, self._budget)
        is_main = threading.current_thread() is threading.main_thread()
        has_alarm = is_main and wait < _LONGEST_WAIT and _is_alarm_free()
        has_ctrl_c = is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        before = signal.signal(signal.SIGALRM, self._ring) if has_alarm else None
        try:
            if has_ctrl_c:
                signal.signal(signal.SIGINT, self._note_ctrl_c)
            if has_alarm:
                signal.setitimer(signal.ITIMER_REAL, max(wait, 1e-3), _TICK)
            _enter(call)
        except _Overtime:
            pass
        finally:
            self.charged = self._charged_so_far()
            if has_alarm:
                signal.setitimer(signal.ITIMER_REAL, 0)
                signal.signal(signal.SIGALRM, before or signal.SIG_DFL)
            if has_ctrl_c:
                signal.signal(signal.SIGINT, signal.default_int_handler)
            if self._has_seen_ctrl_c:
                raise KeyboardInterrupt

    def _note_ctrl_c(self, *_: object) -> None:
        """Remembers Ctrl-C. If the call caught it, its spoilt answer would count against it."""
        self._has_seen_ctrl_c = True
        raise KeyboardInterrupt

    def _charged_so_far(self) -> float:
        processor = time.thread_time() - self._processor_start
        return charged_seconds(processor, time.monotonic() - self._start)

    def _ring(self, number: int, frame: FrameType | None) -> None:
        now = time.monotonic()
        is_up = self._charged_so_far() > self._timeout or now - self._start > self._budget
        if not is_up or not _is_in_call(frame):
            return
        if self._interrupted_at is None:
            self._interrupted_at = now
            raise _Overtime
        if now - self._interrupted_at > _GRACE:
            # The call has caught the exception, as a bare `except:` does. With the signal always
            # pending, every loop raises as it turns, outside any `try` of its own, and so ends.
            # A plain call would let Python handle that signal here, and unpacking does not.
            [_] = map(_thread.interrupt_main, [signal.Signals(number)])
            raise _Overtime


def _enter(call: Callable[[], None]) -> None:
    """Marks the part of the stack that belongs to the call."""
    call()


def _is_in_call(frame: FrameType | None) -> bool:
    return any(caller.f_code is _enter.__code__ for caller, _ in traceback.walk_stack(frame))


def _is_alarm_free() -> bool:
    """Whether the system has an alarm, which takes Unix, and nobody else is using it."""
    return hasattr(signal, "setitimer") and not signal.getitimer(signal.ITIMER_REAL)[0]
