"""Fetch Python for the browser: the pinned Pyodide with npm, and NumPy's wheel with pip."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

PYODIDE, NUMPY, PYTHON, PLATFORM = "314.0.8", "2.6.0", "314", "pyemscripten_2026_0_wasm32"
NAME = f"pyodide-{PYODIDE}-numpy-{NUMPY}"
ARCHIVE = f"pyodide-{PYODIDE}.tgz"
WHEEL = f"numpy-{NUMPY}-cp{PYTHON}-cp{PYTHON}-{PLATFORM}.whl"
SHA256 = {
    ARCHIVE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    WHEEL: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
TIME_LIMIT = 300  # seconds for one download


class FetchError(Exception):
    """Why the runtime could not be fetched, in one line."""


def folder(project: Path) -> Path:
    """Where the runtime is kept, given the folder of mkdocs.yml."""
    return project / ".cache" / "runtime" / NAME


def files(project: Path) -> list[Path]:
    """The files of the runtime, or none unless all of them are there."""
    paths = [folder(project) / name for name in (*PYODIDE_FILES, WHEEL)]
    return paths if all(path.is_file() for path in paths) else []


def fetch(project: Path) -> None:
    """Fetch the runtime unless it is there. Its folder appears whole or not at all."""
    if files(project):
        return
    if not (npm := shutil.which("npm")):
        raise FetchError("npm is not installed")
    target = folder(project)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            ready = _assemble(npm, Path(scratch))
            if not files(project):  # another build may have finished first
                shutil.rmtree(target, ignore_errors=True)
                ready.rename(target)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise FetchError(str(error)) from None


def _assemble(npm: str, scratch: Path) -> Path:
    pack = f"pack pyodide@{PYODIDE} --ignore-scripts --fetch-retries=0"
    _download([npm, *pack.split()], scratch / ARCHIVE)
    pip = (
        f"-m pip download numpy=={NUMPY} --no-deps --only-binary=:all: --retries=1 "
        f"--python-version={PYTHON} --platform={PLATFORM} --disable-pip-version-check"
    )
    _download([sys.executable, *pip.split()], scratch / WHEEL)
    ready = scratch / NAME
    ready.mkdir()
    (scratch / WHEEL).rename(ready / WHEEL)
    with tarfile.open(scratch / ARCHIVE) as archive:
        for name in PYODIDE_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member
            (ready / name).write_bytes(member.read())
    return ready


def _download(command: list[str], file: Path) -> None:
    done = subprocess.run(command, cwd=file.parent, capture_output=True, timeout=TIME_LIMIT)
    if done.returncode:
        errors = done.stderr.decode(errors="replace").splitlines()
        cause = next((line for line in errors if "error" in line.lower()), "no reason given")
        raise FetchError(f"{file.name} could not be downloaded ({cause.strip()})")
    if hashlib.sha256(file.read_bytes()).hexdigest() != SHA256[file.name]:
        raise FetchError(f"{file.name} does not have the pinned checksum")
