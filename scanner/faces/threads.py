"""NumPy's matrix products spread over every core, and those cores then spin while they wait."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)
_lock, _limit, _users = threading.Lock(), ExitStack(), list[None]()


@contextmanager
def on_one_core() -> Iterator[None]:
    """Ours are too small to gain from that, and the server needs the other cores.

    The limit is the whole process's, so it is lifted only when the last thread has done.
    """
    with _lock:
        if not _users:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _users.append(None)
    try:
        yield
    finally:
        with _lock:
            _users.pop()
            if not _users:
                _limit.close()
