"""The state that builds up while a page is read from top to bottom."""

from typing import Any, TypeAlias

from solutions.site.elements import (
    Directive,
    Element,
    Fence,
    Maths,
    Number,
    PageError,
    Symbols,
)
from solutions.site.execution import blocks
from solutions.site.formulas.check import Checker, FormulaError, Verdict
from solutions.site.rendering import formulas
from solutions.site.rendering.outputs import Output

Outcome: TypeAlias = Output | Verdict | None


class Session:
    """Runs code and tests formulas. With `decimals`, an unmarked decimal in prose is a fault."""

    def __init__(self, namespace: dict[str, Any], checker: Checker, *, decimals: bool) -> None:
        self.namespace = namespace
        self.checker = checker
        self.decimals = decimals
        self.quoting = False

    def step(self, element: Element) -> Outcome:
        with blocks.blame(element.line):
            try:
                return self._step(element)
            except FormulaError as error:
                raise PageError(error.line, str(error)) from None

    def _step(self, element: Element) -> Outcome:
        match element:
            case Fence(language="python"):
                return blocks.execute(element, self.namespace)
            case Fence(language="pycon"):
                blocks.test(element, self.namespace)
            case Directive(name="quoted"):  # what follows was checked on the page it comes from
                self.quoting = True
            case Symbols():
                self.checker.bind(element.code, element.line + 1)
            case Maths(marker=marker) if self.quoting:
                return Verdict("false") if marker.startswith("false") else None
            case Maths(tex=tex, display=display, marker=marker):
                formulas.typeset(element)  # bad TeX is reported as such, before it is evaluated
                return self.checker.check(tex, display=display, marker=marker, line=element.line)
            case Number(text=text, marker=marker) if (marker or self.decimals) and not self.quoting:
                tex = text.replace("−", "-").replace(",", "")
                return self.checker.check(tex, display=False, marker=marker, line=element.line)
        return None
