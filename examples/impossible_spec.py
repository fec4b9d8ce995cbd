def share(sweets, children):
    if children == 0:
        return 0
    return sweets // children
