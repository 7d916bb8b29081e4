"""The places in a formula where a typo can be planted, and one seeded typo for each."""

import random
import re
from dataclasses import dataclass

from solutions.site.formulas.statements import read

INDICES = "ijklmt"
DROPPED = {
    "transpose": r"\^\s*(\\top|\{\s*\\top\s*\})(?![a-zA-Z])|\\top(?![a-zA-Z])",
    "inverse": r"\^\s*\{\s*-\s*1\s*\}",
    "square": r"\^\s*(2|\{\s*2\s*\})",
}


@dataclass(frozen=True)
class Typo:
    """Replace tex[start:end] with `text`."""

    kind: str
    start: int
    end: int
    text: str

    def apply(self, tex):
        return tex[: self.start] + self.text + tex[self.end :]


def typos(tex, seed):
    """One typo for each sign, digit, transpose, inverse, square and index outside the reasons."""
    rng = random.Random(seed)
    runs = [run for s in read(tex) for run in (s.tokens, *s.conditions)]
    tokens = sorted((token for run in runs for token in run), key=lambda token: token.start)
    starts = {token.start for token in tokens}
    found = [
        Typo(kind, *match.span(), " ")
        for kind, pattern in DROPPED.items()
        for match in re.finditer(pattern, tex)
        if match.start() in starts
    ]
    indices = list(_indices(tokens))
    letters = {token.text[1] for token in indices}
    for token in indices:
        others = sorted(letters - {token.text[1]}) or ["i" if token.text == "@j" else "j"]
        found.append(Typo("index", token.start, token.end, rng.choice(others)))
    for text, start, end in tokens:
        if text in ("+", "-"):
            found.append(Typo("sign", start, end, "-" if text == "+" else "+"))
        elif text[0].isdigit():
            at = rng.choice([at for at in range(start, end) if tex[at].isdigit()])
            found.append(Typo("digit", at, at + 1, rng.choice("123456789".replace(tex[at], ""))))
    return sorted(found, key=lambda typo: typo.start)


def _indices(tokens):
    """The index letters within subscripts and superscripts."""
    in_script, previous = [False], ""
    for token in tokens:
        if token.text == "{":
            in_script.append(in_script[-1] or previous in ("_", "^"))
        elif token.text == "}":
            in_script.pop()
        elif in_script[-1] and re.fullmatch(f"@[{INDICES}]", token.text):
            yield token
        previous = token.text
