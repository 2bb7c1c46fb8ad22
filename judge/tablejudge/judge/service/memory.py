"""Settings for a process that serves all day. Each applies to the whole process."""

import ctypes
import gc
import platform

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call this before any thread starts.

    glibc gives threads heaps of their own, and what a finished match frees in one is of no use to
    a new match that is judged on another thread.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def keep_collections_short() -> None:
    """Call this once the service has started. Every match waits while garbage is collected."""
    gc.freeze()
    gc.set_threshold(2_000, 1, 2_000)
