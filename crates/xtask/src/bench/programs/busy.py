"""CPU-bound work of the kinds that students write: calls, loops, lists, dictionaries and strings."""

import sys


def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def count_primes(limit: int) -> int:
    is_prime = [True] * limit
    for number in range(2, limit):
        if is_prime[number]:
            for multiple in range(2 * number, limit, number):
                is_prime[multiple] = False
    return sum(is_prime[2:])


def commonest_word(count: int) -> str:
    seen: dict[str, int] = {}
    for number in range(count):
        word = str(number * 7 % 1009)[::-1]
        seen[word] = seen.get(word, 0) + 1
    return max(sorted(seen), key=lambda word: seen[word])


for _ in range(int(sys.argv[1])):
    print(fibonacci(25), count_primes(100_000), commonest_word(50_000))
