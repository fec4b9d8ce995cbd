"""Notes what a program needed and the sandbox lacks. The other side is the engine's `MissingCapability`."""

from collections.abc import Callable
from typing import Literal, NoReturn

type CapabilityId = Literal[
    "data_file_encoding",
    "expected_results_file",
    "file_permissions",
    "file_under_windows_path",
    "module",
    "network",
    "other_programs",
    "regional_settings",
    "threads",
    "windows_date_formats",
    "windows_text_encoding",
]
# The second part names the module or the file, and is otherwise empty.
type Capability = tuple[CapabilityId, str]

# Kept apart from the exception, which the program may catch.
missing: list[Capability] = []


class NotInSandboxError(OSError):
    capability: Capability | None = None


def refusing(capability: Capability, description: str) -> Callable[..., NoReturn]:
    """The description is for the program's own traceback."""

    def refuse(*_: object, **__: object) -> NoReturn:
        missing.append(capability)
        error = NotInSandboxError(f"TestPilot's sandbox does not have {description}")
        error.capability = capability
        raise error

    return refuse
