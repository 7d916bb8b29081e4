"""Check the formulas of one page, in order: what each marker asks for, and the verdict."""

import dis
import re
import textwrap
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from solutions.site.formulas.claims import Formula
from solutions.site.formulas.compare import is_rounded, require, require_digits
from solutions.site.formulas.definitions import can_be_given, give
from solutions.site.formulas.draws import Draw
from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.statements import Chain, Run, Statement, is_numeric, read
from solutions.site.formulas.steps import variables
from solutions.site.formulas.values import Value, from_python, is_column

__all__ = ["Checker", "FormulaError", "Verdict"]

DRAWS = 4
_BLOCK = "<symbols>"
_MARKER = re.compile(
    r"unchecked\s*:\s*(?P<reason>\S.*)|=\s*(?P<python>\S.*)"
    r"|(?P<word>define|false|check|given|)[\s,;]*(?:vary\s*:\s*(?P<vary>\w[\w\s,]*))?",
    re.DOTALL,
)


@dataclass(frozen=True)
class Verdict:
    """What became of a formula, and how many of its relations were really tested."""

    kind: Literal["checked", "false", "definition", "unchecked", "plain"]
    steps: int = 0
    reason: str = ""


class Checker:
    r"""The symbols of one page, on several seeded draws.

    >>> checker = Checker({})
    >>> checker.bind("X = normal(5, 3); w = normal(3)", line=1)
    >>> checker.check(r"\lVert Xw \rVert^2 = w^\top X^\top X w", display=True, marker="", line=2)
    Verdict(kind='checked', steps=1, reason='')
    """

    def __init__(self, namespace: Mapping[str, object], draws: int = DRAWS) -> None:
        if draws < 1:
            raise ValueError(f"draws must be at least 1, not {draws}")
        self.draws = [Draw(number, namespace) for number in range(draws)]

    def bind(self, source: str, line: int) -> None:
        """Run a symbols block, whose first line is `line` of the page, once for each draw."""
        try:
            code = compile(textwrap.dedent(source), _BLOCK, "exec")
            changes = [(i.opname, i.argval) for i in dis.get_instructions(code)]
            assigned = {name for action, name in changes if action == "STORE_NAME"}
            deleted = {name for action, name in changes if action == "DELETE_NAME"}
            for draw in self.draws:
                draw.run(code, assigned, deleted)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == _BLOCK]
            within = (lines[0] if lines else getattr(error, "lineno", 1)) or 1
            message = f"the symbols block raised {type(error).__name__}: {error}"
            raise FormulaError(message, line + within - 1) from error

    def check(self, tex: str, *, display: bool, marker: str, line: int) -> Verdict:
        """Test a formula that starts on `line`; raise FormulaError unless it is as it claims."""
        asked = _MARKER.fullmatch(marker.strip())
        if asked is None:
            raise FormulaError(
                f"unknown marker <!-- {marker.strip()} -->; use define, given, check, false, "
                "`vary: symbols`, `= python` or `unchecked: reason`",
                line,
            )
        if asked["reason"]:
            return Verdict("unchecked", reason=" ".join(asked["reason"].split()))
        formula = Formula(tex, line, self.draws, variables(asked["vary"] or ""))
        with formula.blame(textwrap.shorten(tex[:200], 80), line):
            statements = read(tex)
            if asked["word"] == "given":
                return _given(formula, statements, display)
            if asked["python"]:
                _compare_with_python(formula, statements, asked["python"])
            elif marker.strip() or _is_claim(statements, display):
                formula.check(statements, defining=asked["word"] == "define")
            else:
                if display:
                    formula.require_no_claim(statements)
                return Verdict("plain")
            return _verdict(formula, asked["word"] == "false")


def _verdict(formula: Formula, meant_false: bool) -> Verdict:
    if len(formula.false) > meant_false:
        raise formula.false[meant_false]
    if meant_false and not formula.false:
        raise FormulaError("it is marked false, but holds on every draw")
    kind: Literal["false", "checked"] = "false" if meant_false else "checked"
    return Verdict(kind if formula.steps else "definition", formula.steps)


def _has_decimal(run: Run) -> bool:
    return any(re.fullmatch(r"\d+\.\d+", token.text) for token in run)


def _is_claim(statements: list[Statement], display: bool) -> bool:
    """Whether a formula without a marker is tested: any displayed relation, or a numeric answer."""
    chains = [statement.chain for statement in statements]
    if not any(chain.relations for chain in chains):
        if any(is_numeric(chain.sides[0]) and _has_decimal(chain.sides[0]) for chain in chains):
            raise FormulaError(
                "nothing tests this decimal; follow it with <!-- = python expression -->, "
                "or with <!-- given --> if the text chooses it"
            )
        return False
    if display:
        return True
    for chain in chains:
        for at, relation in enumerate(chain.relations):
            answers = [side for side in chain.sides[at : at + 2] if is_numeric(side)]
            answered = any([token.text for token in side] != ["0"] for side in answers)
            if relation.text in (r"\approx", ":=") or (relation.text == "=" and answered):
                return True
    return False


def _given(formula: Formula, statements: list[Statement], display: bool) -> Verdict:
    """Bind each `symbol = value`; in `a = b = 1/2 = 0.5` the steps between numbers are tested."""
    chains = [statement.chain for statement in statements]
    gave = False
    for chain in chains if all(chain.relations for chain in chains) else ():
        if chain.relations[0].text not in ("=", ":="):
            continue
        steps = formula.steps_of(chain)
        numeric = [at for at, side in enumerate(chain.sides) if is_numeric(side)]
        last = max(numeric[0], 1) if numeric else 1
        for step in steps[:last]:
            if step.relation == "=" and can_be_given(step.left):
                gave = True
                for scope in formula.scopes:
                    give(step.left, scope(steps[last - 1].right), scope)
                del formula.scopes
        for step in steps[last:]:
            formula.test(step)
    if formula.steps:
        return _verdict(formula, meant_false=False)
    if display and not gave:
        raise FormulaError("a display marked as given must read symbol = value")
    return Verdict("definition" if gave else "plain")


def _compare_with_python(formula: Formula, statements: list[Statement], expression: str) -> None:
    """The formula's first number must be the expression's value; later steps are tested."""
    if len(statements) != 1:
        raise FormulaError("a `=` marker belongs to one number, fraction or tuple")
    chain = statements[0].chain
    at = next((at for at, side in enumerate(chain.sides) if is_numeric(side)), len(chain.relations))
    relation = chain.relations[at - 1].text if at else "="
    if relation not in ("=", r"\approx"):
        raise FormulaError(f"a `=` marker cannot follow `{relation}`")
    written = formula.parse(chain.sides[at])
    rounded = is_rounded(written) and (relation == r"\approx" or _has_decimal(chain.sides[at]))
    for scope in formula.scopes:
        try:
            result = scope.draw.value_of(expression)
        except Exception as error:
            raise FormulaError(f"`{expression}` raised {error!r}") from error
        value = _like(from_python(result), scope(written))
        if rounded:
            require_digits(value, written, scope)
        else:
            require("=", lambda s, v=value: (s(written), s.jittered(v)), scope)  # type: ignore[misc]
        if not set(compile(expression, "", "eval").co_names) & set(scope.draw.bound):
            break
    formula.steps += 1
    if at < len(chain.relations):
        for step in formula.steps_of(Chain(chain.sides[at:], chain.relations[at:])):
            formula.test(step)


def _like(value: Value, written: Value) -> Value:
    """NumPy's vectors are neither rows nor columns, so the page may write either."""
    return value.T if is_column(value) and np.shape(written) == value.T.shape else value
