// Read a number as people type it: 13/68, 0,191, 1e-3, √2/2. Nothing typed is ever run as code.

export const MAX_LENGTH = 100;
export const MAX_DEPTH = 10;

/** Thrown with a message for the reader, when an entry has no single clear value. */
export class Unreadable extends Error {}

const FUNCTIONS = new Map([
  ["sqrt", Math.sqrt],
  ["exp", Math.exp],
  ["ln", Math.log],
  ["log", Math.log],
  ["log2", Math.log2],
  ["log10", Math.log10],
]);
const CONSTANTS = new Map([
  ["pi", Math.PI],
  ["e", Math.E],
]);
const SPELLINGS = [
  [/[−–—‐‑]/g, "-"],
  [/\*\*/g, "^"],
  [/[×·⋅]|(?<=[\d)] ?)x(?= ?[\d(])/g, "*"],
  [/[÷⁄∕]/g, "/"],
  [/√/g, " sqrt "],
  [/π/g, " pi "],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
  [/^(?:\p{L}\w* ?)?[=≈] ?/u, ""], // t = 0.5
];
const TOKEN = /[.,]?\d[\d.,]*(?:e[-+]?\d+)?|log(?:2|10)(?= ?\()|[a-z]+|\S/gu;
const isNumeral = (token = "") => /^[.,]?\d/.test(token);

export function evaluate(text) {
  if (text.trim().length > MAX_LENGTH) throw new Unreadable(`Use at most ${MAX_LENGTH} characters.`);
  const plain = normalise(text);
  if (/^\([^()]*,[^()]*\)$|;|, /.test(plain)) throw new Unreadable("Put one number in each box.");
  const value = parse(plain.match(TOKEN) ?? []);
  if (!Number.isFinite(value)) throw new Unreadable("It has no finite value.");
  return value;
}

function normalise(text) {
  const compact = text
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^($&)")
    .replace(/(\d*) ?([¼-¾⅐-⅞])/g, (_, whole, part) => `(${whole || 0}+${part})`)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
  const plain = SPELLINGS.reduce((s, [from, to]) => s.replace(from, to), compact).trim();
  const isGrouped = /^-?[1-9]\d{0,2}([ '’]\d{3})+([.,]\d+)?$/.test(plain);
  return isGrouped ? plain.replace(/[ '’]/g, "") : plain;
}

function numeral(token) {
  const [digits, exponent = "0"] = token.split("e");
  let plain = digits.replace(",", ".");
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    throw new Unreadable(`${digits} could be ${plain} or ${digits.replace(",", "")}: type one of those.`);
  }
  if (!/^\d*\.?\d*$/.test(plain)) {
    const grouped = /^([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(digits);
    if (!grouped) throw new Unreadable(`${digits} is not one number.`);
    plain = `${grouped[1].replace(/\D/g, "")}.${grouped[3] ?? 0}`;
  }
  return Number(`${plain}e${exponent}`);
}

function parse(tokens) {
  let depth = 0;
  const take = (token) => tokens[0] === token && tokens.shift();
  const unexpected = () =>
    new Unreadable(tokens.length ? `“${tokens[0]}” does not belong there.` : "It ends too soon.");

  function sum() {
    let value = product();
    while (tokens[0] === "+" || tokens[0] === "-") value += product();
    return value;
  }

  function product() {
    let value = signed();
    for (let divided = false; ; ) {
      if (take("*")) {
        value *= signed();
        divided = false;
      } else if (take("/")) {
        value /= signed();
        divided = true;
      } else if (tokens[0] === "(" || FUNCTIONS.has(tokens[0]) || tokens[0] === "pi") {
        if (divided) throw new Unreadable("Add brackets to show what is under the fraction bar.");
        value *= power();
      } else return value;
    }
  }

  function signed() {
    if (take("-")) return -signed();
    return take("+") ? signed() : power();
  }

  function power() {
    const base = atom();
    if (take("%")) return base / 100;
    return take("^") ? base ** signed() : base;
  }

  function atom() {
    if (isNumeral(tokens[0])) return numeral(tokens.shift());
    if (CONSTANTS.has(tokens[0])) return CONSTANTS.get(tokens.shift());
    if (FUNCTIONS.has(tokens[0])) return call(FUNCTIONS.get(tokens.shift()));
    if (!take("(")) throw unexpected();
    if (++depth > MAX_DEPTH) throw new Unreadable(`Nest brackets at most ${MAX_DEPTH} deep.`);
    const value = sum();
    if (!take(")")) throw tokens.length ? unexpected() : new Unreadable("A bracket is not closed.");
    depth--;
    return value;
  }

  function call(apply) {
    const isBracketed = tokens[0] === "(";
    const value = apply(atom());
    if (!isBracketed && ["^", "(", "pi"].includes(tokens[0])) {
      throw new Unreadable("Add brackets to show what the function applies to.");
    }
    return value;
  }

  const value = sum();
  if (tokens.length) throw unexpected();
  return value;
}
