// The Export, Import and Reset buttons of the progress page.

import * as store from "./store.js";
import { Refusal, exported, merge } from "./transfer.js";

const form = document.querySelector("form.progress");
const { save, load, file, erase, report } = form.elements;

save.addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([exported()], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "worked-ml-progress.json" }).click();
});

load.addEventListener("click", () => file.click());

file.addEventListener("change", async () => {
  try {
    const { changed, saved } = await merge(file.files[0]);
    report.value = saved
      ? `Imported. Items added or merged: ${changed}.`
      : "This browser’s storage is blocked or full, so not all was saved. Keep the file.";
  } catch (error) {
    const reason = error instanceof Refusal ? error.message : "The file could not be read.";
    report.value = `Nothing was imported. ${reason}`;
  }
  file.value = ""; // so that the same file can be chosen again
});

erase.addEventListener("click", () => {
  if (!confirm("Erase all your progress and code drafts from this browser?")) return;
  store.clear();
  report.value = "Your progress has been erased.";
});
