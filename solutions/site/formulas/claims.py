"""Test the statements of one formula on every draw."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from solutions.site.formulas import definitions
from solutions.site.formulas.draws import Draw
from solutions.site.formulas.errors import FalseStepError, FormulaError
from solutions.site.formulas.evaluate import scope_of
from solutions.site.formulas.nodes import Node, node
from solutions.site.formulas.scope import Clause, Scope
from solutions.site.formulas.statements import RELATIONS, Chain, Run, Statement, split
from solutions.site.formulas.steps import Step, is_argument, require_everywhere
from solutions.site.formulas.syntax import parse


@dataclass
class Formula:
    """One formula under test. It counts its steps, and keeps those that it finds false."""

    tex: str
    line: int
    draws: Sequence[Draw]
    varying: tuple[Node, ...] = ()
    steps: int = 0
    false: list[FormulaError] = field(default_factory=list)

    @cached_property
    def scopes(self) -> list[Scope]:
        """A scope for each draw. Delete them after changing what a symbol means."""
        return [scope_of(draw) for draw in self.draws]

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
        for statement in statements:
            tree = self.parse(statement.tokens)
            if tree.kind == "brackets" and any(item.kind == "relation" for item in tree.parts[1]):
                raise FormulaError("a relation in brackets cannot be tested; take it out")

    def steps_of(self, chain: Chain) -> list[Step]:
        """The steps of a chain."""
        if not chain.relations:
            text, line = self.quote(chain.sides[0])
            raise FormulaError(f"`{text}` is part of no relation, so it cannot be tested", line)
        sides = [self.parse(side) for side in chain.sides]
        found = []
        for at, token in enumerate(chain.relations):
            left, (right, line) = self.quote(chain.sides[at])[0], self.quote(chain.sides[at + 1])
            text = f"{left} {self.quote([token])[0]} {right}"
            relation = "=" if token.text == ":=" else token.text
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
        try:
            with self.blame(step.text, step.line):
                require_everywhere(step, conditions, self.scopes)
        except FalseStepError as error:
            self.false.append(error)
        self.steps += 1

    def check(self, statements: Sequence[Statement], defining: bool) -> None:
        """Make the definitions among the statements, and then test everything else."""
        made: list[tuple[Step, Clause]] = []
        pending: list[tuple[Step, list[Node]]] = []
        for statement in statements:
            conditions, chain = self.conditions(statement), statement.chain
            steps = self.steps_of(chain)
            if chain.relations[0].text == ":=" or (defining and steps[0].relation == "="):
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
        del self.scopes
        made.append((first, clause))
        return steps[1:]
