// Reach the site's own files, wherever it is hosted.

export const ROOT = new URL("../..", import.meta.url).href;

export async function fetchText(path, options) {
  const response = await fetch(ROOT + path, options);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.text();
}

/** The variants of a practice question. The build writes U+E002 for the site's root. */
export async function fetchVariants(question) {
  const text = await fetchText(`generated/practice/${question}.json`, { cache: "no-cache" });
  return JSON.parse(text.replaceAll("\ue002", ROOT));
}
