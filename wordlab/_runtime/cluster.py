"""Run a job's tasks on the workers of a Dask client."""

from __future__ import annotations

import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError as Dropped
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from wordlab import _version
from wordlab._checks import brief
from wordlab._errors import CancelledError, WordlabError, collect_warnings, warn
from wordlab._runtime.extras import optional_module

if TYPE_CHECKING:
    from distributed import Client, Future

PATIENCE_SECONDS = 60  # for a worker to come back, once all are gone
_OR_LOCAL = "or leave out `client=` to work on this machine."
_CLOSED = f"The Dask client is closed, or has lost its scheduler. Make a new Client, {_OR_LOCAL}"


def check_client(client: Any) -> None:
    """Refuse a client that could not finish a job."""
    distributed = optional_module("distributed", "client=", "dask")
    if not isinstance(client, distributed.Client) or client.asynchronous:
        raise WordlabError(f"client must be a dask.distributed Client that is not asynchronous, not {brief(client)}.")
    if client.status != "running":
        raise WordlabError(_CLOSED)
    versions = client.run(lambda: __import__("wordlab._version")._version.__version__, on_error="return")
    if not versions:
        raise WordlabError(f"The Dask client has no workers. Start some and call wait_for_workers(1), {_OR_LOCAL}")
    for address, found in versions.items():
        if found != _version.__version__ and not isinstance(found, OSError):  # a worker may just have died
            raise WordlabError(
                f"The Dask worker at {address} has {'wordlab ' + found if isinstance(found, str) else 'no wordlab'}, "
                f"and this machine has {_version.__version__}. Install the same on every worker, and restart them."
            )


def on_cluster(client: Client, job: Callable, tasks: Sequence, tick: Callable[[], None]) -> Generator[Any, None, None]:
    """Yield ``job(task)`` in the order of the tasks, and call `tick` while waiting."""
    check_client(client)
    from distributed import KilledWorker

    packed, left = _PackedJob(_pack(job)), deque(tasks)
    while began_with := len(left):  # scattered data dies with its workers, and is then sent again
        try:
            yield from _work_off(client, packed, left, tick)
        except Exception as error:
            if client.status != "running":
                raise WordlabError(_CLOSED) from None
            if not isinstance(error, Dropped | KilledWorker):
                raise
            if len(left) == began_with:
                raise WordlabError("The Dask workers died or were restarted. They may need more memory.") from error


def _work_off(client: Client, job: _PackedJob, left: deque, tick: Callable[[], None]) -> Generator[Any, None, None]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (threads := sum(client.nthreads().values())):
        if time.monotonic() > deadline:
            raise WordlabError(f"Every Dask worker has gone, and none came back. Start some, {_OR_LOCAL}")
        tick()
        time.sleep(0.1)
    shared = client.scatter(job, broadcast=True, hash=False)
    pending: deque[Future] = deque()
    try:
        while left:
            for task in islice(left, len(pending), 4 * threads):  # only a few run ahead
                pending.append(client.submit(_run, shared, _pack(task), pure=False))
            while not pending[0].done():
                tick()
                time.sleep(0.005)
            result, error, messages = pickle.loads(client.gather(pending.popleft()))
            for message in messages:
                warn(message)
            if error:
                raise error
            left.popleft()
            yield result
    finally:
        with suppress(Exception):  # a closed client has nothing left to cancel
            client.cancel([*pending, shared])


def _pack(value: object) -> bytes:
    import cloudpickle

    try:
        return cloudpickle.dumps(value)
    except (TypeError, pickle.PicklingError) as error:
        raise WordlabError(
            f"The work cannot travel to or from the Dask workers: {error}. "
            f"Keep open files, panels and the client itself out of it, {_OR_LOCAL}"
        ) from None


class _PackedJob:
    """Each worker unpacks it once, inside a task, where a failure can be reported."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return _PackedJob, (self._data,)

    @cached_property
    def call(self) -> Callable[[Any], Any]:
        try:
            return pickle.loads(self._data)
        except ImportError as error:
            raise WordlabError(
                f"A Dask worker lacks the module {error.name}. Install it there, or move your code to the notebook."
            ) from None


def stop_if_cancelled(*_: object) -> None:
    """The progress callback on a worker."""
    from distributed import get_worker

    with suppress(ValueError, AttributeError):  # in a thread that the task started, which the task itself stops
        worker = get_worker()
        if getattr(worker.state.tasks.get(worker.get_current_task()), "state", "cancelled") == "cancelled":
            raise CancelledError("The work was cancelled.")


def _run(job: _PackedJob, task: bytes) -> bytes:
    with collect_warnings() as messages:
        try:
            return _pack((job.call(pickle.loads(task)), None, messages))
        except WordlabError as error:
            return _pack((None, error, messages))
