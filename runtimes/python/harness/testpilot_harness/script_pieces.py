"""Compiles a variant of a long script without compiling again the parts that it shares with the original."""

import ast
import sys
from bisect import bisect_left
from itertools import pairwise
from types import CodeType

LINES_PER_PIECE = 8
# Its one constant is replaced by the function that runs the pieces.
CALL = compile("[...][0]()", "<pieces>", "exec")


class ScriptPieces:
    def __init__(self, text: str, path: str) -> None:
        self.text, self.path = text, path
        lines = text.split("\n")
        self.lines_before, self.starts = [0], [0]
        for above, statement in pairwise(ast.parse(text).body):
            line = above.end_lineno or 0
            if statement.col_offset == 0 and line >= self.lines_before[-1] + LINES_PER_PIECE:
                self.starts.append(self.starts[-1] + sum(len(it) + 1 for it in lines[self.lines_before[-1] : line]))
                self.lines_before.append(line)
        pieces = pairwise([*self.starts, len(text)])
        self.codes = [self.compile(at, text[start:end]) for at, (start, end) in enumerate(pieces)]

    def compile(self, piece: int, text: str) -> CodeType:
        return compile("\n" * self.lines_before[piece] + text, self.path, "exec", dont_inherit=True)

    def variant(self, text: str) -> CodeType:
        original, starts = self.text, self.starts
        first = bisect_left(starts, True, key=lambda start: not text.startswith(original[:start])) - 1
        after = bisect_left(starts, True, first + 1, key=lambda start: text.endswith(original[start - 1 :]))
        end = len(text) - (len(original) - starts[after] if after < len(starts) else 0)
        if end < starts[first]:
            after, end = len(starts), len(text)
        try:
            changed = self.compile(first, text[starts[first] : end])
        except SyntaxError:  # It may now belong to the statement above it.
            first = max(first - 1, 0)
            changed = self.compile(first, text[starts[first] : end])
        codes = [*self.codes[:first], changed, *self.codes[after:]]

        def run() -> None:
            names = sys._getframe(1).f_globals
            for code in codes:
                exec(code, names)

        return CALL.replace(co_consts=tuple(run if it is ... else it for it in CALL.co_consts))
