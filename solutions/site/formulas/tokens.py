r"""Split LaTeX into tokens, with one spelling for each meaning.

Spacing and sizing are dropped, `|` is resolved into opening and closing bars, and a symbol becomes
its Python name: `@lam` for a letter, `#ridge` for a word. Prose starts with a quotation mark.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solutions.site.formulas.errors import FormulaError

MAX_LENGTH = 4000
MAX_DEPTH = 20


class Token(NamedTuple):
    """A token's standard spelling, and where it stands in the source."""

    text: str
    start: int
    end: int


def _commands(names: str) -> set[str]:
    return {"\\" + name for name in names.split()}


GREEK = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi "
    "pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi "
    "Psi Omega ell"
)
FUNCTIONS = _commands("log exp sin cos sinh cosh tanh det tr diag sign E Var Cov")
OPERATORS = _commands("sum prod max min argmax argmin nabla partial")
DROPPED = {"~", *_commands(", ; : ! displaystyle textstyle limits nolimits notag nonumber")}
FONTS = _commands("mathbf boldsymbol bm mathit")
ACCENTS = _commands("hat bar tilde dot mathcal")
OPENERS = {"(", "[", "{", r"\{", r"\lvert", r"\lVert", r"\langle", r"\lceil", r"\lfloor", r"\begin"}
CLOSERS = {")", "]", "}", r"\}", r"\rvert", r"\rVert", r"\rangle", r"\rceil", r"\rfloor", r"\end"}
BARS = {"|": (r"\lvert", r"\rvert"), r"\|": (r"\lVert", r"\rVert")}
CONNECTIVES = {"and", "so", "where", "with", "for", "if", "when", "otherwise", "else", "then"}
CONNECTIVES |= {"as", "because", "by", "since", "using", "gives", "hence", "or"}
SPELLINGS = {
    "−": "-",
    "%": r"\%",
    r"\forall": '"for',
    **{
        "\\" + other: "\\" + standard
        for standard, others in {
            "frac": "tfrac dfrac",
            "le": "leq leqslant",
            "ge": "geq geqslant",
            "ne": "neq",
            "iff": "Leftrightarrow Longleftrightarrow",
            "implies": "Rightarrow Longrightarrow",
            "leftarrow": "gets",
            "dots": "ldots cdots vdots",
            "quad": "qquad",
            "hat": "widehat",
            "bar": "overline",
            "tilde": "widetilde",
            "star": "ast",
            "log": "ln",
        }.items()
        for other in others.split()
    },
    "*": r"\star",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "×": r"\times",
    r"\coloneqq": ":=",
    r"\equiv": "=",
    r"\lt": "<",
    r"\gt": ">",
    r"\Pr": "#Pr",
}
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_TOKEN = re.compile(
    rf"""(?P<skip>\s+|\\\s|\\(?:left|right|middle|[bB]igg?[lrm]?)(?![a-zA-Z])\.?
        |\\(?:tag|label|[hv]?phantom|hspace){_GROUP})
    |(?P<row>\\\\(?:\[[-\d.]+[a-z]{{2}}\])?)
    |\\(?P<edge>begin|end)\{{(?P<environment>[a-zA-Z]+)\*?\}}
    |(?P<font>\\(?:text(?:rm|it|bf)?|math(?:rm|sf|bb)|operatorname\*?))(?![a-zA-Z])
        \s*(?P<word>{_GROUP}|\w)
    |\\arg\s*(?:\\[,!]\s*)?\\(?P<arg>min|max)
    |(?P<number>[0-9]+(?:(?:\\,|\{{,\}})[0-9]{{3}}(?![0-9]))*(?:\.[0-9]+)?)
    |:=|\\[a-zA-Z]+|\\.|.""",
    re.VERBOSE,
)
_ARGUMENTS = {"^": 1, "_": 1, r"\frac": 2, r"\sqrt": 1}


def tokenise(tex: str) -> list[Token]:
    r"""The tokens of a formula.

    >>> [token.text for token in tokenise(r"\tfrac12 |\hat w|")]
    ['\\frac', '{', '1', '}', '{', '2', '}', '\\lvert', '@w_hat', '\\rvert']
    """
    if len(tex) > MAX_LENGTH:
        raise FormulaError(f"the formula has {len(tex)} characters; the limit is {MAX_LENGTH}")
    tokens = _pair_bars(_brace_arguments(_join_accents(_name_phrases(list(_scan(tex))))))
    if any(depth > MAX_DEPTH for depth, _ in depths(tokens)):
        raise FormulaError(f"the formula's brackets nest more than {MAX_DEPTH} deep")
    return tokens


def depths(tokens: Sequence[Token]) -> Iterator[tuple[int, Token]]:
    """Each token with the number of brackets round it; a bracket is outside itself.

    >>> [depth for depth, _ in depths(tokenise("f(x)"))]
    [0, 0, 1, 0]
    """
    depth = 0
    for token in tokens:
        head = token.text.partition(" ")[0]
        depth -= head in CLOSERS
        yield depth, token
        depth += head in OPENERS


