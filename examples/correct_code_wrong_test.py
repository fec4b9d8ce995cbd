def to_fahrenheit(celsius):
    return celsius * 9 / 5 + 32


assert to_fahrenheit(0) == 32
assert to_fahrenheit(100) == 202
