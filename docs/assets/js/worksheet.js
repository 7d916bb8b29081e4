// A worksheet of practice questions. Its address lists each one as QUESTION.VARIANT.

import { connect, element } from "./paper.js";
import { fetchVariants } from "./site.js";

const form = document.querySelector("form.worksheet");
const { count, worked, report } = form.elements;
const chapters = [...form.querySelectorAll("[data-questions]")];
const questionsOf = (chapter) => JSON.parse(chapter.dataset.questions);
const titles = new Map(chapters.flatMap((chapter) => Object.entries(questionsOf(chapter))));

const go = connect(form, async (parameters) => {
  worked.checked = parameters.get("worked") === "yes";
  const listed = parameters.get("questions")?.split(/[\s,]+/).filter(Boolean) ?? [];
  if (listed.length > count.max) throw new RangeError(`A sheet has at most ${count.max} questions.`);
  if (!listed.length) return [];
  const pairs = listed.map((item) => item.toLowerCase().split("."));
  const bank = await variantsOf(pairs.map(([question]) => question));
  const items = pairs.map(([question, name], i) => ({
    heading: `${i + 1}. ${titles.get(question) ?? "Unknown question"}`,
    variant: bank.get(question)?.find((variant) => variant.name === name),
  }));
  const answer = (variant) => variant.key + (worked.checked ? variant.working : "");
  return [
    sheet("Worksheet", "questions", items, (variant) => variant.prompt + blanks(variant.fields)),
    sheet("Answer key", "answers", items, answer),
  ];
});

const goTo = (questions) => go({ questions, worked: worked.checked ? "yes" : "no" });

worked.addEventListener("change", () => goTo(new URLSearchParams(location.search).get("questions") ?? ""));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const chosen = chapters.filter((chapter) => chapter.checked);
  const questions = chosen.flatMap((chapter) => Object.keys(questionsOf(chapter)));
  try {
    if (questions.length) goTo(await draw(questions, count.valueAsNumber));
    else report.value = "Choose at least one chapter.";
  } catch {
    report.value = "The questions did not load. Check your connection and try again.";
  }
});

/** Spread `total` different variants evenly over the questions, which keep their reading order. */
async function draw(questions, total) {
  const order = shuffled(questions).slice(0, total);
  const bank = await variantsOf(order);
  const items = questions.flatMap((question) => {
    if (!bank.has(question)) return [];
    const share = Math.ceil((total - order.indexOf(question)) / order.length);
    return shuffled(bank.get(question)).slice(0, share).map(({ name }) => `${question}.${name}`);
  });
  return items.join(" ");
}

async function variantsOf(questions) {
  const known = [...new Set(questions)].filter((question) => titles.has(question));
  return new Map(await Promise.all(known.map(async (q) => [q, await fetchVariants(q)])));
}

function shuffled(items) {
  const keyed = items.map((item) => [Math.random(), item]);
  return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
}

function sheet(title, className, items, content) {
  const missing = "<p>This site no longer has these numbers, or the address is mistyped.</p>";
  const entries = items.map(({ heading, variant }) => {
    const body = element("div", { innerHTML: variant ? content(variant) : missing });
    return element("div", { className: "item" }, element("h3", {}, heading), body);
  });
  return element("section", { className }, element("h2", {}, title), ...entries);
}

/** The fields of a question, as places to write. */
function blanks(innerHTML) {
  const fields = element("div", { innerHTML });
  for (const feedback of fields.querySelectorAll(".feedback")) feedback.remove();
  for (const input of fields.querySelectorAll("input")) {
    input.replaceWith(element("span", { className: input.type === "radio" ? "tick" : "blank" }));
  }
  return fields.innerHTML;
}
