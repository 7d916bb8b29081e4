"""A practice question, as a student meets it."""

import pytest
from playwright.sync_api import expect

from solutions.practice import variants
from tests.browser.practising import EXERCISE, VARIANTS, call, check, new_numbers, on_show, solve

pytestmark = pytest.mark.slow


def test_right_wrong_typical_and_unreadable_answers_differ(visit):
    page = visit(EXERCISE)
    step = on_show(page).answers[0].value
    expect(check(page, "")).to_have_text("Not answered yet.")
    expect(check(page, 77)).to_have_text("Not yet.")
    expect(check(page, 2 * step)).to_contain_text("twice the step")
    expect(check(page, "1,234")).to_contain_text("I can’t read that. 1,234 could be")
    expect(check(page, step)).to_have_text("Right.")
    expect(page.locator(".tally")).to_be_empty()  # the point is still to be given
    solve(page)
    expect(page.locator(".tally")).to_have_text("1 solved")


def test_typed_text_stays_text(visit):
    page = visit(EXERCISE)
    feedback = check(page, "<b>1</b>")
    expect(feedback).to_contain_text("“<” does not belong")
    expect(feedback.locator("*")).to_have_count(0)


def test_a_choice_has_its_own_feedback(visit):
    page = visit("exercises/model-selection/likelihood-and-bic/")
    choice = next(iter(variants.load("likelihood_and_bic").values())).answers[1]
    for option, feedback in [(*choice.mistakes.values(), "lowest score"), (choice.value, "Right.")]:
        page.get_by_role("radio", name=option).check()
        page.get_by_role("button", name="Check", exact=True).click()
        expect(page.locator(".practice .feedback").last).to_contain_text(feedback)


def test_new_numbers_clear_the_form_fold_the_answer_and_reach_every_variant(visit):
    page = visit(EXERCISE, viewport={"width": 360, "height": 700})
    page.get_by_text("Worked answer").click()
    check(page, 77)
    prompts = set()
    for _ in VARIANTS:
        new_numbers(page)
        prompts.add(page.locator(".practice .prompt").text_content())
    assert len(prompts) == len(VARIANTS)
    expect(page.locator(".practice .worked")).to_be_hidden()
    expect(page.locator(".practice input").first).to_be_empty()
    new_numbers(page)
    solve(page)


def test_variants_load_on_demand_and_a_failed_load_can_be_retried(visit):
    page = visit(EXERCISE)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert not [name for name in loaded if "generated/practice" in name]
    page.route("**/generated/practice/*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="New numbers").click()
    expect(page.locator(".tally")).to_contain_text("did not load")
    solve(page)


def test_without_javascript_the_question_and_its_answer_can_be_read(visit):
    page = visit(EXERCISE, java_script_enabled=False)
    expect(page.locator(".practice .prompt")).to_contain_text("Take one step")
    expect(page.locator("article :is(button, input, textarea):visible")).to_have_count(0)
    expect(page.locator(".practice .key")).to_be_hidden()
    page.get_by_text("Worked answer").click()
    expect(page.locator(".practice .key")).to_be_visible()


def test_no_variant_of_any_question_widens_a_phone(visit, site_folder):
    page = visit(EXERCISE, viewport={"width": 360, "height": 700})
    page.get_by_text("Worked answer").click()
    too_wide = """const variants = await module.fetchVariants(argument);
        return variants.filter(({ prompt, fields, key, working }) => {
            for (const [part, html] of Object.entries({ prompt, fields, worked: key + working })) {
                document.querySelector(`.practice .${part}`).innerHTML = html;
            }
            return document.documentElement.scrollWidth > 360;
        }).map(({ name }) => `${argument}.${name}`)"""
    questions = [file.stem for file in site_folder.glob("generated/practice/*.json")]
    assert questions
    assert not [name for question in questions for name in call(page, "site", too_wide, question)]
