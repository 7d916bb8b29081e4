"""What must hold for every coding task, including those added later."""

import numpy as np
import pytest

from solutions.practice import task

SEEDS = range(5)


@pytest.fixture(params=task.names())
def each(request):
    return task.load(request.param)


def test_the_starter_runs_but_fails(each):
    report = each.attempt(each.starter, seed=0)
    assert not report.passed
    assert report.text.startswith("Nothing came back")


def test_the_model_answer_passes(each):
    for seed in SEEDS:
        report = each.attempt(each.code(each.answer), seed)
        assert report.passed, report


def test_each_typical_mistake_fails_and_can_get_its_advice(each):
    assert len(each.mistakes) >= 2
    for body, advice in each.mistakes.items():
        reports = (each.attempt(each.code(body), seed) for seed in range(40))
        assert not any(next(reports).passed for _ in SEEDS), body
        assert any(advice in report.text for report in reports), body


def test_inputs_are_well_conditioned(each):
    """Rounding errors as small as another method's must stay far inside the tolerance."""
    rng = np.random.default_rng(0)

    def nudge(value):
        if isinstance(value, list):
            return [nudge(item) for item in value]
        if not isinstance(value, np.ndarray) or value.dtype != float:
            return value
        noise = rng.uniform(-1e-11, 1e-11, value.shape)
        return value * (1 + noise)

    namespace = {}
    exec(each.code(each.answer), namespace)
    report = each.check(lambda *arguments: namespace[each.name](*map(nudge, arguments)), seed=1)
    assert report.passed, report


def test_the_prompt_needs_no_typesetting(each):
    assert not {"$", "\\"} & set(each.prompt)
