// Progress as a file: {"product": "worked-ml", "format": 1, "items": {key: value}}.

import * as store from "./store.js";

const MAX_BYTES = 20_000_000;
const MAX_ITEMS = 5000;

/** Thrown with a message for the reader, before anything has been changed. */
export class Refusal extends Error {}

export function exported() {
  const items = Object.fromEntries(store.entries());
  return JSON.stringify({ product: "worked-ml", format: store.FORMAT, items }, null, 1);
}

/** Add a file's items to those here. Returns how many changed, and whether all were saved. */
export async function merge(file) {
  if (file.size > MAX_BYTES) throw new Refusal(`It is larger than ${MAX_BYTES / 1e6} MB.`);
  const changes = read(await file.arrayBuffer())
    .map(([key, value]) => [key, combine(store.get(key), value)])
    .filter(([key, value]) => value !== store.get(key));
  const long = changes.find(([key, value]) => !store.isValid(key, value));
  if (long) throw new Refusal(`The two versions of ${long[0]} are too long to keep together.`);
  const saved = changes.map(([key, value]) => store.set(key, value));
  return { changed: changes.length, saved: saved.every(Boolean) };
}

function read(bytes) {
  let content;
  try {
    content = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new Refusal("It is damaged, or is not a progress file saved as UTF-8.");
  }
  if (content?.product !== "worked-ml") throw new Refusal("It is not a Worked ML progress file.");
  const { format, items } = content;
  if (Number.isInteger(format) && format > store.FORMAT) {
    throw new Refusal(`It has format ${format}, from a newer version of this site.`);
  }
  if (format !== store.FORMAT || items?.constructor !== Object) {
    throw new Refusal("It is damaged: its format or its items are missing.");
  }
  const entries = Object.entries(items);
  if (entries.length > MAX_ITEMS) throw new Refusal(`It has more than ${MAX_ITEMS} items.`);
  const damaged = entries.find(([key, value]) => !store.isValid(key, value));
  if (damaged) throw new Refusal(`It is damaged at the item “${damaged[0].slice(0, 80)}”.`);
  return entries;
}

/** Two drafts of the same code are both kept, the imported one as comments under the other. */
function combine(here, imported) {
  if (typeof here !== "string" || !here.trim() || here === imported) return imported;
  const comments = `# Imported draft:\n${imported.trimEnd().replace(/^/gm, "# ")}\n`;
  return !imported.trim() || here.includes(comments) ? here : `${here.trimEnd()}\n\n${comments}`;
}
