"""Add to the site what cached pages must not depend on: its address, the wheel and the runtime."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from solutions.site.downloads import notebooks, runtime, wheel

MISSING = (
    "Python for the browser is not here, so each coding task points to its notebook "
    "(`make runtime` or `worked-ml fetch` gets it, and needs npm)"
)


def contents(
    generated: Mapping[str, str], site_url: str, runtime_files: Sequence[Path]
) -> dict[str, bytes | Path]:
    """Every file to add to the site, by its path there, given those that the pages generated."""
    found: dict[str, bytes | Path] = {}
    for path, text in generated.items():
        is_draft = path.endswith(".ipynb")
        found[path] = (notebooks.finish(text, site_url, wheel.PATH) if is_draft else text).encode()
    found[wheel.PATH] = package = wheel.build()
    if runtime_files:
        hosted = {f"runtime/{runtime.NAME}/{file.name}": file for file in runtime_files}
        sizes = {path: file.stat().st_size for path, file in hosted.items()}
        found |= hosted
        found["runtime/files.json"] = json.dumps(sizes | {wheel.PATH: len(package)}).encode()
    return found


def choose(html: str, has_runtime: bool) -> str:
    """Keep the version of each editor that suits this build.

    >>> choose("<if-runtime>Run</if-runtime><no-runtime>Download</no-runtime>", False)
    'Download'
    """
    pattern = "<if-runtime>(.*?)</if-runtime><no-runtime>(.*?)</no-runtime>"
    return re.sub(pattern, r"\1" if has_runtime else r"\2", html, flags=re.S)
