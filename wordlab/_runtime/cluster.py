"""Run a job's tasks on the workers of a Dask client. Only `_work.in_bulk` comes here."""

from __future__ import annotations

import pickle
import secrets
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from wordlab import _version
from wordlab._checks import brief
from wordlab._errors import CancelledError, WordlabError, collect_warnings, warn
from wordlab._runtime.extras import optional_module
from wordlab._runtime.work import Meter, Result, Task, progress

if TYPE_CHECKING:
    from concurrent.futures import Future as Download

    from distributed import Client, Future

PATIENCE_SECONDS = 60.0  # for a worker to come back, once all are gone
_PIECE_BYTES = 4_000_000  # Dask warns of larger messages
_TASKS_A_SEAT = 4
_DOWNLOADS = 4  # results that wait on this machine; the others wait on the workers
_OR_LOCAL = "or leave out client= to work on this machine."

_heard: ContextVar[list[Warning] | None] = ContextVar("wordlab_worker_warnings", default=None)
_hooking = threading.Lock()


def check_client(client: Any) -> list[str]:
    """Refuse a client that could not finish a job, or return its seats."""
    distributed = optional_module("distributed", "client=", "dask")
    if not isinstance(client, distributed.Client):
        raise WordlabError(f"client must be a dask.distributed Client, such as Client(cluster), not {brief(client)}.")
    if client.asynchronous:
        raise WordlabError("client= takes an ordinary Client. Make it without asynchronous=True.")
    if not (seats := _seats(client)):
        raise WordlabError(
            f"The Dask client has no workers. Start some and call client.wait_for_workers(1), {_OR_LOCAL}"
        )

    def installed() -> str | None:  # nested, so that it travels as code and runs where wordlab is absent
        try:
            import wordlab
        except ImportError:
            return None
        return wordlab.__version__

    for address, found in client.run(installed, on_error="ignore").items():
        _check_version(address, found, _version.__version__)
    return seats


def on_cluster(
    client: Client, job: Callable[[Task], Result], tasks: Sequence[Task], label: str
) -> Generator[Result, None, None]:
    """Yield ``job(task)`` in the order of the tasks. The job travels once, and each task alone."""
    name, watch = f"wordlab-{secrets.token_hex(8)}", _Watch(client, check_client(client))
    pending: deque[Future] = deque()
    downloads: deque[Download[bytes]] = deque()
    waiting = enumerate(tasks)
    with Meter(label, len(tasks)) as meter:
        parcel = _send(client, job, name)
        try:
            for _ in tasks:
                with _plain_errors(client):
                    seats = watch.seats()
                    for number, task in islice(waiting, max(0, _TASKS_A_SEAT * len(seats) - len(pending))):
                        # Left to itself, Dask would queue every task on the one worker that has the parcel.
                        seat = {"workers": [seats[number % len(seats)]], "allow_other_workers": True}
                        pending.append(client.submit(_run, parcel, _packed(task), key=f"{name}-{number}", **seat))
                    downloads += [_download(client, one) for one in islice(pending, len(downloads), _DOWNLOADS)]
                while not _arrives(downloads[0]):
                    meter.advance(0)
                    watch.seats()
                with _plain_errors(client):
                    outcome: _Outcome = pickle.loads(downloads.popleft().result())
                pending.popleft()
                yield outcome.unpack()
                meter.advance()
        finally:
            with suppress(Exception):  # a closed client has nothing left to cancel
                for download in downloads:
                    download.cancel()
                client.cancel([*pending, parcel])


# On this machine


class _Watch:
    """Keeps an eye on the cluster, which may grow, shrink or close during a job."""

    def __init__(self, client: Client, seats: list[str]) -> None:
        self._client, self._seats = client, seats
        self._asked = self._seen = time.monotonic()

    def seats(self) -> list[str]:
        now = time.monotonic()
        if now - self._asked > 1:
            self._asked = now
            if found := _seats(self._client):
                self._seats, self._seen = found, now
            elif now - self._seen > PATIENCE_SECONDS:
                raise WordlabError(f"Every Dask worker has gone, and none came back. Start some, {_OR_LOCAL}")
        return self._seats


def _seats(client: Client) -> list[str]:
    """Each worker's address, once for each of its threads, and in turns."""
    with _plain_errors(client):
        if client.status != "running":
            raise _closed()
        threads = client.nthreads()
    return [address for _, address in sorted((turn, one) for one in threads for turn in range(threads[one]))]


def _closed() -> WordlabError:
    return WordlabError(f"The Dask client is closed, or has lost its scheduler. Make a new Client, {_OR_LOCAL}")


