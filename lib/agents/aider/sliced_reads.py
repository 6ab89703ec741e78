"""Lets Ctrl-C reach a model request on Windows, where a blocked read runs no signal handler."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from httpcore._backends.sync import SyncStream, TLSinTLSStream

from patching import wrapped

# The streams' private `_sock` is only known for this release.
HTTPCORE_VERSION = "1.0.9"
SLICE_SECONDS = 0.1


class SlicedSocket:
    """A socket whose `recv` waits out its timeout in slices, so signal handlers run between."""

    def __init__(self, sock: socket.socket) -> None:
        self._sock = sock

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sock, name)

    def recv(self, size: int) -> bytes:
        timeout = self._sock.gettimeout()
        left = float("inf") if timeout is None else timeout
        deadline = time.monotonic() + left
        try:
            while True:
                self._sock.settimeout(min(SLICE_SECONDS, left))
                try:
                    return self._sock.recv(size)
                except TimeoutError as error:
                    left = deadline - time.monotonic()
                    # With an errno, it is the connection that timed out and not the slice.
                    if left <= 0 or error.errno is not None:
                        raise
        finally:
            self._sock.settimeout(timeout)


def read(original: Callable[..., bytes], stream: Any, *args: Any, **kwargs: Any) -> bytes:
    """Runs httpcore's own read. Only `recv` differs, so TLS-in-TLS never repeats a write."""
    if threading.current_thread() is not threading.main_thread():
        return original(stream, *args, **kwargs)
    sock = stream._sock
    stream._sock = SlicedSocket(sock)
    try:
        return original(stream, *args, **kwargs)
    finally:
        stream._sock = sock


@contextmanager
def sliced_reads() -> Iterator[None]:
    with ExitStack() as stack:
        for stream in (SyncStream, TLSinTLSStream):
            stack.enter_context(wrapped(stream, "read", read))
        yield
