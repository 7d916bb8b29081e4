"""Test the statements of one formula on every draw."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

import numpy as np

from solutions.site.formulas import definitions
from solutions.site.formulas.draws import Draw
from solutions.site.formulas.errors import DomainError, FalseStepError, FormulaError
from solutions.site.formulas.evaluate import evaluate
from solutions.site.formulas.nodes import Node, node
from solutions.site.formulas.scope import Clause, Scope
from solutions.site.formulas.statements import RELATIONS, Chain, Run, Statement, split
from solutions.site.formulas.steps import Step, is_argument, over_instances, require_step, shaken
from solutions.site.formulas.syntax import parse

TRIALS = 24  # further points on which ⇔ and ⇒ are tested, when symbols are said to vary


@dataclass
class Formula:
    """One formula under test. It counts its steps, and keeps those that it finds false."""

    tex: str
    line: int
    draws: Sequence[Draw]
    varying: tuple[Node, ...] = ()
    steps: int = 0
    false: list[FormulaError] = field(default_factory=list)

    @property
    def scopes(self) -> list[Scope]:
        """A fresh scope for each draw."""
        return [Scope(draw, evaluate) for draw in self.draws]

    def quote(self, run: Run) -> tuple[str, int]:
        """The source of a run of tokens, and its line."""
        start, end = (run[0].start, run[-1].end) if run else (0, len(self.tex))
        return " ".join(self.tex[start:end].split()), self.line + self.tex.count("\n", 0, start)

    @contextmanager
    def blame(self, text: str, line: int) -> Iterator[None]:
        """Give every failure inside the text and line of the step that it belongs to."""
        try:
            with np.errstate(all="raise"):
                yield
        except FormulaError as error:
            if error.line:
                raise
            verdict = " is false" if isinstance(error, FalseStepError) else ""
            raise type(error)(f"`{text}`{verdict}: {error}", line) from None
        except RecursionError:
            raise FormulaError(f"`{text}`: a definition depends on itself", line) from None
        except (ArithmeticError, ValueError, TypeError, LookupError, AttributeError) as error:
            raise FormulaError(f"`{text}` cannot be evaluated: {error}", line) from error

    def parse(self, run: Run) -> Node:
        """The tree of one side."""
        with self.blame(*self.quote(run)):
            return parse(run)

    def require_no_claim(self, statements: Sequence[Statement]) -> None:
        """A display without a relation must be readable, so that none can be hiding in it."""
        for chain in (chain for statement in statements for chain in statement.chains):
            tree = self.parse(chain.sides[0])
            if tree.kind == "brackets" and any(item.kind == "relation" for item in tree.parts[1]):
                raise FormulaError("a relation in brackets cannot be tested; take it out")

    def steps_of(self, chain: Chain, constraints: tuple[Node, ...] = ()) -> list[Step]:
        """The steps of a chain. An update w ← … is a claim about `w_next`."""
        if not chain.relations:
            text, line = self.quote(chain.sides[0])
            raise FormulaError(f"`{text}` is part of no relation, so it cannot be tested", line)
        sides = [self.parse(side) for side in chain.sides]
        if constraints:
            if sides[-1].kind != "optimum":
                raise FormulaError("`subject to` must follow a minimum or a maximum")
            name, below, body = sides[-1].parts
            sides[-1] = node("optimum", name, below + constraints, body)
        relations = [token.text for token in chain.relations]
        if relations[0] == r"\leftarrow" and sides[0].kind == "symbol":
            sides[0] = node("symbol", sides[0].parts[0] + "_next", *sides[0].parts[1:])
            relations[0] = "="
        found = []
        for at, token in enumerate(chain.relations):
            left, (right, line) = self.quote(chain.sides[at])[0], self.quote(chain.sides[at + 1])
            text = f"{left} {self.quote([token])[0]} {right}"
            relation = "=" if relations[at] == ":=" else relations[at]
            found.append(
                Step(sides[at], relation, sides[at + 1], (*sides,), self.varying, text, line)
            )
        return found

    def conditions(self, statement: Statement) -> list[Node]:
        """The relations under which a statement is claimed; `i = 1, …, n` is i ∈ {1, …, n}."""
        found = []
        for run in statement.conditions:
            sides, relations = split(run, RELATIONS)
            if relations and r"\dots" in (token.text for token in split(run, {r"\dots"})[1]):
                if run[-1].text != r"\dots":
                    _, items, count = self.parse(sides[-1]).parts
                    span = node("brackets", "{}", items, count)
                    found.append(node("relation", (self.parse(sides[0]), span), r"\in"))
            elif relations:
                found.append(self.parse(run))
        return found

    def test(self, step: Step, conditions: Sequence[Node] = ()) -> None:
        """Test one step on every draw."""
        trees = (step.left, step.right)
        try:
            with self.blame(step.text, step.line):
                test = partial(require_step, step)
                over_instances(test, trees, (*step.chain, *conditions), conditions, self.scopes)
        except FalseStepError as error:
            self.false.append(error)
        self.steps += 1

    def check(self, statements: Sequence[Statement], defining: bool) -> None:
        """Make the definitions among the statements, and then test everything else."""
        made: list[tuple[Step, Clause]] = []
        pending: list[tuple[Step, list[Node]]] = []
        for statement in statements:
            conditions, chains = self.conditions(statement), statement.chains
            if len(chains) > 1:
                continue
            steps = self.steps_of(chains[0], tuple(map(self.parse, statement.constraints)))
            if chains[0].relations[0].text == ":=" or (defining and steps[0].relation == "="):
                with self.blame(steps[0].text, steps[0].line):
                    steps = self._define(steps, conditions, made)
            pending += [(step, conditions) for step in steps]
        if defining and not (made or self.steps):
            raise FormulaError("it is marked as a definition, but defines nothing", self.line)
        for step, clause in made:
            with self.blame(step.text, step.line):
                definitions.require_known(clause, self.scopes[0])
        for step, conditions in pending:
            self.test(step, conditions)
        for statement in statements:
            if len(statement.chains) > 1:
                self._check_logic(statement)

    def _define(
        self, steps: list[Step], conditions: list[Node], made: list[tuple[Step, Clause]]
    ) -> list[Step]:
        """Bind the first side of a chain, and return the steps that remain to be tested."""
        first, scope = steps[0], self.scopes[0]
        body = first.right
        if is_argument(body, scope):
            body = next((side for side in first.chain[2:] if not is_argument(side, scope)), body)
        name, clause = definitions.clause_for(first.left, body, scope)
        if definitions.is_bound(name, clause, scope):
            self.test(first, conditions)
            if clause.keys or is_argument(body, scope) or self.false:
                return steps[1:]
        for scope in self.scopes:
            definitions.define(*definitions.clause_for(first.left, body, scope), scope)
        made.append((first, clause))
        return steps[1:]

    def _check_logic(self, statement: Statement) -> None:
        """Chains joined by ⇔ must be true together, and after ⇒ a true one needs a true one."""
        chains = [self.steps_of(chain) for chain in statement.chains]
        conditions = self.conditions(statement)
        arrows = statement.links[1 - len(chains) :]
        for (before, after), arrow in zip(pairwise(chains), arrows, strict=True):
            trees = (*before[0].chain, *after[0].chain)
            text = f"{before[-1].text} {arrow.text} {after[0].text}"
            seen: list[bool] = []
            test = partial(self._follows, before, after, arrow.text == r"\iff", seen)
            try:
                with self.blame(text, after[0].line):
                    over_instances(test, trees, trees, conditions, self.scopes)
                    if not any(seen):
                        raise FormulaError(
                            "its first relation holds on no draw, so nothing was tested; "
                            "bind the symbols to values that satisfy it"
                        )
            except FalseStepError as error:
                self.false.append(error)
            self.steps += 1

    def _follows(
        self, before: list[Step], after: list[Step], both_ways: bool, seen: list[bool], scope: Scope
    ) -> None:
        trials = range(TRIALS if self.varying else 0)
        for at, inner in enumerate([scope, *(shaken(self.varying, scope, t, 2) for t in trials)]):
            with suppress(*((DomainError, ArithmeticError) if at else ())):
                first, second = _failure(before, inner), _failure(after, inner)
                seen.append(first is None)
                if (second and not first) or (both_ways and first and not second):
                    raise FalseStepError(f"only one of them holds; in the other, {first or second}")


def _failure(steps: list[Step], scope: Scope) -> FalseStepError | None:
    try:
        for step in steps:
            require_step(step, scope)
    except FalseStepError as error:
        return error
    return None
