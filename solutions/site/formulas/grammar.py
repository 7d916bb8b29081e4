r"""The grammar of one side of a relation.

A term is parsed as a flat run of factors. How far `\sum` or `\log` reaches is settled in `syntax`,
and whether f(x) is a call or a product is settled by what f is bound to.
"""

from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from solutions.site.formulas.errors import FormulaError
from solutions.site.formulas.tokens import FUNCTIONS, OPERATORS

GRAMMAR = r"""
items: relation ((COMMA | MID) relation)*
?relation: sum (RELATION sum)*
sum: SIGN? term (SIGN term)*
term: factor (INFIX? factor)*
factor: _atom (upper | lower | PRIME | BANG | PERCENT)*
upper: "^" "{" (sum mark* | SIGN? mark+ | lone) "}"
!mark: "\\top" | "\\star" | "\\dagger" | "\\prime"
lone: SIGN
lower: "_" "{" (items | lone | star) "}"
star: "\\star"
_atom: NUMBER | DOTS | LETTER | WORD | FUNCTION | OPERATOR | brackets | group | fraction
     | root | absolute | norm | matrix | cases
brackets: (ROUND | SQUARE | CURLY) items (ROUND_END | SQUARE_END | CURLY_END)
group: "{" sum "}"
fraction: "\\frac" "{" sum "}" "{" sum "}"
root: "\\sqrt" "{" sum "}"
absolute: "\\lvert" sum "\\rvert"
norm: "\\lVert" sum "\\rVert"
matrix: "\\begin" WORD cells ("\\\\" cells)* "\\\\"? "\\end" WORD
cells: sum ("&" sum)*
cases: "\\cases" case ("\\\\" case)* "\\\\"? "\\end" WORD
case: sum COMMA? "&" (items | "\\otherwise")

NUMBER: /[0-9]+(\.[0-9]+)?/
LETTER: /@\w+/
WORD: /#\w+/
SIGN: "+" | "-"
INFIX: "/" | "\\cdot" | "\\times" | "\\odot" | "\\at"
RELATION.2: /[=<>]|\\(le|ge|ne|in)\b/
MID: "\\mid" | ";" | ":"
COMMA: ","
DOTS: "\\dots"
PRIME: "'"
BANG: "!"
PERCENT: "\\%"
ROUND: "("
ROUND_END: ")"
SQUARE: "["
SQUARE_END: "]"
CURLY: "\\{"
CURLY_END: "\\}"
%ignore " "
"""


@cache
def _parser() -> Lark:
    named = {"FUNCTION": FUNCTIONS, "OPERATOR": OPERATORS}
    terminals = "".join(
        f"{kind}: /\\\\({'|'.join(sorted(name[1:] for name in names))})\\b/\n"
        for kind, names in named.items()
    )
    return Lark(GRAMMAR + terminals, parser="lalr", lexer="basic", start="items")


def parse_tree(text: str) -> Tree[Token]:
    """The parse tree of tokens joined by spaces.

    >>> len(parse_tree("@a + @b , 2").children)
    3
    """
    try:
        return _parser().parse(text)
    except (UnexpectedCharacters, UnexpectedToken) as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise FormulaError("a side is empty or ends too soon") from None
        at = text.rfind(" ", 0, error.pos_in_stream) + 1
        found = text[at:].split()[0].lstrip('@#"')
        raise FormulaError(
            f"cannot read `{found}` here; if the formula cannot be evaluated, "
            "mark it <!-- unchecked: reason -->"
        ) from None
