def median(numbers):
    """Return the middle one of the numbers."""
    ordered = sorted(numbers)
    return ordered[len(ordered) // 2]
