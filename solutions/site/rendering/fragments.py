"""Render short Markdown texts that are not a page, with their formulas tested like a page's."""

from collections import Counter
from collections.abc import Mapping

from markdown import Markdown

from solutions.site.execution.session import Session
from solutions.site.formulas.check import Checker, Verdict
from solutions.site.page import parse
from solutions.site.rendering import formulas
from solutions.site.rendering.canvas import Canvas, fill

_MARKDOWN = Markdown(extensions=["tables"])


class Fragments:
    """Texts read one after another. Each of `values` is a symbol of their formulas.

    >>> fragments = Fragments({"a": 2})
    >>> fragments.html("So $a + 1 = 3$ here.")[:12], fragments.counts["steps"]
    ('<p>So <math>', 1)
    """

    def __init__(self, values: Mapping[str, object]) -> None:
        checker = Checker(values, draws=1)
        checker.bind("\n".join(f"{name} = page.{name}" for name in values), line=1)
        self._session = Session(dict(values), checker, decimals=True)
        self.counts: Counter[str] = Counter()

    def html(self, text: str) -> str:
        """A text as HTML. A false formula raises `PageError` with its line in `text`."""
        canvas = Canvas("", parse(text), counts=self.counts)
        for element in canvas.page.elements:
            verdict = self._session.step(element)
            formulas.show(canvas, element, verdict if isinstance(verdict, Verdict) else None)
        html = _MARKDOWN.reset().convert(canvas.markdown())
        return fill(html, [piece for piece, _ in canvas.pieces])
