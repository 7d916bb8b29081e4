"""Fetching the runtime, with stand-ins for npm and pip, and building with and without it."""

import hashlib
import io
import json
import subprocess
import tarfile

import pytest

from solutions.site.downloads import runtime, wheel


@pytest.fixture
def registry(monkeypatch):
    """What npm and pip would download, by file name. Each request uses its entry up."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name in (*runtime.PYODIDE_FILES, "console.html"):
            archive.addfile(tarfile.TarInfo(f"package/{name}"))
    offered = {runtime.ARCHIVE: buffer.getvalue(), runtime.WHEEL: b"numpy"}

    def run(command, cwd, **options):
        name = runtime.ARCHIVE if command[0] == "npm" else runtime.WHEEL
        if name not in offered:
            return subprocess.CompletedProcess(command, 1, b"", b"notice\nERROR: offline\nmore")
        (cwd / name).write_bytes(offered.pop(name))
        return subprocess.CompletedProcess(command, 0)

    checksums = {name: hashlib.sha256(data).hexdigest() for name, data in offered.items()}
    monkeypatch.setattr(runtime, "SHA256", checksums)
    monkeypatch.setattr(runtime.shutil, "which", lambda name: name)
    monkeypatch.setattr(runtime.subprocess, "run", run)
    return offered


def test_an_incomplete_runtime_is_fetched_again_and_a_complete_one_is_not(tmp_path, registry):
    runtime.folder(tmp_path).mkdir(parents=True)
    (runtime.folder(tmp_path) / runtime.WHEEL).write_bytes(b"old")
    assert not runtime.files(tmp_path)
    runtime.fetch(tmp_path)
    runtime.fetch(tmp_path)  # a second download would fail
    assert sorted(runtime.folder(tmp_path).iterdir()) == sorted(runtime.files(tmp_path))
    assert runtime.files(tmp_path)[-1].read_bytes() == b"numpy"


@pytest.mark.parametrize(("content", "cause"), [(None, r"\(ERROR: offline\)$"), (b"?", "checksum")])
def test_a_failed_fetch_gives_its_cause_and_leaves_nothing(tmp_path, registry, content, cause):
    del registry[runtime.WHEEL]
    registry |= {runtime.WHEEL: content} if content else {}
    with pytest.raises(runtime.FetchError, match=cause):
        runtime.fetch(tmp_path)
    assert not list(runtime.folder(tmp_path).parent.iterdir())


def test_without_npm_the_cause_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(runtime.FetchError, match="npm is not installed"):
        runtime.fetch(tmp_path)


TASK = """\
from solutions.practice.task import Task
TASK = Task("f(x)", "Double x.", "Doc.", "return 2 * x", None, None, {})
"""


@pytest.mark.slow
def test_cached_pages_follow_the_runtime_and_the_address(tiny, registry):
    tiny.write("solutions/practice/tasks/__init__.py", "")
    tiny.write("solutions/practice/tasks/double.py", TASK)
    tiny.write("docs/exercises/a/b.md", "# B\n\n## Code it\n\n<!-- task: double -->\n")
    site = tiny.folder / "site"
    assert tiny.build().count("Python for the browser") == 1
    page = tiny.html("exercises/a/b")
    assert 'b-worksheet.ipynb" download>worksheet notebook' in page
    assert "data-run" not in page
    assert not (site / "runtime").exists()

    runtime.fetch(tiny.folder)
    with (tiny.folder / "mkdocs.yml").open("a") as config:
        config.write("site_url: https://example.org/ml/\n")
    log = tiny.build()
    assert "Ran " not in log
    assert "Python for the browser" not in log
    assert "data-run" in tiny.html("exercises/a/b")
    notebook = (site / "downloads/b-worksheet.ipynb").read_text(encoding="utf-8")
    assert f"https://example.org/ml/{wheel.PATH}" in notebook
    sizes = json.loads((site / "runtime/files.json").read_text())
    assert sizes == {path: (site / path).stat().st_size for path in sizes}
    assert wheel.PATH in sizes

    tiny.write("solutions/practice/tasks/double.py", TASK.replace("Double", "Treble"))
    tiny.build()
    assert "Treble x." in tiny.html("exercises/a/b")
    assert "Treble x." in (site / "downloads/b-solution.ipynb").read_text(encoding="utf-8")
