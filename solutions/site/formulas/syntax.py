"""Turn a parse tree into nodes: settle what scripts mean and how far each operator reaches."""

import re
from functools import lru_cache
from typing import Any

from lark import Token, Tree

from solutions.site.formulas import tokens
from solutions.site.formulas.dots import marked
from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.grammar import parse_tree
from solutions.site.formulas.nodes import Node, node, plain_name, symbol
from solutions.site.formulas.terms import derivative, term

_REWRITES = [
    (r"\\begin #cases", r"\\cases"),
    (r'& (\\quad )?"(otherwise|else)[.,]?', r"& \\otherwise"),
    (r'& (\\quad )?"(if|for|when) ', "& "),
    (r'"and ', ", "),
    (r" [,.] (?=\\\\|\\end)", " "),
    (r"\\quad |(?<![_^] )\{ \} ?", ""),
    (r"(?<=_ \{ )(:|\\cdot) | (:|\\cdot)(?= \})", " @every "),
    (r"(?<=_ \{ )\\(max|min)(?= [},])", r"#\1"),
    (r"\\infty", "#infinity"),
    (r"\\at _ \{ ((?:[^{}]|\{[^{}]*\})*) \}", r"\\at ( \1 )"),
]
_SIGNS = {"+": "plus", "-": "minus"}


def parse(run: list[tokens.Token]) -> Node:
    """The node for one side of a relation. A side with ± is the pair of its two readings.

    >>> parse(tokens.tokenise("a + b")).kind
    'add'
    """
    text = " ".join(token.text for token in _without_underbraces(run))
    if re.search(r"\\(pm|mp)\b", text):
        plus = text.replace(r"\pm", "+").replace(r"\mp", "-")
        minus = text.replace(r"\pm", "-").replace(r"\mp", "+")
        text = f"( {plus} , {minus} )"
    return _parse(text)


def _without_underbraces(run: list[tokens.Token]) -> list[tokens.Token]:
    r"""`\underbrace{a}_{label}` is a in brackets."""
    for at, token in enumerate(run):
        if token.text == r"\underbrace":
            outside = [i for i, (depth, _) in enumerate(tokens.depths(run[at:])) if depth == 0]
            labelled = len(outside) > 5 and run[at + outside[3]].text == "_"
            body, rest = run[at + 1 : at + outside[2] + 1], at + outside[5 if labelled else 2] + 1
            return run[:at] + _without_underbraces(body + run[rest:])
    return run


@lru_cache(maxsize=8192)
def _parse(text: str) -> Node:
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    items, _ = _items(parse_tree(text))
    return items[0] if len(items) == 1 else node("brackets", "()", items, len(items))


def _items(tree: Any) -> tuple[tuple[Node, ...], int]:
    """The entries of a list, and how many of them stand before a bar."""
    entries, separators = tree.children[::2], [*tree.children[1::2], r"\mid"]
    return tuple(map(_lower, entries)), separators.index(r"\mid") + 1


def _lower(tree: Any) -> Node:
    if isinstance(tree, Token):
        if tree.type in ("LETTER", "WORD"):
            return symbol(tree[1:])
        return node(tree.type.lower(), tree.removeprefix("\\"))
    children = tree.children
    match tree.data:
        case "sum":
            signed = children if isinstance(children[0], Token) else ["+", *children]
            terms = tuple(zip(map(str, signed[::2]), map(_lower, signed[1::2]), strict=True))
            return terms[0][1] if len(children) == 1 else marked(node("add", *terms))
        case "term":
            return term(_factors(tree))
        case "relation":
            return node("relation", tuple(map(_lower, children[::2])), *map(str, children[1::2]))
        case "brackets":
            return node("brackets", children[0][-1] + children[2][-1], *_items(children[1]))
        case "group":
            return _lower(children[0])
        case "fraction":
            lone = [part.children[0] for part in children if len(part.children) == 1]
            found = derivative(*map(_factors, lone)) if len(lone) == 2 else None
            return found or node("fraction", *map(_lower, children))
        case "matrix":
            rows = tuple(tuple(map(_lower, row.children)) for row in children[1:-1])
            if children[0] not in ("#pmatrix", "#bmatrix"):
                raise FormulaError(f"cannot read the environment `{children[0][1:]}` here")
            return node("matrix", *rows)
        case "cases":
            return node("cases", *(_case(case.children) for case in children[:-1]))
    return node(str(tree.data), *map(_lower, children))


