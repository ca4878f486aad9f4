"""Long work on a thread, with progress and cancel."""

import threading
import traceback
from collections.abc import Callable
from typing import Any

from PyQt6.QtCore import QObject, pyqtSignal

from jointwise.errors import CancelledError, JointwiseError
from jtgraphformer.errors import JTGraphFormerError

EXPECTED_ERRORS = (JointwiseError, JTGraphFormerError, OSError)


def explain(error: BaseException) -> str:
    if isinstance(error, OSError):
        where = f"{error.filename}: " if error.filename else ""
        return f"{where}{error.strerror or error}. Check the path, its permissions and the free space."
    if isinstance(error, EXPECTED_ERRORS):
        return str(error)
    traceback.print_exception(error)
    return f"Jointwise hit a fault of its own: {error!r}. Please report it."


class Job(QObject):
    """Runs `work(report)`. The signals arrive on the window's thread, and after `cancel` only `finished`."""

    progressed = pyqtSignal(object)
    succeeded = pyqtSignal(object)
    failed = pyqtSignal(str)
    finished = pyqtSignal()
    _relayed = pyqtSignal(str, tuple)

    def __init__(self, work: Callable[[Callable[[Any], None]], object]) -> None:
        super().__init__()
        self._work = work
        self._cancelled = False
        self._thread = threading.Thread(target=self._run, name="job")
        self._relayed.connect(self._deliver)

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled = True

    def wait(self) -> None:
        if self.running:
            self._thread.join()

    def _report(self, progress: object) -> None:
        if self._cancelled:
            raise CancelledError
        self._relayed.emit("progressed", (progress,))

    def _run(self) -> None:
        try:
            self._relayed.emit("succeeded", (self._work(self._report),))
        except CancelledError:
            pass
        except Exception as error:
            self._relayed.emit("failed", (explain(error),))
        finally:
            self._relayed.emit("finished", ())

    def _deliver(self, signal: str, arguments: tuple[object, ...]) -> None:
        if signal == "finished" or not self._cancelled:
            getattr(self, signal).emit(*arguments)
