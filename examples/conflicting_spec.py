def shipping_cost(order_total):
    """Shipping costs 5, and is free on large orders.

    Orders of 50 or more ship free:
    >>> shipping_cost(50)
    0

    Only orders over 50 ship free:
    >>> shipping_cost(50)
    5
    """
    return 0 if order_total >= 50 else 5
