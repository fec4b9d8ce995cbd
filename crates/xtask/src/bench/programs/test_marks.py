import pytest
from marks import grade, mean, show


@pytest.fixture
def marks():
    return [95, 70, 40]


def test_mean_of_one():
    assert mean([7]) == 7


def test_mean_of_two():
    assert mean([1, 2]) == 1.5


def test_mean_is_not_rounded(marks):
    assert mean(marks) == pytest.approx(68.3333, abs=1e-3)


def test_mean_of_none():
    with pytest.raises(ValueError):
        mean([])


@pytest.mark.parametrize(("mark", "letter"), [(90, "A"), (89, "B"), (70, "C"), (69, "F")])
def test_grade(mark, letter):
    assert grade(mark) == letter


def test_show(marks, capsys):
    show(marks)
    assert capsys.readouterr().out == "A C F\n"


def test_show_keeps_its_argument(marks):
    show(marks)
    assert marks == [95, 70, 40]
