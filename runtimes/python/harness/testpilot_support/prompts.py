"""Finds a wrong value inside a prompt. A prompt's fixed wording is the student's own business."""

import re
from types import CodeType

from .console import ASKING, Console

NUMBER = r"-?\d+(?:\.\d+)?"
TOKEN = re.compile(rf"(?<!\w){NUMBER}|[^\W\d]+|\d+|\S")


def strings_in(constant: object) -> list[str]:
    if isinstance(constant, CodeType):
        constant = constant.co_consts
    if isinstance(constant, (tuple, frozenset)):
        return [text for part in constant for text in strings_in(part)]
    return [constant] if isinstance(constant, str) else []


def same_value(one: str, other: str) -> bool:
    if re.fullmatch(NUMBER, one) and re.fullmatch(NUMBER, other):
        return float(one) == float(other)
    return one.lower() == other.lower()


def wrong_prompt(console: Console, screen: str) -> tuple[str, str]:
    """The first prompt whose values differ from those on the example's screen, and that one. Otherwise, blanks."""
    strings, printed = strings_in(console.code), console.output
    spelt = {token for text in strings for token in TOKEN.findall(text)}
    position, start, written = 0, 0, console.written.getvalue()
    for end, prompt, typed in console.prompts:
        before, start = written[start:end].decode(console.encoding, "replace").rstrip().rpartition("\n")[2], end
        if not prompt.strip(" >:") and ASKING.search(before):  # It prints its prompt.
            prompt, typed = before, ""
        tokens, is_fixed = TOKEN.findall(prompt), prompt in strings
        pattern, values = "", []
        for token in tokens:
            is_number = re.fullmatch(NUMBER, token) is not None
            if is_fixed or (not is_number and token in spelt):
                pattern += re.escape(token) + r"\s*"
            else:
                pattern += rf"({NUMBER})\s*" if is_number else r"([^\W\d]+|\S)\s*"
                values.append(token)
        has_wording = any(token.isalpha() and token in spelt for token in tokens)
        found = re.compile(pattern).search(screen, position) if has_wording else None
        if found:
            position = found.end()
            if not all(map(same_value, values, found.groups())):
                return prompt.strip(), found[0].strip()
            continue
        # In other words than the example's, it is the next line that ends with what was typed.
        lines = re.compile(rf"(?m)^(.*\S)[ \t]*{re.escape(typed.strip())}[ \t]*$").finditer(screen, position)
        line = next((line for line in lines if line[0].strip() not in printed), None) if typed.strip() else None
        if line:
            position = line.end()
            numbers = [value for value in values if re.fullmatch(NUMBER, value)]
            wanted = [token for token in TOKEN.findall(line[1]) if re.fullmatch(NUMBER, token)]
            pairs = zip(numbers, wanted, strict=True) if len(numbers) == len(wanted) else ()
            if any(one not in spelt and not same_value(one, other) for one, other in pairs):
                return prompt.strip(), line[1].strip()
    return "", ""
