"""What works on Windows or in a locale. Each use is noted, so that a failure after it blames nothing."""

import codecs
import functools
import locale
import re
import time
from typing import Any

from .capabilities import missing

_strftime, _setlocale = time.strftime, locale.setlocale


def code_page(name: str) -> codecs.CodecInfo | None:
    if name not in ("ansi", "mbcs", "dbcs", "oem"):
        return None
    western = codecs.lookup("cp1252")
    reader, writer = map(noting_code_page, (western.incrementaldecoder, western.incrementalencoder))
    encode, decode = map(noting_code_page, (western.encode, western.decode))
    return codecs.CodecInfo(encode, decode, incrementalencoder=writer, incrementaldecoder=reader, name=name)


def noting_code_page(function: Any) -> Any:
    def noted(*arguments: object, **options: object) -> object:
        missing.append(("windows_text_encoding", ""))
        return function(*arguments, **options)

    return noted


@functools.wraps(_strftime)
def strftime(form: str, /, *moment: Any) -> str:
    """Windows writes `%#d` for a day with no leading zero, where other systems write `%-d`."""
    form = re.sub(r"%%|%#([dHIjmMSUwWyY])", lambda found: f"%-{found[1]}" if found[1] else "%%", form)
    if "%#" in form.replace("%%", ""):
        missing.append(("windows_date_formats", ""))
    return _strftime(form, *moment)


def setlocale(category: int, name: Any = None) -> str:
    if name not in (None, "C", "POSIX"):
        missing.append(("regional_settings", ""))
    return _setlocale(category)


def install() -> None:
    codecs.register(code_page)
    time.strftime = strftime
    locale.setlocale = setlocale  # type: ignore[assignment]
