// Show the frame that a slider points at. The old frame stays until the new one is ready to paint.

import { ROOT } from "./site.js";

for (const figure of document.querySelectorAll("figure.slider")) {
  const { settings, frames } = JSON.parse(figure.dataset.slider);
  const input = figure.querySelector("input");
  const readout = figure.querySelector(".readout");
  const panels = figure.querySelector(".panels");
  const loaded = new Map();

  function load(index) {
    if (!loaded.has(index)) {
      const frame = Promise.all(frames[index].map((path, i) => panel(panels.children[i], path)));
      frame.catch(() => loaded.delete(index)); // so that it is tried again
      loaded.set(index, frame);
    }
    return loaded.get(index);
  }

  async function show() {
    const index = input.valueAsNumber;
    input.ariaValueText = settings[index];
    const frame = await load(index).catch(() => null);
    if (index !== input.valueAsNumber) return; // the reader has moved on
    if (frame) panels.replaceChildren(...frame);
    panels.classList.toggle("stale", !frame);
    readout.textContent = frame ? settings[index] : `${settings[index]} (did not load)`;
    for (const next of [index - 1, index + 1]) if (frames[next]) load(next);
  }

  input.addEventListener("input", show);
  if (input.value !== input.defaultValue) show(); // it was moved before this script arrived
}

async function panel(model, path) {
  const image = model.cloneNode();
  image.loading = "eager";
  image.src = ROOT + path;
  await image.decode();
  return image;
}
