"""Titles, labels, lost scans and offline phones, mixed in whole drafts."""

import pytest

from benchmarks.rift_entries import MISCOUNT, UNFLAGGED, VIOLATION, Draft


@pytest.mark.parametrize("seed", range(4))
def test_with_nothing_lost_or_late_there_is_no_warning_at_any_moment(seed):
    assert Draft(seed, lost=0, goes_offline=0).faults == set()


@pytest.mark.parametrize("seed", [9, 11, 17, 21, 23, 27, 34, 51, 55, 67, 69, 73, 201, 215])
def test_offline_phones_raise_no_warning_and_leave_no_move_unseen(seed):
    assert Draft(seed, lost=0, goes_offline=0.1).faults == set()


@pytest.mark.parametrize(("seed", "lost"), [(4, 0.02), (0, 0.3), (32, 0.3)])
def test_each_entered_card_counts_once_and_nobody_is_accused(seed, lost):
    assert not Draft(seed, lost, goes_offline=0.1).faults & {VIOLATION, MISCOUNT, UNFLAGGED}
