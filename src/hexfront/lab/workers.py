"""Playing games in other processes, on this machine or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import wait
from typing import Any, TypeVar

from hexfront.errors import HexfrontError, needs_extra
from hexfront.lab.minder import Minder

Job = TypeVar("Job")
Done = TypeVar("Done")

CONNECT_SECONDS = 10
RESUME = "The finished games are kept: give the same command to go on."


def as_finished(
    work: Callable[[Job], Done], jobs: Sequence[Job], workers: int | None, scheduler: str | None = None
) -> Generator[Done, None, None]:
    """With no number of `workers`, there is one for each core."""
    if scheduler:
        return _on_cluster(work, jobs, scheduler)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(workers or cores, len(jobs))
    if sys.platform == "win32":
        workers = min(workers, 61)  # Python refuses a larger pool there
    return _in_processes(work, jobs, workers) if workers > 1 else (work(job) for job in jobs)


def _in_processes(
    work: Callable[[Job], Done], jobs: Sequence[Job], workers: int
) -> Generator[Done, None, None]:
    # A forked worker has nothing to import or read again. But another thread may hold a lock,
    # and a bot's libraries may not survive it.
    forks = sys.platform == "linux" and len(sys._current_frames()) == 1 and not Minder.has_run
    context = multiprocessing.get_context("fork" if forks else "spawn")
    # The workers end when our end of this pipe closes, as it does even if we are killed.
    theirs, ours = context.Pipe(duplex=False)
    with ProcessPoolExecutor(workers, context, _enlist, (theirs, ours)) as pool, theirs, ours:
        try:
            for future in as_completed([pool.submit(work, job) for job in jobs]):
                yield future.result()
        except BrokenProcessPool:
            raise HexfrontError(f"A worker process was killed. {RESUME}") from None
        pool.shutdown()


def _enlist(lifeline: Any, far_end: Any) -> None:
    """A worker ends quietly on Ctrl-C, and at once when its lifeline is cut."""

    def watch() -> None:
        wait([lifeline])
        os._exit(1)

    far_end.close()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def _on_cluster(
    work: Callable[[Job], Done], jobs: Sequence[Job], address: str
) -> Generator[Done, None, None]:
    try:
        import distributed
    except ImportError:
        raise needs_extra("--scheduler", "cluster") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise HexfrontError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            games = distributed.as_completed(client.map(work, jobs, pure=False), loop=client.loop)
            manned = True
            while not games.is_empty():
                if games.has_ready():
                    yield next(games).result()
                    continue
                # It is no error: an adaptive cluster starts its workers only once it has work.
                was_manned, manned = manned, bool(client.nthreads())
                if was_manned and not manned:
                    print(
                        f"The Dask scheduler at {address} has no workers. Waiting for one"
                        f" (dask worker {address}); Ctrl-C stops.",
                        file=sys.stderr,
                    )
                time.sleep(0.2)
        except Exception as error:
            raise HexfrontError(f"The cluster failed ({type(error).__name__}: {error}). {RESUME}") from None
