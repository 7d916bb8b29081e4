"""The syntax tree that is evaluated, and questions about its form."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple


class Node(NamedTuple):
    """A construct and its parts: nodes, text, or tuples of them.

    A `symbol` has a name, upper keys and lower keys. The parts of every other kind are the
    arguments of its rule in `evaluate`.
    """

    kind: str
    parts: tuple[Any, ...]


def node(kind: str, *parts: Any) -> Node:
    """A node.

    >>> node("number", "2")
    Node(kind='number', parts=('2',))
    """
    return Node(kind, parts)


def symbol(name: str) -> Node:
    """A symbol without indices.

    >>> symbol("w").parts
    ('w', (), ())
    """
    return node("symbol", name, (), ())


def walk(tree: object) -> Iterator[Node]:
    """Every node of a tree, or of a tuple of trees, parents first.

    >>> [found.kind for found in walk(node("absolute", symbol("w")))]
    ['absolute', 'symbol']
    """
    if isinstance(tree, Node):
        yield tree
        yield from walk(tree.parts)
    elif isinstance(tree, tuple):
        for part in tree:
            yield from walk(part)


def plain_name(tree: Node) -> str:
    """The name of a symbol without indices, the digits of a number, or else ''.

    >>> plain_name(symbol("w"))
    'w'
    """
    bare = tree.kind == "number" or (tree.kind == "symbol" and not any(tree.parts[1:]))
    return str(tree.parts[0]) if bare else ""


def spelling(tree: Node) -> str:
    """The Python name of a symbol with its subscript read as a label.

    >>> spelling(node("symbol", "sigma", (), (node("number", "0"),)))
    'sigma_0'
    """
    name, upper, lower = tree.parts
    labels = [plain_name(key) for key in lower]
    name += "".join(map(plain_name, upper))
    return f"{name}_{''.join(labels)}" if labels and all(labels) else str(name)


@lru_cache(maxsize=8192)
def names(tree: tuple[Any, ...]) -> frozenset[str]:
    """The names of all symbols in a tree.

    >>> names(node("absolute", symbol("w")))
    frozenset({'w'})
    """
    return frozenset(found.parts[0] for found in walk(tree) if found.kind == "symbol")


def base_of_square(tree: Node) -> Node | None:
    """The σ of σ², or None if the tree is not the square of a symbol.

    >>> base_of_square(symbol("w")) is None
    True
    """
    squared = tree.kind == "scripts" and tree.parts[1] == (node("power", node("number", "2")),)
    return tree.parts[0] if squared and tree.parts[0].kind == "symbol" else None
