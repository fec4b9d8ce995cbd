def total_score(scores):
    """Add up the scores of a quiz.

    >>> total_score([7, 8, 9])
    24
    >>> total_score([10, 4])
    14
    >>> total_score([])
    0
    """
    total = 0
    for i in range(len(scores) - 1):
        total += scores[i]
    return total