@contextmanager
def _plain_errors(client: Client) -> Iterator[None]:
    """Put Dask's own failures into words."""
    from concurrent.futures import CancelledError as Dropped

    from distributed import KilledWorker
    from distributed.comm import CommClosedError

    try:
        yield
    except KilledWorker:
        raise WordlabError(
            "Several Dask workers died on the same task, most likely for lack of memory. "
            "Give each more memory, or fewer threads."
        ) from None
    except (Dropped, CommClosedError):
        raise WordlabError(
            f"The Dask client was closed or restarted during the work. Run it again on a live one, {_OR_LOCAL}"
        ) from None
    except Exception:
        if client.status != "running":
            raise _closed() from None
        raise


def _packed(value: object) -> bytes:
    import cloudpickle

    try:
        return cloudpickle.dumps(value)
    except (TypeError, pickle.PicklingError) as error:
        raise WordlabError(
            f"The work cannot travel to or from the Dask workers: {error}. "
            f"Keep open files, panels and the client itself out of it, {_OR_LOCAL}"
        ) from None


def _send(client: Client, job: object, name: str) -> Future:
    """The job as the result of tasks, which the scheduler can run again. Scattered data would die with its worker."""
    packed = _packed(job)
    with _plain_errors(client):
        pieces = [
            client.submit(bytes, packed[at : at + _PIECE_BYTES], key=f"{name}-piece-{at}")
            for at in range(0, len(packed), _PIECE_BYTES)
        ]
        return client.submit(_Parcel, _version.__version__, *pieces, key=f"{name}-job")


def _download(client: Client, future: Future) -> Download[bytes]:
    """Fetch in the background, since `future.result()` could be neither cancelled nor watched."""
    import asyncio

    async def fetch() -> bytes:
        return await client.gather(future, asynchronous=True)

    return asyncio.run_coroutine_threadsafe(fetch(), client.loop.asyncio_loop)  # type: ignore[union-attr]


def _arrives(download: Download[bytes]) -> bool:
    from concurrent.futures import wait

    return bool(wait([download], timeout=0.1).done) or download.cancelled()


def _check_version(address: str, found: str | None, wanted: str) -> None:
    if found != wanted:
        has = "no wordlab" if found is None else f"wordlab {found}"
        raise WordlabError(
            f"The Dask worker at {address} has {has}, and this machine has {wanted}. "
            "Install the same version on every worker, and restart them."
        )


# On a worker


class _Parcel:
    """A job that each worker unpacks once."""

    def __init__(self, version: str, *pieces: bytes) -> None:
        self.version, self._pieces, self._lock = version, pieces, threading.Lock()
        self._job: Callable[[Any], Any] | None = None

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return _Parcel, (self.version, *self._pieces)

    def __sizeof__(self) -> int:
        return 1  # told its true size, the scheduler would leave workers idle rather than copy it

    def job(self) -> Callable[[Any], Any]:
        with self._lock:
            if self._job is None:
                try:
                    self._job = pickle.loads(b"".join(self._pieces))
                except ImportError as error:
                    raise WordlabError(
                        f"A Dask worker lacks the module {error.name}. "
                        "Install it there, or define your function in the notebook itself."
                    ) from None
            return self._job


class _Outcome(NamedTuple):
    result: Any
    error: WordlabError | None
    messages: list[str]
    other_warnings: list[Warning]

    def unpack(self) -> Any:
        for message in self.messages:
            warn(message)
        for warning in self.other_warnings:
            warnings.warn(warning, stacklevel=2)
        if self.error is not None:
            raise self.error
        return self.result


def _run(parcel: _Parcel, task: bytes) -> bytes:
    from distributed import get_worker

    worker = get_worker()
    state = worker.state.tasks.get(worker.get_current_task())

    def stop_when_asked(*_: object) -> None:
        if state is not None and state.state == "cancelled":
            raise CancelledError("The work was cancelled.")

    with collect_warnings() as messages, _other_warnings() as others, progress(stop_when_asked):
        try:
            _check_version(worker.address, _version.__version__, parcel.version)  # it may have joined late
            return _packed(_Outcome(parcel.job()(pickle.loads(task)), None, messages, others))
        except WordlabError as error:
            return _packed(_Outcome(None, error, messages, others))


class _Overhearing:
    """Stands in for `warnings.showwarning`, and changes nothing outside wordlab's tasks."""

    def __init__(self, show: Callable[..., None]) -> None:
        self._show = show

    def __call__(self, message: Any, *details: Any, **named: Any) -> None:
        if (heard := _heard.get()) is None:
            self._show(message, *details, **named)
        else:
            heard.append(message)


@contextmanager
def _other_warnings() -> Iterator[list[Warning]]:
    """Gather what the user's own function warns of in this thread; `warnings.catch_warnings` is not safe in threads."""
    with _hooking:
        if not isinstance(warnings.showwarning, _Overhearing):
            warnings.showwarning = _Overhearing(warnings.showwarning)
    heard: list[Warning] = []
    token = _heard.set(heard)
    try:
        yield heard
    finally:
        _heard.reset(token)
