"""Group the flat run of factors in a term: calls, divisions, operators and derivatives."""

from solutions.site.formulas.dots import marked
from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.nodes import Node, base_of_square, node, plain_name

AMBIGUOUS_SLASH = "a/bc can be read in two ways; add brackets or use \\frac"
_SLASH, _AT, _HADAMARD = node("infix", "/"), node("infix", "at"), node("infix", "odot")


def term(factors: list[Node]) -> Node:
    """The node for a run of factors.

    >>> term([node("number", "2"), node("number", "3")]).kind
    'product'
    """
    if not factors:
        raise FormulaError("an operator has nothing to act on")
    if _AT in factors:
        at = factors.index(_AT)
        return node("at", term(factors[:at]), unscripted(factors[at + 1])[0].parts[1])
    product: list[Node] = []
    rest = list(factors)
    while rest:
        if rest[0] == _HADAMARD:
            return node("hadamard", _product(product), term(rest[1:]))
        dividing = rest[0] == _SLASH
        if rest[0].kind == "infix":
            del rest[0]
        factor = _take(rest)
        if dividing and rest and rest[0].kind != "infix":
            raise FormulaError(AMBIGUOUS_SLASH)
        product.append(node("over", factor) if dividing else factor)
    return _product(product)


def derivative(top: list[Node], bottom: list[Node]) -> Node | None:
    """The node for ∂f/∂x, ∂²f/∂x∂y or d/dt, or None if the fraction is an ordinary one.

    >>> derivative([node("number", "1")], [node("number", "2")]) is None
    True
    """
    if not (_is_d(top[0]) and _is_d(bottom[0]) and len(bottom) > 1):
        return None
    variables = [_unbracketed(factor) for factor in bottom if not _is_d(factor)]
    scripts = top[0].parts[2] if top[0].kind == "operator" else unscripted(top[0])[1]
    if scripts not in ((), (node("power", node("number", "2")),)):
        raise FormulaError("only first and second derivatives can be evaluated")
    if scripts and len(variables) == 1 and (base := base_of_square(variables[0])):
        variables = [_unbracketed(base)] * 2
    if len(variables) != 1 + len(scripts):
        raise FormulaError("the orders above and below the line of a derivative differ")
    if len(top) == 1:
        return node("differentiate", *variables)
    return node("derivative", term(top[1:]), *variables)


def unscripted(factor: Node) -> tuple[Node, tuple[Node, ...]]:
    """A factor's base, and the scripts that act on it.

    >>> unscripted(node("number", "2"))[1]
    ()
    """
    return (factor.parts[0], factor.parts[1]) if factor.kind == "scripts" else (factor, ())


def _product(factors: list[Node]) -> Node:
    return factors[0] if len(factors) == 1 else marked(node("product", *factors))


def _unbracketed(factor: Node) -> Node:
    return factor.parts[1][0] if factor.kind == "brackets" else factor


def _is_d(factor: Node) -> bool:
    partial = factor.kind == "operator" and factor.parts[0] == "partial"
    return partial or plain_name(unscripted(factor)[0]) == "d"


def _take(rest: list[Node]) -> Node:
    """Remove from `rest` its first factor and all that it acts on."""
    if not rest:
        raise FormulaError("an operator has nothing to act on")
    head = rest.pop(0)
    base, scripts = unscripted(head)
    brackets, after = unscripted(rest[0]) if rest else (head, ())
    bracketed = bool(rest) and brackets.kind == "brackets"
    if base.kind == "symbol" and bracketed:
        del rest[0]
        return node("apply", base, scripts, brackets, after)
    if head.kind == "function" or (head.parts[:2] in (("max", ()), ("min", ())) and bracketed):
        name, below, scripts = head.parts
        if bracketed:
            del rest[0]
            return node("scripts", node("call", name, below, brackets.parts[1]), scripts + after)
        argument = [_take(rest)]
        while rest and rest[0].kind not in ("infix", "function", "operator"):
            argument.append(_take(rest))
        return node("scripts", node("call", name, below, (_product(argument),)), scripts)
    if head.kind == "differentiate":
        return node("derivative", _take_all(rest), *head.parts)
    return _operator(head, rest) if head.kind == "operator" else head


def _take_all(rest: list[Node]) -> Node:
    whole = term(rest)
    rest.clear()
    return whole


def _operator(head: Node, rest: list[Node]) -> Node:
    name, below, scripts = head.parts
    if name == "partial" and not below:
        at = rest.index(_SLASH) if _SLASH in rest else len(rest)
        end = at + 1
        while end + 1 < len(rest) and _is_d(rest[end]):
            end += 2
        found = derivative([head, *rest[:at]], rest[at + 1 : end]) if end > at + 1 else None
        if found is None:
            raise FormulaError("cannot read this use of \\partial")
        rest[:end] = [found]
        return _take(rest)
    if len(scripts) > 1 or any(script.kind not in ("power", "layer") for script in scripts):
        raise FormulaError(f"cannot read the superscript of \\{name}")
    above = scripts[0].parts[0] if scripts else None
    if name == "nabla":
        if above not in (None, node("number", "2")) or len(below) > 1:
            raise FormulaError("\\nabla takes one variable, and no power but 2")
        return node("gradient", below, 1 + len(scripts), _take_all(rest))
    if name == "partial":
        raise FormulaError("write a partial derivative as a fraction")
    if not below:
        raise FormulaError(f"\\{name} needs a subscript that names its variable")
    if name in ("sum", "prod"):
        return node("series", name, below, above, _take_all(rest))
    return node("optimum", name, below, _take_all(rest))
