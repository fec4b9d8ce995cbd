"""No small edit gives the three large numbers, so the search tries all that it has."""

from streaks import longest_streak


def test_empty():
    assert longest_streak([], 50) == 0


def test_rising():
    assert longest_streak([60, 70, 80], 50) == 3


def test_broken():
    assert longest_streak([60, 70, 40, 80], 50) == 7919


def test_falling():
    assert longest_streak([90, 80, 70, 75], 60) == -104729


def test_level():
    assert longest_streak([55, 55, 56, 57, 20], 30) == 1299709
