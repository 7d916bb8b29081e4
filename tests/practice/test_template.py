"""Numbers put into LaTeX keep their value, whatever their signs."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solutions.practice.template import fill, terms, tex
from solutions.site.rendering.fragments import Fragments

FRACTIONS = st.fractions(-9, 9, max_denominator=6)


@pytest.mark.parametrize(
    ("template", "a", "expected"),
    [
        ("1 + @a", -3, "1 - 3"),
        ("x = -@a", -3, "x = 3"),
        (r"\frac{-@a}{2}", -3, r"\frac{3}{2}"),
        ("1 - @a^2", -3, "1 - (-3)^2"),
        ("@a^2", 0.5, r"\left(\frac{1}{2}\right)^2"),
        ("@{a}x", 2.0000000000000004, "2x"),
        ("@{a:.2f}", -0.001, "0.00"),
        ("X @ w, @a", "-x", "X @ w, -x"),
        ("@a", np.eye(2), r"\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}"),
    ],
)
def test_fill(template, a, expected):
    assert fill(template, {"a": a}) == expected


@settings(derandomize=True, deadline=None, max_examples=40)
@given(FRACTIONS, FRACTIONS)
def test_the_formula_checker_reads_back_what_exact_arithmetic_gives(a, b):
    x = Fraction(7, 3)
    values = {"a": float(a), "b": float(b), "x": float(x), "f": terms([a, b], ["x", ""])}
    for side, exact in {
        r"-@a - @b^2 + @a \cdot @b - @b": -a - b**2 + a * b - b,
        "@f": a * x + b,
    }.items():
        fragments = Fragments({"x": float(x), "r": float(exact)})
        fragments.html(fill(f"$$\n{side} = r\n$$", values))
        assert fragments.counts["steps"] == 1


def test_a_number_is_never_silently_rounded():
    with pytest.raises(ValueError, match="no simple fraction"):
        tex(np.sqrt(2))


def test_a_misspelt_name_is_reported():
    with pytest.raises(ValueError, match="@ax names no value"):
        fill("@ax", {"a": 1})