def _case(children: list[Any]) -> tuple[Node, tuple[Node, ...]]:
    guarded = isinstance(children[-1], Tree) and children[-1].data == "items"
    return _lower(children[0]), _items(children[-1])[0] if guarded else ()


def _factors(tree: Any) -> list[Node]:
    return [_lower(c) if isinstance(c, Token) else _factor(*c.children) for c in tree.children]


def _factor(atom: Any, *scripts: Any) -> Node:
    """An atom with its scripts: labels join a symbol's name, and the rest act on its value."""
    base = _lower(atom)
    below = next((s.children[0] for s in scripts if getattr(s, "data", "") == "lower"), None)
    above = [s for s in scripts if getattr(s, "data", "") != "lower"]
    if len(scripts) - len(above) > 1:
        raise FormulaError("a symbol has two subscripts")
    actions = [action for script in above for action in _actions(script)]
    if base.kind in ("function", "operator"):
        limits = _items(below)[0] if below is not None and below.data == "items" else ()
        return node(base.kind, base.parts[0], limits, tuple(actions))
    keys = _keys(below) if below is not None else []
    if base.kind == "norm" and len(keys) == 1:
        base, keys = node("norm", *base.parts, keys[0]), []
    elif base == node("number", "0") and keys:
        base = symbol("zeros")
    if base.kind == "symbol":
        name, upper, lower = base.parts
        while keys and keys[0].kind == "label":
            name += "_" + keys.pop(0).parts[0]
        while actions and actions[0].kind in ("label", "layer"):
            kind, (part,) = actions.pop(0)
            name, upper = (f"{name}_{part}", upper) if kind == "label" else (name, (part,))
        base = _leaving_out(name, upper, (*lower, *keys))
    elif keys == [node("label", "plus")]:
        actions.insert(0, node("positive"))
    elif keys:  # an entry of a power is written (A^2)_{ij}, so (Xw)_i^2 is the square of an entry
        actions.insert(0, node("entry", *keys))
    return node("scripts", base, tuple(actions)) if actions else base


def _leaving_out(name: str, upper: tuple[Node, ...], lower: tuple[Node, ...]) -> Node:
    """A symbol, where w_{−i} and w^{(−i)} are member i of the family `w_minus`."""
    both = [upper, lower]
    for at, keys in enumerate(both):
        if keys and keys[0].kind == "add" and [sign for sign, _ in keys[0].parts] == ["-"]:
            name, both[at] = f"{name}_minus", (keys[0].parts[0][1], *keys[1:])
    return node("symbol", name, *both)


def _actions(script: Any) -> list[Node]:
    """What a superscript, prime, factorial or per cent sign does."""
    if isinstance(script, Token):
        return [{"'": node("label", "prime"), "!": node("factorial")}.get(script, node("percent"))]
    found = []
    for part in script.children:
        if isinstance(part, Token):
            found += [node("power", node("number", "-1"))] if part == "-" else []
        elif part.data in ("mark", "lone"):
            mark = part.children[0].removeprefix("\\")
            actions = {"top": node("transpose"), "dagger": node("pseudoinverse")}
            actions["+"] = actions["dagger"]
            found.append(actions.get(mark, node("label", _SIGNS.get(mark, mark))))
        elif _is_word(part):
            found.append(node("label", plain_name(_lower(part))))
        else:
            power = _lower(part)
            is_layer = power.kind == "brackets" and power.parts[0] == "()" and power.parts[2] == 1
            found.append(node("layer", power.parts[1][0]) if is_layer else node("power", power))
    return found


def _is_word(tree: Any) -> bool:
    found = list(tree.scan_values(lambda _: True)) if isinstance(tree, Tree) else []
    return len(found) == 1 and found[0].type == "WORD"


def _keys(tree: Any) -> list[Node]:
    """The labels and indices of a subscript, where `ij` is two indices."""
    if tree.data != "items":
        return [node("label", _SIGNS[tree.children[0]] if tree.children else "star")]
    keys = []
    for item in tree.children[::2]:
        key = _lower(item)
        if _is_word(item):
            keys.append(node("label", plain_name(key)))
        else:
            is_run = key.kind == "product" and all(part.kind != "over" for part in key.parts)
            keys += key.parts if is_run else [key]
    return keys
