def mean(marks: list[int]) -> float:
    if not marks:
        raise ValueError("no marks")
    return sum(marks) / len(marks)


def grade(mark: int) -> str:
    for lowest, letter in ((90, "A"), (80, "B"), (70, "C")):
        if mark >= lowest:
            return letter
    return "F"


def show(marks: list[int]) -> None:
    print(" ".join(grade(mark) for mark in marks))
