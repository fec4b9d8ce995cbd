def longest_streak(marks: list[int], lowest: int) -> int:
    best = 0
    streak = 0
    for index in range(len(marks)):
        if marks[index] < lowest:
            streak = 0
        elif index > 0 and marks[index] > marks[index - 1]:
            streak = streak + 1
        else:
            streak = 1
        if streak > best:
            best = streak
    if best < 2:
        return 0
    return best
