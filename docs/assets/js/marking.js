// Judge what was typed against the values that the build computed.

import { Unreadable, evaluate } from "./arithmetic.js";

/**
 * The verdict on the entries of one answer: its `kind`, the `faulty` entries, and either `text`
 * (which may quote the reader) or `html` (which comes from the build).
 */
export function judge(answer, entries) {
  const where = (test) => [...entries.keys()].filter(test);
  const blank = where((i) => !entries[i].trim());
  if (blank.length) {
    const text = blank.length < entries.length ? "Fill in every box." : "Not answered yet.";
    return { kind: "blank", faulty: [], text };
  }
  const typed = [];
  for (const [i, entry] of entries.entries()) {
    try {
      typed.push(evaluate(entry));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return { kind: "unreadable", faulty: [i], text: `I can’t read that. ${error.message}` };
    }
  }
  const misses = (values, tolerance) =>
    where((i) => Math.abs(typed[i] - values[i]) > tolerance + 1e-9 + 1e-13 * Math.abs(values[i]));

  const faulty = misses(answer.values, answer.tolerance);
  if (!faulty.length) return { kind: "right", faulty, text: "Right." };
  const mistake = answer.mistakes.find(({ values }) => !misses(values, answer.tolerance).length);
  if (mistake) return { kind: "wrong", faulty, html: `Not yet. ${mistake.feedback}` };
  if (!misses(answer.values, 20 * answer.tolerance).length) {
    return { kind: "wrong", faulty, text: "Close. Keep more digits, and round only at the end." };
  }
  const some = faulty.length < entries.length;
  const text = some ? `Not yet. Check entry ${faulty.map((i) => i + 1).join(" and ")}.` : "Not yet.";
  return { kind: "wrong", faulty, text };
}
