"""Put numbers into LaTeX as a person would write them: `@a`, or `@{a:.2f}` for decimals."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

MAX_DENOMINATOR = 2000
_PLACE = re.compile(
    r"(?P<before>[-+] *|\\(?:cdot|times) *)?"
    r"@(?:(?P<name>[A-Za-z][A-Za-z0-9_]*)|\{(?P<braced>\w+)(?::(?P<style>[^{}]*))?\})"
    r"(?=(?P<power>\^)?)"
)


def fill(template: str, values: Mapping[str, Any]) -> str:
    r"""Replace each `@name` by its value, merging signs and adding the brackets it needs.

    >>> print(fill(r"1 - @a + @a^2 + 2 \cdot @a \approx @{x:.1f}", {"a": -3, "x": 7.04}))
    1 + 3 + (-3)^2 + 2 \cdot (-3) \approx 7.0
    """

    def place(match: re.Match[str]) -> str:
        value, text = _look_up(match, values)
        before = match["before"] or ""
        is_negative = text.startswith("-")
        if isinstance(value, str):
            return before + text
        if match["power"] and text.startswith((r"\frac", r"-\frac")):
            return rf"{before}\left({text}\right)"
        if is_negative and (match["power"] or before.startswith("\\")):
            return f"{before}({text})"
        if is_negative and before:
            opens = re.search(r"(?:^|[=(\[{,&$]|\\\\|\\approx)\s*$", template[: match.start()])
            flipped = "-" if before[0] == "+" else "" if opens else "+"
            return flipped + before[1:] + text[1:]
        return before + text

    return _PLACE.sub(place, template)


def shown(template: str, values: Mapping[str, Any]) -> dict[str, str]:
    """The text of each value that a template shows.

    >>> shown("Let $n = @n$.", {"n": 4, "unused": 5})
    {'n': '4'}
    """
    return {m["name"] or m["braced"]: _look_up(m, values)[1] for m in _PLACE.finditer(template)}


def tex(value: Any, style: str = "") -> str:
    r"""A number, column or matrix as LaTeX: exact, unless `style` is a format such as `.2f`.

    A tuple is written as a row in round brackets, and a string is left alone.

    >>> print(tex(-13 / 68), tex((1, 0.5), "g"), tex(np.array([1.0, -0.0])))
    -\frac{13}{68} (1, 0.5) \begin{pmatrix} 1 \\ 0 \end{pmatrix}
    """
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        row = ", ".join(tex(item, style) for item in value)
        return rf"\left({row}\right)" if r"\frac" in row else f"({row})"
    if np.ndim(value):
        rows = (" & ".join(tex(item, style) for item in np.atleast_1d(row)) for row in value)
        return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
    if style:
        return format(float(value), f"z{style}")
    exact = fraction(value)
    if exact is None:
        raise ValueError(f"{value} is no simple fraction; give its decimals, as in @{{x:.3f}}")
    if exact.denominator == 1:
        return str(exact)
    return rf"{'-' * (exact < 0)}\frac{{{abs(exact.numerator)}}}{{{exact.denominator}}}"


def fraction(value: float) -> Fraction | None:
    """The simple fraction that a computed number equals but for rounding error, if there is one.

    >>> fraction(0.1 + 0.2), fraction(2**0.5)
    (Fraction(3, 10), None)
    """
    nearest = Fraction(float(value)).limit_denominator(MAX_DENOMINATOR)
    return nearest if abs(float(nearest) - value) <= 1e-11 + 1e-14 * abs(value) else None


def terms(coefficients: Iterable[float], symbols: Iterable[str]) -> str:
    """A sum as LaTeX, without zero terms or coefficients of 1.

    >>> terms([1, 0, -2, -1], ["x^2", "xy", "y", ""])
    'x^2 - 2y - 1'
    """
    text = ""
    for coefficient, symbol in zip(coefficients, symbols, strict=True):
        size = tex(abs(coefficient))
        if size != "0":
            text += f" {'-' if coefficient < 0 else '+'} {'' if size == '1' and symbol else size}"
            text += symbol
    return re.sub(r"^ (?:\+|(-)) ", r"\1", text) or "0"


def _look_up(match: re.Match[str], values: Mapping[str, Any]) -> tuple[Any, str]:
    name = match["name"] or match["braced"]
    if name not in values:
        raise ValueError(f"@{name} names no value; write @{{a}}x to end a name early")
    try:
        return values[name], tex(values[name], match["style"] or "")
    except ValueError as error:
        raise ValueError(f"@{name}: {error}") from None
