"""A Dask cluster as an executor."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from jointwise.errors import JointwiseError

_CONNECT_TIMEOUT_S = 10


@contextmanager
def cluster_executor(address: str, on_message: Callable[[str], None]) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError as error:
        raise JointwiseError(
            '--scheduler needs Dask. Install the "cluster" extra: pip install ".[cluster]" in the project.'
        ) from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Its failures come back as exceptions too.
    try:
        client = Client(address, timeout=_CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise JointwiseError(
            f"No Dask scheduler answers at {address}. Check the address, such as tcp://127.0.0.1:8786."
        ) from error
    with client:
        if not client.nthreads():
            on_message("The cluster has no workers yet. Waiting for one.")
        yield client.get_executor(pure=False)


def is_worker_lost(error: BaseException) -> bool:
    """Dask has tried the job on several workers, and each of them died."""
    return type(error).__name__ == "KilledWorker"
