import time


def wait_until(condition, seconds=30):
    """Gives the condition's first true value. The limit only stops a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value
