"""The syntax tree that is evaluated, and questions about its form."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple


class _Pair(NamedTuple):
    kind: str
    parts: tuple[Any, ...]


class Node(_Pair):
    """A construct and its parts: nodes, text, or tuples of them.

    A `symbol` has a name, upper keys and lower keys. The parts of every other kind are the
    arguments of its rule in `evaluate`.
    """

    @cached_property
    def identity(self) -> tuple[object, tuple[str, ...]]:
        """A key that equal trees share and that is quick to hash, and the names in the tree."""
        return _identity(self)


@lru_cache(maxsize=16384)
def _identity(tree: Node) -> tuple[object, tuple[str, ...]]:
    return object(), tuple(names(tree))


def node(kind: str, *parts: Any) -> Node:
    """A node.

    >>> node("number", "2")
    Node(kind='number', parts=('2',))
    """
    return Node(kind, parts)


@lru_cache(maxsize=1024)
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
    waiting = [tree]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Node):
            yield part
            waiting += part.parts[::-1]
        elif isinstance(part, tuple):
            waiting += part[::-1]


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


def names(tree: tuple[Any, ...]) -> frozenset[str]:
    """The names of all symbols in a tree.

    >>> names(node("absolute", symbol("w")))
    frozenset({'w'})
    """
    found = {tree.parts[0]} if isinstance(tree, Node) and tree.kind == "symbol" else set()
    for part in tree:
        if isinstance(part, tuple):
            found.update(part.identity[1] if isinstance(part, Node) else names(part))
    return frozenset(found)


def base_of_square(tree: Node) -> Node | None:
    """The σ of σ², or None if the tree is not the square of a symbol.

    >>> base_of_square(symbol("w")) is None
    True
    """
    squared = tree.kind == "scripts" and tree.parts[1] == (node("power", node("number", "2")),)
    return tree.parts[0] if squared and tree.parts[0].kind == "symbol" else None
