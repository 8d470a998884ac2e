"""NumPy's matrix products spread over every core, and those cores then spin while they wait."""

from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)


def on_one_core() -> AbstractContextManager[object]:
    """Ours are too small to gain from that, and the server needs the other cores."""
    limit: AbstractContextManager[object] = _controller().limit(limits=1, user_api="blas")
    return limit
