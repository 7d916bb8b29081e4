"""Read the layout of a formula: its rows, reasons, chains of relations and conditions."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from solutions.site.formulas.tokens import Token, depths, tokenise

RELATIONS = {"=", ":=", "<", ">"} | {
    "\\" + name
    for name in (
        *("le", "ge", "ne", "approx", "propto", "in"),
        # These cannot be tested, but must be seen as claims in order to be refused.
        *("sim", "simeq", "cong", "to", "rightarrow", "longrightarrow", "mapsto", "ll", "gg"),
        *("subset", "subseteq", "notin", "lesssim", "gtrsim", "asymp", "triangleq", "doteq"),
        *("overset", "stackrel", "xrightarrow", "iff", "implies", "impliedby", "leftarrow"),
        *("succ", "succeq", "prec", "preceq", "perp", "parallel"),
    )
}
INFIX = {"+", "-", "/", r"\cdot", r"\times", r"\odot"}
_LAYOUT = re.compile(r"\\(begin|end) #(aligned|align|gathered|gather|split|equation)")
_CONDITION = re.compile(r'"(for|if|when|whenever|provided)\b')
_JOINING = re.compile(rf'{_CONDITION.pattern}|"(subject to|such that)|"(and|so|then|where|with)$')
_REASON = re.compile(r'"(\(|(as|because|by|since|using)\b)')
_NUMERIC = re.compile(
    r"[\d.]+|[-+/^(){}\[\],&]|\\(frac|sqrt|times|cdot|pm|mp|top|%|\\|(begin|end) #\w+)"
)

Run = list[Token]


@dataclass
class Chain:
    """Sides joined by relations, as in a = b ≤ c."""

    sides: list[Run]
    relations: list[Token]


@dataclass
class Statement:
    """A chain, and the conditions under which it is claimed."""

    tokens: Run
    conditions: list[Run] = field(default_factory=list)

    @cached_property
    def chain(self) -> Chain:
        """The sides and relations."""
        return Chain(*split(self.tokens, RELATIONS))


def split(tokens: Run, separators: Collection[str]) -> tuple[list[Run], list[Token]]:
    """The runs between separators that are outside all brackets, and those separators.

    >>> [len(run) for run in split(tokenise("f(a, b), c"), {","})[0]]
    [6, 1]
    """
    if {token.text for token in tokens}.isdisjoint(separators):
        return [list(tokens)], []
    runs: list[Run] = [[]]
    found = []
    for depth, token in depths(tokens):
        if depth == 0 and token.text in separators:
            runs.append([])
            found.append(token)
        else:
            runs[-1].append(token)
    return runs, found


def is_numeric(run: Run) -> bool:
    """Whether a run is made of numbers alone.

    >>> is_numeric(tokenise("(1/2, -3)")), is_numeric(tokenise("2x"))
    (True, False)
    """
    return bool(run) and all(_NUMERIC.fullmatch(token.text) for token in run)


@lru_cache(maxsize=4096)
def read(tex: str) -> list[Statement]:
    r"""The statements of a formula.

    >>> [len(s.chain.sides) for s in read(r"a = b = c, \quad d < e")]
    [3, 2]
    """
    tokens = [token for token in tokenise(tex) if not _LAYOUT.fullmatch(token.text)]
    statements: list[Statement] = []
    for row in split(tokens, {"\\\\"})[0]:
        first = len(statements)
        for position, (run, role) in enumerate(_segments(_without_reason(row))):
            if role == "condition" and (statements or split(run, {r"\dots"})[1]):
                for statement in statements[min(first, len(statements) - 1) :]:
                    statement.conditions.append(run)
            elif statements and _continues(statements[-1].tokens, run, position == 0, row):
                statements[-1].tokens += run
            else:
                first = len(statements) if statements and statements[-1].conditions else first
                statements.append(Statement(run))
    return statements


def _without_reason(row: Run) -> Run:
    """The row without its alignment marks, and without the reason for its step."""
    cells, marks = split(row, {"&"})
    kept = [token for cell in cells[:2] for token in cell]
    rest = [token for cell in cells[2:] for token in cell]
    is_reason = any(token.text[0] in '"#' for token in rest) and not cells[2]
    if rest and not is_reason:
        for at, cell in enumerate(cells[2:]):
            kept += cell if at % 2 and cells[at + 1] else [marks[at]._replace(text=","), *cell]
    lead = next((token.text for token in kept if token.text not in (r"\quad", "(")), "")
    is_indented = bool(row) and row[0].text in ("&", r"\quad")
    if is_indented and lead.startswith('"') and not _JOINING.match(lead):
        return []
    asides = {token.text for token in kept if _REASON.match(token.text)}
    return split(kept, asides)[0][0] or kept


def _segments(row: Run) -> Iterator[tuple[Run, str]]:
    """The parts of a row between commas, gaps and words; each with its role."""
    prose = {token.text for token in row if token.text[0] == '"'}
    runs, separators = split(row, {",", ";", ".", r"\quad", *prose})
    role, at = "claim", 0
    while at < len(runs):
        run, before = runs[at], separators[at - 1].text if at else ""
        if role == "condition" and before == r"\quad" and separators[at - 2].text == ",":
            role = "claim"
        if before in prose and before != '"and':
            role = "condition" if _CONDITION.match(before) else "claim"
        listed = at + 1
        while listed < len(runs) and separators[listed - 1].text == "," and runs[listed]:
            if split(runs[listed], RELATIONS)[1]:
                break
            listed += 1
        if any([t.text for t in item] == [r"\dots"] for item in runs[at + 1 : listed]):
            last = runs[listed - 1][-1]
            yield (
                [token for token in row if run and run[0].start <= token.start < last.end],
                "condition",
            )
            at = listed
            continue
        at += 1
        if run and not (before == r"\quad" and len(run) == 1 and run[0].text[0] == "#"):
            yield run, role


def _continues(previous: Run, run: Run, starts_row: bool, row: Run) -> bool:
    """Whether a run carries on the statement before it."""
    if run[0].text in RELATIONS or previous[-1].text in RELATIONS | INFIX:
        return True
    indented = row[0].text in ("&", r"\quad") and run[0].text in INFIX
    return starts_row and (indented or not split(run, RELATIONS)[1])
