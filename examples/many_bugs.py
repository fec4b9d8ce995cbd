"""Helpers for a school's records. Fourteen have a bug, and one is asked for the impossible."""


def rectangle_area(width, height):
    """rectangle_area(3, 4) -> 12, rectangle_area(5, 2) -> 10"""
    return width + height


def can_vote(age):
    """can_vote(18) -> True, can_vote(17) -> False, can_vote(60) -> True"""
    return age > 18


def last_pupil(names):
    """last_pupil(["Ada", "Bo", "Cy"]) -> "Cy", last_pupil(["Di"]) -> 'Di'"""
    return names[len(names)]


def product(numbers):
    """product([2, 3, 4]) -> 24, product([5]) -> 5"""
    result = 0
    for number in numbers:
        result *= number
    return result


def lowest_mark(marks):
    """lowest_mark([70, 40, 90]) -> 40, lowest_mark([10, 30]) -> 10"""
    return max(marks)


def change_due(price, paid):
    """change_due(7, 10) -> 3, change_due(15, 20) -> 5"""
    return price - paid


def count_up(n):
    """count_up(3) -> [1, 2, 3], count_up(1) -> [1]"""
    return list(range(1, n))


def is_weekend(day):
    """is_weekend("Sat") -> True, is_weekend("Sun") -> True, is_weekend("Mon") -> False"""
    return day == "Sat" and day == "Sun"


def average(marks):
    """average([1, 2]) -> 1.5, average([3, 4, 4, 4]) -> 3.75"""
    return sum(marks) // len(marks)


def doubled(numbers):
    """doubled([1, 2, 3]) -> [2, 4, 6], doubled([5, 0]) -> [10, 0]"""
    result = []
    for number in numbers:
        result.append(number * 2)
        return result


def shout(word):
    """shout("hi") -> "HI!", shout("go") -> 'GO!'"""
    word.upper()
    return word + "!"


def cube(n):
    """cube(2) -> 8, cube(3) -> 27"""
    n**3


def ranked(marks):
    """ranked([3, 1, 2]) -> [1, 2, 3], ranked([9, 4]) -> [4, 9]"""
    ordered = marks.sort()
    return ordered


def count_passes(marks):
    """count_passes([50, 80, 20, 65]) -> 3, count_passes([10]) -> 0"""
    passes = 0
    for mark in marks:
        if mark >= 50:
            passes = 1
    return passes


def rounded(mark):
    """Halves round up: rounded(2.5) -> 3. Halves round to even: rounded(2.5) -> 2."""
    return round(mark)
