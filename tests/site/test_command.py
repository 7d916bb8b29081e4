"""`worked-ml build DIR` replaces its own files and nobody else's."""

from pathlib import Path

import pytest

from solutions.site import command
from solutions.site.downloads import runtime


@pytest.fixture
def build(monkeypatch):
    """Run the command with a stand-in for MkDocs that writes the given pages, then calls `then`."""

    def offline(project):
        raise runtime.FetchError("offline")

    def run(folder, pages=("index.html", "a/b/index.html"), then=lambda: None):
        def mkdocs(*arguments):
            for page in pages:
                write(Path(arguments[-1], page), "built")
            then()

        monkeypatch.setattr(command, "_mkdocs", mkdocs)
        command.main(["build", str(folder)])

    monkeypatch.setattr(runtime, "fetch", offline)
    return run


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_an_earlier_build_is_replaced_and_hidden_files_are_kept(build, tmp_path):
    write(tmp_path / ".git/HEAD", "mine")
    build(tmp_path)
    build(tmp_path, ["new.html"])
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"new.html"}
    assert (tmp_path / ".git/HEAD").read_text() == "mine"


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize("name", ["notes.txt", "index.html", "a/b/notes.txt", "a/.hidden"])
def test_a_folder_with_an_added_or_edited_file_is_left_alone(build, tmp_path, earlier, name):
    if earlier:
        build(tmp_path)
    write(tmp_path / name, "mine")
    before = snapshot(tmp_path)
    with pytest.raises(SystemExit, match=f"{name} is not as an earlier build left it"):
        build(tmp_path, then=pytest.fail)
    assert snapshot(tmp_path) == before


def test_a_file_added_during_the_build_is_kept(build, tmp_path):
    with pytest.raises(SystemExit, match="not as an earlier build"):
        build(tmp_path, then=lambda: write(tmp_path / "index.html", "mine"))
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_link_is_not_followed(build, tmp_path):
    build(tmp_path / "site")
    (tmp_path / "site/a").rename(tmp_path / "moved")
    (tmp_path / "site/a").symlink_to(tmp_path / "moved")
    with pytest.raises(SystemExit, match="not as an earlier build"):
        build(tmp_path / "site")
    assert (tmp_path / "moved/b/index.html").exists()


def test_a_failed_build_leaves_the_earlier_one(build, tmp_path):
    build(tmp_path)
    before = snapshot(tmp_path)
    with pytest.raises(ZeroDivisionError):
        build(tmp_path, ["half.html"], then=lambda: 1 / 0)
    assert snapshot(tmp_path) == before


def test_a_file_is_not_a_folder(build, tmp_path):
    write(tmp_path / "site", "mine")
    with pytest.raises(SystemExit, match="is not a folder"):
        build(tmp_path / "site")


def test_only_fetch_insists_on_the_runtime(build, tmp_path, capsys):
    build(tmp_path)
    assert "not fetched: offline" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="1"):
        command.main(["fetch"])


def test_a_checkout_uses_its_own_settings():
    assert command._config() == Path(__file__).parents[2].resolve() / "mkdocs.yml"
