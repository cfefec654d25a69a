"""Doing the same job for many pages or for some large files, on several cores where that is safe."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

Job = TypeVar("Job")
Answer = TypeVar("Answer")
# Is told how many jobs there are, and gives a function that is told of each batch that is done.
Progress = Callable[[int], AbstractContextManager[Callable[[int], None]]]

_JOBS_PER_WORKER = 500
_MOST_WORKERS = 4
_BATCH = 100
# With less to read, starting workers and taking their answers costs more than it saves.
_BYTES_WORTH_WORKERS = 2_000_000

# In a worker: does the batch with some number. It comes with the fork, so the report is never pickled.
_do_batch_here: Callable[[int], list[Any]]


@contextmanager
def no_progress(total: int) -> Iterator[Callable[[int], None]]:
    """Report progress to nobody."""
    yield lambda done: None


def for_each(
    jobs: Sequence[Job], work: Callable[[Job], Answer | None], progress: Progress = no_progress
) -> list[Answer]:
    """Do the work for each job, and return the answers that are not None, in the order of the jobs."""
    batches = [jobs[start : start + _BATCH] for start in range(0, len(jobs), _BATCH)]

    def do_batch(number: int) -> list[Answer]:
        return [answer for answer in map(work, batches[number]) if answer is not None]

    answers: list[Answer] = []
    workers = min(_cores(), _MOST_WORKERS, len(jobs) // _JOBS_PER_WORKER)
    # The first batch compiles the templates and fills the look-ups once, before the workers would each do so.
    with progress(len(jobs)) as advance, _doing(do_batch, len(batches), workers, done_first=1) as done:
        for batch, batch_answers in zip(batches, done, strict=True):
            answers += batch_answers
            advance(len(batch))
    return answers


@contextmanager
def each_file(paths: Sequence[Path], work: Callable[[int], Answer]) -> Iterator[Iterator[Answer]]:
    """Give the answer for each file in order, as soon as it is there. The work is given a file's position."""
    sizes = sorted(path.stat().st_size for path in paths if path.is_file())
    is_worth_it = _cores() > 1 and sum(sizes[:-1]) >= _BYTES_WORTH_WORKERS
    # More workers than cores keep all of those busy where the files are few.
    workers = min(len(paths), _MOST_WORKERS) if is_worth_it else 1
    with _doing(lambda position: [work(position)], len(paths), workers, done_first=0) as done:
        yield chain.from_iterable(done)


@contextmanager
def in_background(work: Callable[[], None]) -> Iterator[None]:
    """Do some work on a spare core, if there is one, until the block ends. Nothing may depend on that work."""
    if _cores() == 1:
        yield
        return
    worker = multiprocessing.get_context("fork").Process(target=_try, args=(work,), daemon=True)
    try:
        # The system may have no process or memory to spare.
        with _ctrl_c_held(), suppress(OSError):
            worker.start()
        yield
    finally:
        with _ctrl_c_held():
            if worker.is_alive():
                worker.kill()
                worker.join()


def _try(work: Callable[[], None]) -> None:
    """Do some work in silence. Whoever needs it done will meet any fault again, and report it."""
    _settle_worker()
    with suppress(Exception):
        work()


def _cores() -> int:
    # Forking is unsafe on macOS and beside other threads, and Windows lacks it.
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    # A worker of somebody else's pool may have no children.
    if multiprocessing.current_process().daemon:
        return 1
    return len(os.sched_getaffinity(0))


@contextmanager
def _doing(
    do_batch: Callable[[int], list[Answer]], batches: int, workers: int, done_first: int
) -> Iterator[Iterator[list[Answer]]]:
    """Give the answers of each batch in order. Some are done first, here. No worker outlives the block."""
    if workers <= 1:
        yield map(do_batch, range(batches))
        return
    first = list(map(do_batch, range(done_first)))
    context = multiprocessing.get_context("fork")
    # Naming the class here imports it here, so that a small job does not pay for that.
    pool = futures.ProcessPoolExecutor(workers, context, initializer=_start_worker, initargs=(do_batch,))
    try:
        # The workers are forked here, and keep Ctrl-C held for good: it reaches them all, and the parent answers it.
        with _ctrl_c_held():
            others = pool.map(_do_batch_in_worker, range(done_first, batches))
        yield chain(first, others)
    except futures.BrokenExecutor as error:
        raise ChildProcessError("a worker process was killed") from error
    finally:
        with _ctrl_c_held():
            pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Make Ctrl-C wait until the block ends. A pool that is interrupted while it starts or stops can hang."""
    held_before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, held_before)


def _start_worker(do_batch: Callable[[int], list[Any]]) -> None:
    global _do_batch_here
    _do_batch_here = do_batch
    _settle_worker()


def _settle_worker() -> None:
    # A collection would touch, and so copy, all that came with the fork.
    gc.freeze()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """End this worker once its parent is killed. It would otherwise wait for ever, and hold the site's lock."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _do_batch_in_worker(number: int) -> list[Any]:
    return _do_batch_here(number)
