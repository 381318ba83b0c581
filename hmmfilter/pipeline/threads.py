"""Runs batches through workers, on several threads when there is enough input, and keeps their order."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from hmmfilter.base.errors import HmmfilterError
from hmmfilter.formats.scanner import Batch
from hmmfilter.pipeline.worker import Worker, Written

BULK = 1 << 16  # bytes of input beyond which more threads pay for themselves
DEFAULT_JOBS = 4  # at most: one reader and one pipe cannot feed many more
MOST_JOBS = 256
WAITING = 2  # batches that may be read ahead of those that threads are working on
CGROUP = "/sys/fs/cgroup"


def cpu_quota(root: str = CGROUP) -> int | None:
    """How many cores' worth of time a container allows, by either version of cgroups; None for any."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        numbers: list[str] = []
        for name in names:
            if os.access(path := os.path.join(root, name), os.R_OK):
                with open(path) as file:
                    numbers += file.read().split()
        if len(numbers) == 2 and all(map(str.isdecimal, numbers)):
            return max(round(int(numbers[0]) / int(numbers[1])), 1)
    return None


def default_jobs() -> int:
    cores = os.process_cpu_count() or 1
    return min(cores, cpu_quota() or cores, DEFAULT_JOBS)


def transform(batches: Iterable[Batch], new_worker: Callable[[], Worker], jobs: int | None) -> Iterator[bytes]:
    """Each answer is given as soon as it is ready, and an error only after the answers before it."""
    for written in answers(iter(batches), new_worker, jobs):
        yield written.data
        if written.error:
            raise written.error


def answers(batches: Iterator[Batch], new_worker: Callable[[], Worker], jobs: int | None) -> Iterator[Written]:
    worker, size = new_worker(), 0
    for batch in batches:
        size += batch.size
        if size > BULK:
            jobs = min(jobs or default_jobs(), MOST_JOBS)
            if jobs > 1:
                break
        yield worker.run(batch)
    else:  # one thread did it all
        return
    try:
        yield from in_threads(chain([batch], batches), [worker], new_worker, jobs)
    except MemoryError:
        raise HmmfilterError(f"out of memory with {jobs} jobs; allow more, or give a lower --jobs") from None
    except RuntimeError as error:  # a limit on memory or processes
        raise HmmfilterError(f"{error}; give --jobs 1") from None


def in_threads(
    batches: Iterator[Batch], idle: list[Worker], new_worker: Callable[[], Worker], jobs: int
) -> Iterator[Written]:
    """The reader has a thread of its own, so that waiting for input never holds back an answer."""
    import threading
    from concurrent.futures import Future, ThreadPoolExecutor
    from queue import Queue

    pool = ThreadPoolExecutor(jobs)
    results: Queue[Future[Written] | BaseException | None] = Queue(jobs + WAITING)

    def work(batch: Batch) -> Written:
        try:
            worker = idle.pop(0)  # in turn: one that stayed idle would keep an old cache alive
        except IndexError:
            worker = new_worker()
        written = worker.run(batch)
        idle.append(worker)
        return written

    def read() -> None:
        try:
            for batch in batches:
                results.put(pool.submit(work, batch))
            results.put(None)
        except BaseException as error:
            results.put(error)

    threading.Thread(target=read, daemon=True).start()
    while result := results.get():
        if isinstance(result, BaseException):
            raise result
        yield result.result()
    pool.shutdown()
