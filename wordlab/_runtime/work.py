"""Long work: where it runs, its progress, and cancelling it."""

from __future__ import annotations

import io
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar, copy_context
from html import escape
from typing import TYPE_CHECKING, Any, TypeVar

from wordlab._checks import whole_number
from wordlab._errors import CancelledError, WordlabError, collect_warnings, warn

if TYPE_CHECKING:
    from distributed import Client

Task = TypeVar("Task")
Result = TypeVar("Result")
Callback = Callable[[str, int, int | None], None]

_quiet_seconds = ContextVar("wordlab_quiet_seconds", default=2.0)
_callback: ContextVar[Callback | None] = ContextVar("wordlab_progress", default=None)


@contextmanager
def progress(callback: Callback | None) -> Iterator[None]:
    """Send the progress of all work in a ``with`` block to ``callback(label, done, total)``. None hides it.

    `total` is None if unknown. To stop the work, raise `CancelledError` in the callback. Outside such a block, work
    that lasts over two seconds draws a bar in a notebook or a terminal.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> labels = set()
    >>> with progress(lambda label, done, total: labels.add(label)):
    ...     pairs = ladders.Graph(Lexicon.default()).pairs()
    >>> sorted(labels)
    ['Rating pairs', 'Sorting pairs']
    """
    token = _callback.set(callback or _ignore)
    try:
        yield
    finally:
        _callback.reset(token)


@contextmanager
def prompt_bars() -> Iterator[None]:
    """Within this, a bar shows almost at once."""
    token = _quiet_seconds.set(0.1)
    try:
        yield
    finally:
        _quiet_seconds.reset(token)


class Meter:
    """One stage of long work. Each `advance` is a chance to cancel. A quiet one draws no bar."""

    def __init__(self, label: str, total: int | None = None, quiet: bool = False) -> None:
        self.label, self.total, self.done = label, total, 0
        self._callback = _callback.get() or (_ignore if quiet else None)
        self._began = time.monotonic()
        self._bar: Any = None

    def __enter__(self) -> Meter:
        self.advance(0)
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def alone(self) -> AbstractContextManager[None]:
        """Within this, the stages of inner work show as this one."""
        return progress(lambda *_: self.advance(0))

    def advance(self, amount: int = 1) -> None:
        self.done += amount
        if self._callback:
            self._callback(self.label, self.done, self.total)
        elif self._bar is not None:
            self._bar.update(amount)
        elif time.monotonic() - self._began > _quiet_seconds.get() and _someone_watches():
            self._bar = _new_bar(self.label, self.done, self.total)


def _new_bar(label: str, done: int, total: int | None) -> Any:
    from tqdm import tqdm

    if not _in_kernel():
        return tqdm(desc=label, total=total, initial=done, leave=False)
    from IPython.display import display

    # Plain output, which can be emptied. A widget would leave an error in the saved notebook.
    shown = display({}, raw=True, display_id=True)

    class Bar(tqdm):
        def display(self, msg: str | None = None, pos: int | None = None) -> bool:
            bar = f"<progress max='{total}' value='{self.n}'></progress> " if total else ""
            shown.update({} if msg == "" else {"text/html": bar + escape(str(self))}, raw=True)
            return False

    words = "{desc}: {percentage:.0f}%, {remaining} left" if total else "{desc}: {n:,}"
    return Bar(desc=label, total=total, initial=done, leave=False, disable=False, file=io.StringIO(), bar_format=words)


def _ignore(*_: object) -> None:
    pass


def _in_kernel() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def _someone_watches() -> bool:
    if os.environ.get("TQDM_DISABLE"):
        return False
    return _in_kernel() or (sys.stderr is not None and sys.stderr.isatty())


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole_number("threads", threads, 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_bulk(
    job: Callable[[Task], Result], tasks: Sequence[Task], label: str, threads: int | None, client: Client | None
) -> Generator[Result, None, None]:
    """Yield ``job(task)`` in the order of the tasks, from local threads or from the client's workers.

    The job holds what the tasks share, and travels once: make it a `functools.partial` of a module's function,
    or an object, and no closure over a kernel. A task may run twice if a worker dies.
    """
    if client is None:
        return in_threads(job, tasks, label, threads)
    thread_count(threads)
    return _in_cluster(job, tasks, label, client)


def _in_cluster(job: Callable, tasks: Sequence, label: str, client: Client) -> Generator[Any, None, None]:
    from wordlab._runtime.cluster import on_cluster, stop_if_cancelled

    def stoppable(task: object) -> object:
        with progress(stop_if_cancelled):
            return job(task)

    with Meter(label, len(tasks)) as meter:
        for result in on_cluster(client, stoppable, tasks, lambda: meter.advance(0)):
            yield result
            meter.advance()


@contextmanager
def labelled(where: str) -> Iterator[list[str]]:
    """Say which of many tasks an error or a warning is from. Return the warnings with the result, for `pass_on`."""
    with collect_warnings() as messages:
        try:
            yield messages
        except CancelledError:
            raise
        except WordlabError as error:
            error.args = (f"{where}: {error.marked}",)
            raise
        except Exception as error:
            error.add_note(where)
            raise
        finally:
            messages[:] = [f"{where}: {message}" for message in messages]


def pass_on(outcome: tuple[Result, list[str]]) -> Result:
    """Give a task's warnings in the caller's thread, so that they come in order, and return its result."""
    for message in outcome[1]:
        warn(message)
    return outcome[0]


def in_threads(
    job: Callable[[Task], Result], tasks: Sequence[Task], label: str, threads: int | None = None
) -> Generator[Result, None, None]:
    """Yield ``job(task)`` in the order of the tasks. Jobs should call kernels that release the GIL."""
    from concurrent.futures import Future, ThreadPoolExecutor, wait

    workers, stopped = thread_count(threads), False
    if len(tasks) == 1:
        yield job(tasks[0])
        return

    def stop_when_asked(*_: object) -> None:
        if stopped:
            raise CancelledError("The work was cancelled.")

    def run(task: Task) -> Result:
        _callback.set(stop_when_asked)
        return job(task)

    pending: deque[Future[Result]] = deque()
    with Meter(label, len(tasks)) as meter, ThreadPoolExecutor(workers) as pool:
        try:
            for index in range(len(tasks)):
                # Only a few tasks run ahead, so that results do not pile up.
                for task in tasks[index + len(pending) : index + 4 * workers]:
                    pending.append(pool.submit(copy_context().run, run, task))
                while not wait([pending[0]], timeout=0.1).done:
                    meter.advance(0)
                yield pending.popleft().result()
                meter.advance()
        finally:
            stopped = True
            pool.shutdown(cancel_futures=True)
