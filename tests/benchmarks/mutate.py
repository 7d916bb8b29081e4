"""Plant typos in the exercises' displayed formulas, and count those that fail their page's test.

    python -m tests.benchmarks.mutate [PAGE ...] [--typos N] [--seed N]

Each page's code runs once. For each typo its symbols blocks and formulas are then replayed.

A typo that survives is taken to leave its formula true only if all of these hold:

- the formula is tested or is a definition, and is not marked false or given;
- the side with the typo has a symbol that is drawn at random, or no symbol at all;
- on three times as many draws, that side still has the value it had, or else it stands between
  equalities or proportions that all still hold.

So a typo in an inequality counts as missed even when the inequality survives it, as does one that
the fixed numbers of an example hide. A binding that is random but too special, such as a symmetric
matrix for a general one, can still fool the rule: read the excused typos, and see the raw score.
"""

import argparse
import os
import random
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from solutions.site import page
from solutions.site.elements import Maths, PageError, Symbols
from solutions.site.execution.isolation import isolated
from solutions.site.execution.session import Session
from solutions.site.formulas.check import DRAWS, Checker, FormulaError
from solutions.site.formulas.nodes import names
from solutions.site.formulas.statements import read
from solutions.site.formulas.syntax import parse
from tests.benchmarks.typos import typos

DOCS = Path(__file__).parents[2] / "docs"
TARGET = 0.9
KEPT = ("checked", "false", "definition")
EQUALITIES = {"=", r"\propto"}


@dataclass
class Record:
    """A symbols block or a formula, with the page's names as they were when it was reached."""

    element: object
    namespace: dict
    verdict: object

    @property
    def binds(self):
        """Whether what follows can depend on it."""
        if isinstance(self.element, Symbols):
            return True
        text = getattr(self.element, "tex", "")
        return bool(re.match("define|given", self.element.marker) or re.search(":=|coloneqq", text))


@dataclass
class Score:
    """What became of the typos on one page, and the verdicts on its displays."""

    path: Path
    caught: int = 0
    missed: list = field(default_factory=list)
    excused: list = field(default_factory=list)
    displays: Counter = field(default_factory=Counter)
    error: str = ""


class Replay:
    """A fresh checker that has been through some records."""

    def __init__(self, records, draws=DRAWS):
        self.namespace = {}
        self.checker = Checker(self.namespace, draws)
        self.session = Session(self.namespace, self.checker, decimals=True)
        self.ok = self.passes(record for record in records if record.binds)

    def passes(self, records):
        try:
            for record in records:
                self.namespace.clear()
                self.namespace.update(record.namespace)
                self.session.step(record.element)
        except PageError:
            return False
        return True


def record(text):
    """Run a page once, and keep what the checker was given."""
    namespace = {"__name__": "__main__"}
    session = Session(namespace, Checker(namespace), decimals=True)
    records = []
    for element in page.parse(text).elements:
        verdict = session.step(element)
        is_display = isinstance(element, Maths) and element.display
        if isinstance(element, Symbols) or is_display or getattr(verdict, "kind", "") in KEPT:
            records.append(Record(element, dict(namespace), verdict))
    return records


def score(path, limit, seed):
    """Plant up to `limit` typos, chosen at random from all the places on a page."""
    result = Score(path)
    with isolated():
        try:
            records = record(page.read(path))
        except PageError as error:
            return replace(result, error=f"{path}:{error.line}: {error}")
        shown = [at for at, r in enumerate(records) if getattr(r.element, "display", False)]
        result.displays.update(records[at].verdict.kind for at in shown)
        places = [(at, typo) for at in shown for typo in typos(records[at].element.tex, seed + at)]
        chosen = random.Random(seed).sample(places, min(limit, len(places)))
        replay, reached = Replay([]), 0
        for at, typo in sorted(chosen, key=lambda place: (place[0], place[1].start)):
            replay.passes(r for r in records[reached:at] if r.binds)
            original = records[at]
            if at != reached and not survives(original, records, at, replay):  # the control
                return replace(result, error=f"{path}:{original.element.line}: cannot be replayed")
            reached = at
            element = replace(original.element, tex=typo.apply(original.element.tex))
            mutant = replace(original, element=element)
            if not survives(mutant, records, at, replay):
                result.caught += 1
            else:
                harmless = leaves_true(records[: at + 1], mutant, typo)
                (result.excused if harmless else result.missed).append(
                    describe(path, original, typo)
                )
    return result


