"""Render a short Markdown text that is not a page, with its formulas tested like a page's."""

from collections import Counter
from collections.abc import Mapping

from markdown import Markdown

from solutions.site.execution.session import Session
from solutions.site.formulas.check import Checker, Verdict
from solutions.site.page import parse
from solutions.site.rendering import formulas
from solutions.site.rendering.canvas import Canvas, fill

_MARKDOWN = Markdown(extensions=["tables"])


def fragment(text: str, namespace: Mapping[str, object]) -> tuple[str, Counter[str]]:
    """The HTML of `text` and the counts of its checks. Its symbols blocks can read `namespace`.

    >>> fragment("So $1 + 2 = 3$.", {})[1]["steps"]
    1
    """
    canvas = Canvas("", parse(text))
    session = Session(dict(namespace), Checker(namespace, draws=1), decimals=True)
    for element in canvas.page.elements:
        verdict = session.step(element)
        formulas.show(canvas, element, verdict if isinstance(verdict, Verdict) else None)
    html = _MARKDOWN.reset().convert(canvas.markdown())
    return fill(html, [piece for piece, _ in canvas.pieces]), canvas.counts
