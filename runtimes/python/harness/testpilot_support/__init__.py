"""What a rendered test file needs. Plain Python, so that it runs the same outside the sandbox."""

from .console import printed_by, run_driver, run_script, shown_by, tidy
from .doctests import run_doctest
from .loader import load_program
from .prompts import wrong_prompt

__all__ = ["load_program", "printed_by", "run_doctest", "run_driver", "run_script", "shown_by", "tidy", "wrong_prompt"]
