"""Doing the same job for many pages, on several cores where that is safe."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")
# Told how many jobs are done, and of how many.
Progress = Callable[[int, int], None]

_JOBS_PER_WORKER = 500
_MOST_WORKERS = 4
_BATCH = 100


def no_progress(done: int, total: int) -> None:
    """For callers with nobody to tell."""


def for_each(
    jobs: Sequence[Job], work: Callable[[Job], Result | None], progress: Progress = no_progress
) -> list[Result]:
    """The results that are not None, in no fixed order. Forked workers share the report without copying it."""
    count = _worker_count(len(jobs))
    batches = [jobs[start : start + _BATCH] for start in range(0, len(jobs), _BATCH)]
    # Compiles the templates and fills the look-ups once, before the workers would each do so.
    results = _do(batches[:1], work, no_progress, 0)
    workers = [_start(batches[1 + number :: count], work) for number in range(1, count)]
    try:
        results += _do(batches[1::count], work, progress, len(jobs))
        for _, pipe in workers:
            results += _receive(pipe)
    finally:
        for worker, pipe in workers:
            worker.kill()
            worker.join()
            pipe.close()
    progress(len(jobs), len(jobs))
    return results


def _worker_count(jobs: int) -> int:
    # Forking is unsafe on macOS and beside other threads, and Windows lacks it.
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return max(1, min(len(os.sched_getaffinity(0)), _MOST_WORKERS, jobs // _JOBS_PER_WORKER))


def _do(
    batches: Sequence[Sequence[Job]], work: Callable[[Job], Result | None], progress: Progress, total: int
) -> list[Result]:
    results: list[Result] = []
    for number, batch in enumerate(batches):
        progress(total * number // len(batches), total)
        results += (result for result in map(work, batch) if result is not None)
    return results


def _start(
    batches: Sequence[Sequence[Job]], work: Callable[[Job], object]
) -> tuple["multiprocessing.process.BaseProcess", Connection]:
    context, parent = multiprocessing.get_context("fork"), os.getpid()
    receiver, sender = context.Pipe(duplex=False)

    def stop_if_orphaned(done: int, total: int) -> None:
        if os.getppid() != parent:
            os._exit(1)

    def run() -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        receiver.close()
        try:
            answer: object = _do(batches, work, stop_if_orphaned, 0)
        except Exception as error:
            answer = error
        with suppress(BrokenPipeError):
            sender.send(answer)

    worker = context.Process(target=run, daemon=True)
    worker.start()
    sender.close()
    return worker, receiver


def _receive(pipe: Connection) -> list[Result]:
    try:
        answer: list[Result] | Exception = pipe.recv()
    except EOFError as error:
        raise ChildProcessError("a worker process was killed") from error
    if isinstance(answer, Exception):
        raise answer
    return answer