def survives(formula, records, at, replay):
    """Whether the page passes with this formula as record `at`; `replay` has come that far."""
    if not formula.binds:
        return replay.passes([formula])
    return Replay(records[:at]).passes([formula, *records[at + 1 :]])


def leaves_true(records, mutant, typo):
    """The rule in this module's docstring; the last record is the formula without its typo."""
    original = records[-1]
    tex, marker = original.element.tex, original.element.marker
    if original.verdict.kind not in ("checked", "definition") or marker.startswith("given"):
        return False
    for chain in (statement.chain for statement in read(tex)):
        for at, side in enumerate(chain.sides):
            start, end = side[0].start, side[-1].end
            if not start <= typo.start < end:
                continue
            replay = Replay(records, 3 * DRAWS)
            used = names(parse(side))
            if not replay.ok or (used and not is_random(used, replay.checker.draws)):
                return False
            relations = {token.text for token in chain.relations[max(at - 1, 0) : at + 1]}
            if relations <= EQUALITIES and not (original.binds and at < 2):
                return replay.passes([mutant])
            changed = mutant.element.tex[start : end + len(mutant.element.tex) - len(tex)]
            same = re.sub(r"&|\\\\(?=\s*&)", " ", f"{tex[start:end]} = {changed}")
            try:
                return replay.checker.check(same, display=True, marker="", line=1).steps > 0
            except FormulaError:
                return False
    return False


def is_random(used, draws, seen=frozenset()):
    """Whether any of these symbols differs between draws, or is built from one that does."""
    first, *others = draws
    stems = {name.lower() for name in used}
    for name in {*first.bound, *first.defined} - seen - {"__builtins__"}:
        if not {name.lower(), name.rpartition("_")[0].lower()} & stems:
            continue
        value = first.bound.get(name)
        if name in first.defined:
            inputs = names(tuple(clause.body for clause in first.defined[name]))
        elif callable(value):
            inputs = getattr(getattr(value, "__code__", None), "co_names", ())
        elif any(repr(other.bound[name]) != repr(value) for other in others):
            return True
        else:
            continue
        seen |= {name}
        if is_random(inputs, draws, seen):
            return True
    return False


def describe(path, original, typo):
    tex, line = original.element.tex, original.element.line
    before, after = tex[max(typo.start - 30, 0) : typo.start], tex[typo.end : typo.end + 20]
    context = " ".join(f"{before}«{tex[typo.start : typo.end]}→{typo.text}»{after}".split())
    line += tex.count("\n", 0, typo.start)
    return f"{path}:{line}: {typo.kind} ({original.verdict.kind}): {context}"


def share(part, whole):
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "0 of 0"


def report(scores):
    """Print the survivors and the scores; return whether the target is met."""
    for title, kind in (("Left the formula true", "excused"), ("Missed", "missed")):
        print(f"{title}:", *(line for s in scores for line in getattr(s, kind)), "", sep="\n")
    for s in scores:
        print(s.error or f"{s.path}: caught {share(s.caught, s.caught + len(s.missed))}")
    caught = sum(s.caught for s in scores)
    counted = caught + sum(len(s.missed) for s in scores)
    displays = sum((s.displays for s in scores), Counter())
    print(f"\nCaught, apart from typos that leave the formula true: {share(caught, counted)}")
    print(f"Caught, of all typos: {share(caught, counted + sum(len(s.excused) for s in scores))}")
    print(f"Displays marked unchecked: {share(displays['unchecked'], displays.total())}")
    print("Displays:", ", ".join(f"{count} {kind}" for kind, count in displays.most_common()))
    return caught >= TARGET * counted and not any(s.error for s in scores)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pages", nargs="*", type=Path, help="every exercise by default")
    parser.add_argument("--typos", type=int, default=100, help="the most to plant on a page")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    pages = options.pages or [
        Path(os.path.relpath(path))
        for path in sorted(DOCS.rglob("*.md"))
        if page.is_exercise(path.relative_to(DOCS).as_posix())
    ]
    if absent := [str(path) for path in pages if not path.is_file()]:
        parser.error(f"no such page: {', '.join(absent)}")
    if options.typos < 1:
        parser.error("--typos must be at least 1")
    with ProcessPoolExecutor(min(2, len(pages))) as pool:
        scores = list(pool.map(partial(score, limit=options.typos, seed=options.seed), pages))
    sys.exit(0 if report(scores) else 1)


if __name__ == "__main__":
    main()
