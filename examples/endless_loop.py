def years_to_save(goal, per_year):
    """How many years of saving it takes to reach the goal.

    years_to_save(100, 25) -> 4
    years_to_save(90, 40) -> 3
    years_to_save(0, 10) -> 0
    """
    saved = 0
    years = 0
    while saved < goal:
        saved -= per_year
        years += 1
    return years
