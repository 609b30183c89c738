// Making elements. Text enters the page only through here, and only as text nodes.

const UNSEEN = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Spells out the characters that would be invisible, or would reorder their neighbours. */
function visible(text) {
  return text.replace(UNSEEN, (character) => {
    const code = character.charCodeAt(0);
    return code < 32 ? String.fromCharCode(0x2400 + code) : `\\u${code.toString(16).padStart(4, "0")}`;
  });
}

/** `selector` is a tag with any classes, such as "span.name". Children that are null or false are left out. */
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.replace(/^on/, ""), value);
    else if (value != null) made.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child != null && child !== false) made.append(child instanceof Node ? child : visible(String(child)));
  }
  return made;
}

const span = (kind, ...children) => element(`span.${kind}`, {}, ...children);

/** A link inside a list. Tab passes it by, because the list has its own keys. */
const rowLink = (href, ...children) =>
  href ? element("a", { href, tabindex: -1 }, ...children) : span("plain", ...children);

const button = (label, onclick) => element("button", { type: "button", onclick }, label);

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Such as "3 of 20 rows". */
const share = (shown, all, noun) => (shown === all ? "" : `${shown.toLocaleString("en")} of `) + count(all, noun);

/** A badge for each severity in a tally. */
function badges(tally) {
  return SEVERITIES.filter((severity) => tally?.[severity]).map((severity) => {
    const label = count(tally[severity], severity);
    return element(`span.badge.${severity}`, { role: "img", "aria-label": label, title: label }, tally[severity]);
  });
}

/** The top of a view: its name, a line of facts that is read out when it changes, and its controls. */
function heading(name, facts, ...controls) {
  const words = element("div.words", {}, element("h1", {}, name), facts);
  return element("div.heading", {}, words, element("div.controls", {}, ...controls));
}

const statusLine = (...children) => element("p.facts", { role: "status" }, ...children);

/** A text box from which Enter and the down arrow lead into `list`. */
function filterBox(label, placeholder, value, list, oninput) {
  const onkeydown = (event) => leadsOnward(event) && list.focus();
  return element("input", {
    type: "search",
    "aria-label": label,
    spellcheck: false,
    placeholder,
    value,
    oninput,
    onkeydown,
  });
}

function leadsOnward(event) {
  const leads = !event.isComposing && (event.key === "Enter" || event.key === "ArrowDown");
  if (leads) event.preventDefault();
  return leads;
}
