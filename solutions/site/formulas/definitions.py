"""Bind the left side of a definition, or of a value that the text gives."""

from collections.abc import Sequence

import numpy as np

from solutions.site.formulas.calls import density
from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.indices import free_indices
from solutions.site.formulas.nodes import (
    Node,
    base_of_square,
    names,
    node,
    plain_name,
    spelling,
    walk,
)
from solutions.site.formulas.scope import Clause, Definition, Scope
from solutions.site.formulas.symbols import STANDARD, unknown
from solutions.site.formulas.values import Unsized, Value, solid, to_python


def clause_for(left: Node, body: Node, scope: Scope) -> tuple[str, Clause]:
    """The name that `left := body` defines, and its clause."""
    if root := base_of_square(left):
        left, body = root, node("root", body)
    arguments: Sequence[Node] = ()
    if left.kind == "apply" and not (left.parts[1] or left.parts[3]):
        head, _, brackets, _ = left.parts
        left, arguments = head, brackets.parts[1]
        named, values = density(head, brackets)
        is_own = any(head.parts[1:]) or callable(scope.draw.bound.get(head.parts[0]))
        is_plain = brackets.parts[2] == len(arguments) and all(map(plain_name, arguments))
        if named and (scope.has(named) or not (is_own and is_plain)):
            left, arguments = node("symbol", named, *head.parts[1:]), values
    if left.kind != "symbol" or any(argument.kind != "symbol" for argument in arguments):
        raise FormulaError("only a symbol, an indexed symbol or a function can be defined")
    parameters = tuple(map(spelling, arguments))
    name, upper, lower = left.parts
    if upper and upper[0].kind == "number":
        name, upper = name + plain_name(upper[0]), ()
    is_label = all(
        plain_name(key) and not (scope.is_free(plain_name(key)) and names(key) & names(body))
        for key in lower
    )
    if not upper and is_label:
        return spelling(node("symbol", name, (), lower)), Clause((), parameters, body)
    keys = tuple(_key(key, scope) for key in (*upper, *lower))
    return name + ("_sup" if upper else "_sub"), Clause(keys, parameters, body)


def is_bound(name: str, clause: Clause, scope: Scope) -> bool:
    """Whether Python binds the name, so that its definition is a claim to be tested.

    A vector w does not bind the iterates w^{(k)} or w_{k+1}, nor a number σ the function σ(z).
    """
    bound, defined = scope.draw.bound, scope.draw.defined
    stem = name.removesuffix("_sub").removesuffix("_sup")
    if clause.parameters and not callable(bound.get(name, bound.get(stem))):
        return False
    if name in defined or name in bound:
        return name not in defined
    is_sequence = name.endswith("_sup") or any(letter and shift for letter, shift in clause.keys)
    is_vector = isinstance(bound.get(stem), float) or getattr(bound.get(stem), "ndim", 0) == 1
    return stem in bound and stem not in defined and not (is_sequence and is_vector)


def define(name: str, clause: Clause, scope: Scope) -> None:
    """Add a clause. It replaces an earlier one, unless they are for different fixed indices."""

    def fixed(other: Clause) -> list[int | None]:
        return [None if letter else value for letter, value in other.keys]

    earlier = scope.draw.defined.get(name, ())
    kept = [old for old in earlier if len(old.keys) == len(clause.keys)]
    clauses = [clause, *(old for old in kept if fixed(old) != fixed(clause))]
    scope.draw.defined[name] = Definition(sorted(clauses, key=lambda c: fixed(c).count(None)))


def require_known(clause: Clause, scope: Scope) -> None:
    """Raise unless a definition can be evaluated, or if it takes arguments, names known symbols."""
    if not (clause.keys or clause.parameters):
        scope(clause.body)
        return
    local = {*clause.parameters, *(letter for letter, _ in clause.keys if letter)}
    inner = scope.given(dict.fromkeys(local, 1))
    if stray := free_indices(clause.body, inner):
        raise FormulaError(f"the index `{stray[0]}` is on the right of the definition only")
    found = list(walk(clause.body))
    scripted = ("series", "optimum", "norm")
    counted = names(tuple(f.parts[1:2] for f in found if f.kind in scripted))
    labels = names(tuple(f.parts[2] for f in found if f.kind == "symbol"))
    known = {*local, *scope.draw.bound, *scope.draw.defined, *STANDARD, *counted, *labels, "F"}
    for tree in found:
        if tree.kind == "symbol":
            name = tree.parts[0].replace("_prime", "").replace("_minus", "")
            stems = (name, name[0].upper() + name[1:]) if any(tree.parts[1:]) else (name,)
            related = (
                k.startswith(f"{s}_") or k.rstrip("0123456789") == s for k in known for s in stems
            )
            if not (scope.has(name) or any(related)):
                raise unknown(tree)


def can_be_given(left: Node) -> bool:
    """Whether the tree is a symbol, its square or a tuple of symbols."""
    if left.kind == "brackets":
        return all(map(can_be_given, left.parts[1]))
    left = base_of_square(left) or left
    return left.kind == "symbol" and all(map(plain_name, left.parts[1] + left.parts[2]))


def give(left: Node, value: Value, scope: Scope) -> None:
    """Bind such a tree to a value, as a symbols block would."""
    if left.kind == "brackets":
        for item, number in zip(left.parts[1], np.ravel(value), strict=True):
            give(item, number, scope)
    elif root := base_of_square(left):
        give(root, np.sqrt(solid(value)), scope)
    else:
        scope.draw.forget(spelling(left))
        scope.draw.given.add(spelling(left))
        scope.draw.bound[spelling(left)] = value if isinstance(value, Unsized) else to_python(value)


def _key(tree: Node, scope: Scope) -> tuple[str | None, int]:
    letters = [name for name in names(tree) if scope.is_free(name)]
    if not letters:
        return None, scope(tree)
    offset, after = (scope.counting({letters[0]: at})(tree) for at in (0, 1))
    if after != offset + 1:
        raise FormulaError("the index of a definition must read k, k + 1 or the like")
    return letters[0], offset
