"""Builds the Python component: python snapshot.py TOOLS OUT.

Leaves OUT/guest.wasm, and the standard library's bytecode in OUT/app/library. TOOLS keeps the pinned downloads.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent


def install_tools(tools: Path) -> Path:
    programs = tools / "venv" / ("Scripts" if os.name == "nt" else "bin")
    if not (tools / "complete").exists():
        venv.create(tools / "venv", with_pip=True, clear=True)
        pip = [str(programs / "python"), "-m", "pip", "install", "--quiet", "--require-hashes", "--no-deps"]
        pip += ["--only-binary=:all:", "--no-compile", "--disable-pip-version-check"]
        subprocess.run([*pip, "-r", str(HERE / "tools.txt")], check=True)
        guest_packages = ["--target", str(tools / "site"), "--upgrade", "--python-version", "3.14"]
        subprocess.run([*pip, *guest_packages, "-r", str(HERE / "packages.txt")], check=True)
        (tools / "complete").touch()
    return programs


def main(tools: Path, out: Path) -> None:
    programs = install_tools(tools)
    shutil.copytree(HERE / "harness", out / "app", ignore=shutil.ignore_patterns("__pycache__", ".*"))
    # componentize-py adds the packages of the active environment, so it is shown an empty one.
    (out / "empty" / "lib" / "site-packages").mkdir(parents=True)
    command = [str(programs / "componentize-py"), "--quiet", "-d", str(HERE / "wit"), "-w", "guest", "componentize"]
    command += ["-p", str(out / "app"), "-p", str(tools / "site"), "app", "-o", str(out / "guest.wasm")]
    subprocess.run(command, check=True, cwd=out, env={**os.environ, "VIRTUAL_ENV": str(out / "empty")})


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
