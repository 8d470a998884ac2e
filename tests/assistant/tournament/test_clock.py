from assistant.tournament.clock import Clock


def test_a_clock_waits_until_it_is_started():
    clock = Clock.of_minutes(40)
    assert clock.seconds_left(now=9999) == 2400
    assert not clock.is_running and not clock.is_paused


def test_a_pause_holds_the_time_and_an_extension_adds_to_it():
    clock = Clock.of_minutes(40).started(1000).paused(1100)
    assert clock.is_paused and clock.seconds_left(5000) == 2300
    assert clock.started(5000).extended(180).seconds_left(5010) == 2470


def test_pressing_start_or_pause_twice_changes_nothing():
    running = Clock.of_minutes(1).started(0)
    assert running.started(30) == running
    assert running.paused(10).paused(20) == running.paused(10)


def test_a_stored_clock_has_run_on_and_can_be_past_time():
    stored = Clock.of_minutes(1).started(1000).model_dump_json()
    assert Clock.model_validate_json(stored).seconds_left(1075) == -15
