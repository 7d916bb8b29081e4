"""Reading and judging what is typed, with the modules that the page uses."""

import json
from math import e, exp, log, pi, sqrt

import pytest

from tests.browser.practising import call

pytestmark = pytest.mark.slow

READABLE = {
    13 / 68: ["13/68", " 13 / 68 ", "13÷68", "13⁄68", "t = 13/68", "１３/６８", "\u200b13/68\r\n"],
    0.191: ["0.191", "0,191", ".191", ",191", "+0.191", "19.1%", "≈ 0.191", "1,91E-1"],
    0.001: ["1e-3", "1E−3", "10^-3", "10**(-3)", "1×10⁻³", "1 x 10^-3", "1*10^{-3}"],
    sqrt(2) / 2: ["sqrt(2)/2", "√2/2", "SQRT (2) / 2", "1/√2", "0.5sqrt2", "2^(-1/2)"],
    -1.5: ["-1.5", "−1,5", "– 3/2", "-1½", "3/-2", "1-2-0.5", "-(1+1/2)", "-6/2/2"],
    1234.5: ["1,234.5", "1.234,5", "1 234,5", "1\u202f234.5", "1'234.5", "1234,500"],
    1234567: ["1,234,567", "1.234.567", "1 234 567", "1234567."],
    1.234: ["1.234", "1,2340"],
    -9: ["-3^2", "-3²", "3(-3)", "-(1+2)(3)"],
    512: ["2^3^2", "2⁹"],
    2 * pi: ["2pi", "2π"],
    log(2): ["ln(2)", "log 2", "log2", "ln(2)log2(2)log10(10)"],
    exp(-0.5): ["exp(-1/2)", "e^-0.5"],
    2 * e: ["2*e"],
    7: ["(" * 10 + "7" + ")" * 10],
}
UNREADABLE = {
    "could be 1.234 or 1234": ["1,234", "-1,234", "1/1,234"],
    "one number in each box": ["(1,2)", "1, 2", "1;2", "[1, 2]"],
    "not one number": ["1.2.3", "1,2,3", "1,234,56"],
    "does not belong": ["1 1/2", "1 2", "0x", "two", "alert(1)", "constructor", "1)", "2e", "()"],
    "ends too soon": ["1+", "-", "sqrt"],
    "not closed": ["(1+2"],
    "no finite value": ["1/0", "sqrt(-1)", "9^9^9^9", "1e999"],
    "Add brackets": ["1/2pi", "1/2sqrt(2)", "1/2(3)", "√2π", "log 3^2"],
    "100 characters": ["1" * 101, "(" * 100_000],
    "10 deep": ["(" * 11 + "7" + ")" * 11],
}
READ = """return argument.map((text) => {
    try { return module.evaluate(text); }
    catch (error) { if (error instanceof module.Unreadable) return error.message; throw error; }
})"""


def test_numbers_are_read_as_people_type_them(visit):
    page = visit("practice/")
    for value, texts in READABLE.items():
        found = dict(zip(texts, call(page, "arithmetic", READ, texts), strict=True))
        assert found == dict.fromkeys(texts, pytest.approx(value, rel=1e-12))


def test_an_entry_without_one_clear_value_is_refused_with_the_reason(visit):
    page = visit("practice/")
    for reason, texts in UNREADABLE.items():
        for text, message in zip(texts, call(page, "arithmetic", READ, texts), strict=True):
            assert reason in str(message), text


def test_the_stated_precision_decides(visit):
    answer = {"values": [0.0625, -2], "tolerance": 0.0005, "mistakes": []}
    cases = {
        "Right.": [["0.062", "-2"], ["0.063", "-2.000"], ["1/16", "-4/2"]],
        "Close. Keep more digits, and round only at the end.": [["0.06", "-2"], ["0.064", "-2"]],
        "Not yet. Check entry 2.": [["1/16", "2"]],
        "Not yet.": [["-2", "1/16"]],
        "Fill in every box.": [["1/16", " "]],
    }
    page = visit("practice/")
    judge = "return argument[1].map((entries) => module.judge(argument[0], entries).text)"
    for text, typed in cases.items():
        assert call(page, "marking", judge, [answer, typed]) == [text] * len(typed)


def test_every_published_answer_and_mistake_is_recognised_when_rounded(visit, site_folder):
    files = list(site_folder.glob("generated/practice/*.json"))
    answers = [
        answer
        for file in files
        for variant in json.loads(file.read_text(encoding="utf-8"))
        for answer in variant["answers"]
    ]
    misjudged = """return argument.filter((answer) => {
        const places = answer.tolerance ? Math.round(-Math.log10(2 * answer.tolerance)) : 10;
        const judge = ({ values }) => module.judge(answer, values.map((v) => v.toFixed(places)));
        return judge(answer).kind !== "right"
            || answer.mistakes.some((mistake) => !judge(mistake).html?.endsWith(mistake.feedback));
    })"""
    assert len(answers) >= 20 * len(files) > 0
    assert call(visit("practice/"), "marking", misjudged, answers) == []
