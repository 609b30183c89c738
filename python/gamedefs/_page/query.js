// What can be typed into the search box and the filters: words, "phrases" and comparisons such as key=value.

const TERM = /(?:"([^"]*)"|([^\s"=<>!]+))\s*(!=|<=|>=|=|<|>)\s*(?:"([^"]*)"?|([^\s"]*))|"([^"]*)"?|([^\s"]+)/g;
const NUMERAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;
const ORDERINGS = new Map([
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

/** A word is {word, pattern}. A comparison is {key, fitsKey, fitsValue}. Letter case never matters. */
function parseQuery(text) {
  const terms = [];
  for (const [, quotedKey, bareKey, operator, quotedValue, bareValue, phrase, bareWord] of text.matchAll(TERM)) {
    const [key, word] = [quotedKey ?? bareKey, phrase ?? bareWord];
    if (operator)
      terms.push({ key, fitsKey: wildcard(key), fitsValue: comparison(operator, quotedValue ?? bareValue) });
    else if (word) terms.push({ word, pattern: new RegExp(literally(word), "i") });
  }
  return terms;
}

const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** NaN for anything but a number, a flag or a numeral. */
function numberIn(value) {
  return typeof value === "string" ? (NUMERAL.test(value) ? Number(value) : NaN) : Number(value ?? NaN);
}

/** With nothing after the operator, any value will do. */
function comparison(operator, wanted) {
  const number = numberIn(wanted);
  if (wanted === "") return (value) => value !== null;
  if (ORDERINGS.has(operator)) return (value) => ORDERINGS.get(operator)(numberIn(value), number);
  const fits = wildcard(wanted);
  const equals = (value) =>
    value !== null && (numberIn(value) === number || fits(String(value)) || String(value).split(/\s+/).some(fits));
  return operator === "=" ? equals : (value) => !equals(value);
}

/** A test of a whole text, where * stands for anything. As a regular expression, many stars could take for ever. */
function wildcard(pattern) {
  const [first, ...middle] = pattern.toLowerCase().split("*");
  const last = middle.pop();
  return (original) => {
    const text = original.toLowerCase();
    if (last === undefined) return text === first;
    if (!text.startsWith(first)) return false;
    let at = first.length;
    for (const part of middle) {
      at = text.indexOf(part, at);
      if (at < 0) return false;
      at += part.length;
    }
    return text.length - last.length >= at && text.endsWith(last);
  };
}

/** A test of whether a row of cells meets every term, and the keys that name none of the columns. */
function rowFilter(text, columns) {
  const unknown = [];
  const tests = parseQuery(text).map((term) => {
    if (term.word) return (row) => row.some((cell) => cell !== null && term.pattern.test(cell));
    const meant = [...columns.keys()].filter((column) => term.fitsKey(columns[column]));
    if (!meant.length) unknown.push(term.key);
    return (row) => meant.some((column) => term.fitsValue(row[column]));
  });
  const complaint = unknown.length ? `; no column is called “${visible(unknown[0])}”` : "";
  return { accepts: (row) => tests.every((test) => test(row)), complaint };
}

/** The text as children for an element, with the words of the terms marked. */
function marked(text, terms) {
  const words = terms.filter((term) => term.word).map((term) => literally(term.word));
  if (!words.length) return [text];
  const parts = text.split(new RegExp(`(${words.join("|")})`, "i"));
  return parts.map((part, index) => (index % 2 ? element("mark", {}, part) : part));
}
