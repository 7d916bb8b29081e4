"""What a page shows, and what it cannot pass on to the next."""

import pytest

from solutions.site.execution import runner
from solutions.site.execution.job import Job
from solutions.site.run import run

CAPTION = "\n<!-- alt: A line. -->\nFigure: It rises.\n"
PLOT = "from matplotlib.figure import Figure\nfigure = Figure()\nfigure.add_subplot().plot([1, 2])"


def python(code):
    return f"```python\n{code}\n```\n"


def shown(text):
    result = run(Job("page.md", text))
    assert not result.fault
    return "".join(html for html, _ in result.pieces)


def test_blocks_and_doctests_share_one_namespace():
    assert ">6</pre>" in shown(python("a = 2") + "```pycon\n>>> b = 3\n```\n" + python("a * b"))


def test_printed_text_stays_text():
    assert "&lt;b&gt;$x$" in shown(python("print('<' + 'b>$x$')"))


def test_columns_become_a_table():
    assert "<tr><td>2</td><td>0.6667</td></tr>" in shown(python("{'k': [2], 'v': [2 / 3]}"))


def test_figure_is_published_with_its_alt_text():
    result = run(Job("page.md", python(f"{PLOT}\nfigure") + CAPTION))
    [(path, drawing)] = result.files.items()
    assert drawing.startswith("<svg")
    assert any(path in html and 'alt="A line."' in html for html, _ in result.pieces)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (python(f"{PLOT}\nfigure"), "must be followed by"),
        (python("1") + CAPTION, "draws no figure"),
        (python("{'v': [float('nan')]}"), "NaN"),
        ("```pyhton\n1 / 0\n```", "unknown language"),
        ("```pycon\n1 + 1\n```", "needs an example"),
        ("```pycon\n>>> 1  # doctest: +SKIP\n2\n```", "cannot be skipped"),
        (
            python(
                "from solutions.figures import display, style\n"
                "display.Panels([style.panel('A title that is too long ' * 3)])"
            )
            + CAPTION,
            "runs off the panel",
        ),
    ],
)
def test_what_would_mislead_a_reader_is_a_fault(text, cause):
    assert cause in run(Job("page.md", text)).fault[1]


def test_pages_in_one_worker_are_isolated(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "MAX_WORKERS", 1)
    imports = "import os, random, matplotlib, numpy as np\nfrom solutions import ridge\n"
    look = (
        "print(os.getpid(), 'left' in globals(), random.random(), np.random.rand(), np.ones(1) / 3,"
        "np.geterr(), matplotlib.rcParams['font.size'], ridge.fit is None, os.getcwd())"
    )
    meddle = (
        "left = random.seed(5); np.random.seed(5); np.set_printoptions(precision=1)\n"
        "np.seterr(all='ignore'); matplotlib.rcParams['font.size'] = 30\n"
        "ridge.fit = None; os.chdir('..')"
    )
    pages = {"before.md": look, "meddle.md": meddle, "after.md": look}
    pool = runner.Runner(tmp_path)
    results = pool.run([Job(path, python(imports + code)) for path, code in pages.items()], print)
    pool.close()
    assert not any(result.fault for result in results.values())
    assert results["before.md"].pieces == results["after.md"].pieces