def _scan(tex: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(tex):
        text = SPELLINGS.get(match[0], match[0])
        if match["skip"] or text in DROPPED:
            continue
        if match["row"]:
            text = "\\\\"
        elif match["edge"]:
            text = f"\\{match['edge']} #{match['environment']}"
        elif match["font"]:
            text = _word(match["font"], match["word"].removeprefix("{").removesuffix("}"))
        elif match["arg"]:
            text = r"\arg" + match["arg"]
        elif match["number"]:
            text = re.sub(r"[^\d.]", "", text)
        elif text in GREEK:
            text = "@" + {"lambda": "lam", "varepsilon": "epsilon"}.get(text[1:], text[1:])
        elif text.isascii() and text.isalpha():
            text = "@" + text
        yield Token(text, *match.span())


def _word(font: str, content: str) -> str:
    word = content.replace(r"\,", "").strip()
    if font == r"\mathbb":
        return {"E": r"\E", "1": "#ones", "I": "#ones"}.get(word, "@" + word)
    command = SPELLINGS.get("\\" + word, "\\" + word)
    if command in FUNCTIONS | OPERATORS:
        return command
    if word == "d":
        return "@d"
    padded = content != content.strip()
    if re.fullmatch(r"[A-Za-z0-9]+(-\w+)*|const\.", word) and not (padded or word in CONNECTIVES):
        return "#" + word.replace("-", "_").removesuffix(".")
    return '"' + word


def _name_phrases(tokens: list[Token]) -> list[Token]:
    r"""Words that stand where a value should, as in `\text{test error} = …`, are a symbol."""
    texts = ["", *(token.text for token in tokens if token.text != "&"), ""]
    named = {
        text: "#" + "_".join(text[1:].split())
        for before, text, after in zip(texts, texts[1:], texts[2:], strict=False)
        if (before in ("=", "+") or after in ("=", "^"))
        and re.fullmatch(r'"[A-Za-z]+( \w+)+', text)
    }
    return [t._replace(text=named[t.text]) if t.text in named else t for t in tokens]


def _join_accents(tokens: list[Token]) -> list[Token]:
    r"""Fold fonts and accents into names, from the right so that `\hat{\mathbf w}` works."""
    rest: list[Token] = []
    for token in reversed(tokens):
        if not (rest and (token.text in FONTS or token.text in ACCENTS)):
            rest.append(token)
            continue
        braced = len(rest) > 2 and (rest[-1].text, rest[-3].text) == ("{", "}")
        text, end = rest[-2 if braced else -1].text, rest[-3 if braced else -1].end
        if token.text in FONTS:
            text = "#ones" if text == "1" else text
        elif text[0] in "@#":
            text += "_" + token.text[1:].removeprefix("math")
        else:
            rest.append(token)
            continue
        rest[-3 if braced else -1 :] = [Token(text, token.start, end)]
    return rest[::-1]


def _brace_arguments(tokens: list[Token]) -> list[Token]:
    r"""Put braces round arguments of one character, as TeX reads `x^23` and `\frac12`."""
    done: list[Token] = []
    rest = tokens[::-1]
    owed = [0]  # arguments still to come, for each open brace
    while rest:
        token = rest.pop()
        if token.text == "{":
            owed[-1] -= bool(owed[-1])
            owed.append(0)
        elif len(owed) > 1 and token.text == "}":
            owed.pop()
        elif owed[-1]:
            owed[-1] -= 1
            if token.text[0].isdigit() and len(token.text) > 1:
                rest.append(Token(token.text[1:], token.start + 1, token.end))
                token = Token(token.text[0], token.start, token.start + 1)
            done += [token._replace(text="{"), token, token._replace(text="}")]
            continue
        else:
            owed[-1] = _ARGUMENTS.get(token.text, 0)
        done.append(token)
    return done


def _pair_bars(tokens: list[Token]) -> list[Token]:
    """A bar closes one that is open if it follows an operand; one left alone means "given"."""
    texts = [token.text for token in tokens]
    waiting: list[list[int]] = [[]]  # the open bars within each open bracket
    for at, token in enumerate(tokens):
        bars = waiting[-1]
        if token.text in BARS:
            after_operand = texts[at - 1] in CLOSERS or re.match(r"[@#\d']|\\end", texts[at - 1])
            if bars and tokens[bars[-1]].text == token.text and after_operand:
                texts[bars.pop()], texts[at] = BARS[token.text]
            elif texts[at + 1 : at + 2] == ["_"]:
                texts[at] = r"\at"
            else:
                bars.append(at)
                texts[at] = r"\mid" if token.text == "|" else token.text
        elif token.text in OPENERS:
            waiting.append([])
        elif token.text in CLOSERS and len(waiting) > 1:
            waiting.pop()
    return [Token(text, *token[1:]) for token, text in zip(tokens, texts, strict=True)]
