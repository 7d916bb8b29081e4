// The Check and New numbers buttons of a practice question.

import { judge } from "./marking.js";
import { fetchVariants } from "./site.js";
import * as store from "./store.js";

const exercise = document.querySelector(".controls[data-exercise]")?.dataset.exercise;

for (const form of document.querySelectorAll("form.practice")) {
  const part = (name) => form.querySelector(`.${name}`);
  const prefix = `solved/${exercise ?? form.dataset.question}/`;
  let variants;

  function tally() {
    const solved = store.entries(prefix).length;
    part("tally").textContent = solved ? `${solved} solved` : "";
  }

  /** Call `action` with the place of the variant on show, once the variants have arrived. */
  async function withVariants(action) {
    try {
      variants ??= await fetchVariants(form.dataset.question);
    } catch {
      part("tally").textContent = "The answers did not load. Check your connection and try again.";
      return;
    }
    tally();
    action(variants.findIndex(({ name }) => name === form.dataset.variant));
  }

  function check(place) {
    if (place < 0) {
      part("tally").textContent = "This question has changed. Reload the page.";
      return;
    }
    const { answers, name } = variants[place];
    const kinds = [...form.querySelectorAll("fieldset")].map((set, i) => mark(set, answers[i]));
    if (kinds.every((kind) => kind === "right") && !store.set(prefix + name, true)) {
      part("tally").textContent += ", but this browser is not saving progress";
    }
  }

  function showAnother(place) {
    const others = [...variants.slice(place + 1), ...variants.slice(0, Math.max(place, 0))];
    const next = others.find(({ name }) => !store.get(prefix + name)) ?? others[0];
    form.dataset.variant = next.name;
    part("solution").open = false;
    part("prompt").innerHTML = next.prompt;
    part("fields").innerHTML = next.fields;
    part("worked").innerHTML = next.key + next.working;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    withVariants(check);
  });
  form.elements.another.addEventListener("click", () => withVariants(showAnother));
  form.addEventListener("input", ({ target }) => show(target.closest("fieldset"), { faulty: [] }));
  store.watch(tally);
}

function mark(fieldset, answer) {
  const boxes = [...fieldset.querySelectorAll("[type=text]")];
  const chosen = fieldset.querySelector(":checked")?.value ?? "";
  const verdict = judge(answer, boxes.length ? boxes.map((box) => box.value) : [chosen]);
  show(fieldset, verdict);
  return verdict.kind;
}

function show(fieldset, { kind = "", faulty, text = "", html }) {
  const feedback = fieldset.querySelector(".feedback");
  fieldset.dataset.verdict = kind;
  if (html) feedback.innerHTML = html;
  else feedback.textContent = text;
  fieldset.querySelectorAll("[type=text]").forEach((box, i) => {
    box.ariaInvalid = faulty.includes(i);
  });
}
