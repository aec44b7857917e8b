"""A pool of processes that ends with its command, however the command ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import click

T = TypeVar("T")

_MOST_ON_WINDOWS = 61  # Python's pool refuses more there.


@contextmanager
def processes(jobs: int, start_method: str | None = None) -> Iterator[Executor]:
    """Give a pool. On any error or signal, its workers are stopped in the middle of their work."""
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context(start_method)
    with _Pool(jobs, mp_context=context, initializer=_prepare_worker) as pool:
        try:
            yield pool
        except BrokenExecutor as error:
            raise click.ClickException("a worker process died") from error
        except BaseException:
            # On Python 3.11, the pool's thread trips over cancelled futures when its workers end.
            threading.excepthook = lambda _: None
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()  # A batch of slow games can take minutes.
            raise


@contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    """Let SIGTERM run the clean-up of `with` blocks, and then give the usual exit status."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


class _Pool(ProcessPoolExecutor):
    """Holds signals back while workers start.

    A worker that is still starting would print a traceback, and the command would lose the signal.
    """

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # This is where workers start, and they keep the setting that they start with.
        _hold_signals(True)
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            _hold_signals(False)


def _hold_signals(held: bool) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, held)
    else:
        how = signal.SIG_BLOCK if held else signal.SIG_UNBLOCK
        signal.pthread_sigmask(how, [signal.SIGINT, signal.SIGTERM])


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A forked worker has the command's handler.
    _hold_signals(False)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A command that is killed cannot stop its workers, so each one watches for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
