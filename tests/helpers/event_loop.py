import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_to_the_end(coroutine):
    """On a thread of its own: after a browser test, this one already has a loop running."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
