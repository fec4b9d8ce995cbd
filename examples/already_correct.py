def is_leap_year(year):
    """Every fourth year is a leap year, except for centuries that 400 does not divide.

    is_leap_year(2024) returns True
    is_leap_year(2023) returns False
    is_leap_year(1900) returns False
    is_leap_year(2000) returns True
    """
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
