// Each editor on the page: its draft, its buttons, and what a run shows. All output stays text.

import * as store from "../store.js";
import { indentPython } from "./indent.js";
import { Session } from "./session.js";

const ENDINGS = {
  stopped: "Stopped.",
  unloadable: "Python could not be loaded. Check your connection, and press Run to try again.",
  crashed: "Python crashed. Press Run to start it again.",
};

for (const editor of document.querySelectorAll("[data-editor]")) {
  const area = editor.querySelector("textarea");
  const status = editor.querySelector("[role=status]");
  indentPython(area);
  keepDraft(editor, area, status);
  runOnRequest(editor, area, status);
}

function keepDraft(editor, area, status) {
  const key = `draft/${editor.dataset.editor}`;
  const reset = editor.querySelector("[data-reset]");
  const label = reset.textContent;
  let discarded; // the draft that "Start again" replaced, until the reader types

  function save(code) {
    if (code === area.defaultValue) store.remove(key);
    else if (!store.set(key, code)) status.textContent = "This draft cannot be saved: keep a copy.";
  }

  area.addEventListener("input", () => {
    discarded = undefined;
    save(area.value);
  });
  reset.addEventListener("click", () => {
    const next = discarded ?? area.defaultValue;
    discarded = discarded === undefined && area.value !== next ? area.value : undefined;
    save(next);
  });
  store.watch(() => {
    const code = store.get(key) ?? area.defaultValue;
    if (area.value !== code) area.value = code;
    reset.textContent = discarded === undefined ? label : "Bring my code back";
  });
}

function runOnRequest(editor, area, status) {
  const [run, stop, progress, output, report] = [
    "[data-run]", "[data-stop]", "progress", ".output", ".report",
  ].map((selector) => editor.querySelector(selector));
  const exercise = editor.dataset.task;
  const session = new Session(show);

  function setBusy(busy) {
    const focused = [run, stop].includes(document.activeElement);
    run.hidden = busy;
    stop.hidden = !busy;
    if (focused) (busy ? stop : run).focus({ preventScroll: true });
  }

  function say(text, outcome = "") {
    if (status.textContent !== text) status.textContent = text;
    editor.dataset.outcome = outcome;
  }

  function start() {
    if (run.hidden) return;
    output.textContent = "";
    output.hidden = report.hidden = true;
    setBusy(true);
    say("Running…");
    session.run(area.value, exercise && editor.dataset.editor);
  }

  function show({ type, text = "", passed, loaded = 0, total = 1 }) {
    progress.hidden = type !== "loading";
    if (type === "loading") {
      progress.value = loaded / total;
      say(loaded < total ? "Loading Python…" : "Starting Python…");
    } else if (type === "running") {
      say("Running…");
    } else if (type === "output") {
      output.hidden = false;
      output.append(text);
    } else {
      const [headline, ...details] = type === "done" ? text.split("\n\n") : [ENDINGS[type], text];
      say(headline, passed ? "passed" : "failed");
      report.textContent = details.join("\n\n");
      report.hidden = !report.textContent;
      setBusy(false);
      if (passed && exercise) store.set(`task/${exercise}`, true);
    }
  }

  run.addEventListener("click", start);
  // Stop takes the place of Run, so the second click of a double click must not count.
  stop.addEventListener("click", (event) => event.detail < 2 && session.stop());
  area.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      start();
    }
  });
}
