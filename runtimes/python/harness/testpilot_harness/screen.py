"""What a person would have seen, in parts: printed text, prompts, and what was typed."""

from testpilot_support.console import Console

from . import host

MAX_CHARS = 20_000


class Reader:
    """Each `take` gives what is new since the last. It stops at a prompt that nobody answered."""

    def __init__(self, console: Console) -> None:
        self.console, self.offset, self.prompts = console, console.written.tell(), len(console.prompts)
        self.room, self.is_waiting = MAX_CHARS, False

    @classmethod
    def from_the_start(cls, console: Console) -> Reader:
        reader = cls(console)
        reader.offset = reader.prompts = 0
        return reader

    def take(self) -> list[host.Json]:
        console, parts = self.console, list[host.Json]()
        for end, prompt, typed in console.prompts[self.prompts :]:
            self.add_printed(parts, end)
            self.add(parts, "prompt", prompt)
            self.add(parts, "typed", typed)
        self.prompts = len(console.prompts)
        if not console.first_unanswered:
            self.add_printed(parts, console.written.tell())
        elif not self.is_waiting:
            self.is_waiting = True
            self.add_printed(parts, console.first_unanswered[0])
            self.add(parts, "prompt", console.first_unanswered[1])
        return parts

    def add_printed(self, parts: list[host.Json], end: int) -> None:
        if end > self.offset:
            with self.console.written.getbuffer() as written:
                new = bytes(written[self.offset : min(end, self.offset + 4 * MAX_CHARS)])
            self.add(parts, "printed", new.decode(self.console.encoding, "replace"))
            self.offset = end

    def add(self, parts: list[host.Json], kind: str, text: str) -> None:
        if text and self.room > 0:
            parts.append({"kind": kind, "text": text if len(text) < self.room else text[: self.room] + "…"})
            self.room -= len(text)
