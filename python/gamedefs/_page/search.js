// Searching every path, name and value.
//
// A line is found if it meets some term, and its surroundings meet the rest: a word may be in the file's path or in the
// name of a section around it, and a comparison may hold for another value of its section. Sets of terms are bit masks.

const MOST_TERMS = 30;
const MOST_RESULTS = 10000;
const LONGEST_EXCERPT = 240;
/** How long a search may keep the page from answering, in milliseconds. */
const SEARCH_SLICE = 25;

class Search {
  total = 0;
  /** Files come first, then sections, then values: what defines a name is wanted before what mentions it. */
  #ranks = [[], [], []];
  #byTree = new Map();
  #nextFile = 0;

  constructor(data, text) {
    this.data = data;
    this.terms = parseQuery(text).slice(0, MOST_TERMS);
    this.all = 2 ** this.terms.length - 1;
    this.words = this.terms.reduce((mask, term, bit) => (term.word ? mask | (1 << bit) : mask), 0);
  }

  get results() {
    return this.#ranks.flat().slice(0, MOST_RESULTS);
  }

  /** Searches for a while, and returns whether it has finished. */
  advance() {
    const [{ files }, deadline] = [this.data, performance.now() + SEARCH_SLICE];
    while (this.terms.length && this.#nextFile < files.length) {
      if (performance.now() > deadline) return false;
      this.#searchFile(files[this.#nextFile++]);
    }
    return true;
  }

  #searchFile(file) {
    const inPath = this.#wordsIn(file.path);
    if (inPath === this.all) this.#keep(0, file, [{}]);
    // Files that share a tree share its hits, as long as their paths meet the same terms.
    const key = `${file.tree} ${inPath}`;
    if (!this.#byTree.has(key)) this.#byTree.set(key, this.#searchTree(this.data.trees[file.tree], inPath));
    const { sections, values } = this.#byTree.get(key);
    this.#keep(1, file, sections);
    this.#keep(2, file, values);
  }

  #keep(rank, file, hits) {
    const kept = this.#ranks[rank];
    this.total += hits.length;
    for (let at = 0; at < hits.length && kept.length < MOST_RESULTS; at++) kept.push({ file, ...hits[at] });
  }

  #searchTree(roots, inPath) {
    const [hits, names] = [{ sections: [], values: [] }, []];
    let ordinal = 0;
    const search = (nodes, around) => {
      const masks = nodes.map((node) => this.#termsMetBy(node, names));
      const beside = masks.reduce((all, mask) => all | mask, 0) & ~this.words;
      nodes.forEach((node, at) => {
        if (masks[at] && (masks[at] | around | beside) === this.all) {
          (isSection(node) ? hits.sections : hits.values).push({ node, ordinal });
        }
        ordinal++;
        if (!isSection(node)) return;
        names.push(node[NAME]);
        search(node[CONTENT], around | masks[at]);
        names.pop();
      });
    };
    search(roots, inPath);
    return hits;
  }

  #wordsIn(text) {
    return this.terms.reduce((mask, term, bit) => (term.pattern?.test(text) ? mask | (1 << bit) : mask), 0);
  }

  #termsMetBy(node, sectionNames) {
    if (isSection(node)) return this.#wordsIn(node[NAME]);
    let mask = 0;
    for (let bit = 0; bit < this.terms.length; bit++) {
      const term = this.terms[bit];
      const isMet = term.word
        ? term.pattern.test(node[NAME]) || term.pattern.test(node[CONTENT])
        : namesKey(term, node[NAME], sectionNames) && term.fitsValue(node[CONTENT]);
      if (isMet) mask |= 1 << bit;
    }
    return mask;
  }
}

/** A key with dots may take in the nearest sections, as in damage.default. */
function namesKey({ key, fitsKey }, name, sectionNames) {
  if (fitsKey(name)) return true;
  return key.includes(".") && sectionNames.findLast((outer) => fitsKey((name = `${outer}.${name}`))) !== undefined;
}

/** The part of a long value in which a word was found. */
function excerpt(text, terms) {
  if (text.length <= LONGEST_EXCERPT) return text;
  const found = terms.map((term) => (term.word ? text.search(term.pattern) : -1)).find((at) => at >= 0) ?? 0;
  const start = Math.max(0, found - LONGEST_EXCERPT / 4);
  const end = start + LONGEST_EXCERPT;
  return (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
}

function searchView(data, text) {
  const search = new Search(data, text);
  const mark = (words) => marked(words, search.terms);
  const hrefOf = ({ file, node, ordinal }) =>
    node ? addressOfNode(data, file, node, ordinal) : address({ file: file.path });
  const draw = (hit) => {
    const { file, node, ordinal } = hit;
    const link = rowLink(hrefOf(hit), mark(placeName(file.path, node?.[LINE])));
    if (!node) return element("div.result", {}, element("div.found", {}, link));
    const rest = isSection(node)
      ? [node[REMARK] && span("remark", " ", node[REMARK])]
      : [span("equals", " = "), span("value", mark(excerpt(node[CONTENT], search.terms)))];
    const found = element(
      `div.found.${isSection(node) ? "section" : "field"}`,
      {},
      span("name", mark(node[NAME])),
      rest,
    );
    const around = span("remark", " ", mark(data.sectionsAround(file, ordinal).join(" › ")));
    return element("div.result", {}, found, element("div.place", {}, link, around));
  };
  const list = new List({ label: "Results", rowHeight: 53, draw, activate: (hit) => go(hrefOf(hit)) });
  const facts = statusLine("Searching…");
  let isFinished = false;
  const proceed = () => {
    // A search whose view has been left waits until the view comes back.
    if (isFinished || !list.element.isConnected) return;
    isFinished = search.advance();
    if (!isFinished) return setTimeout(proceed);
    list.setItems(search.results);
    const cut = search.total > MOST_RESULTS ? `; the first ${MOST_RESULTS.toLocaleString("en")} are listed` : "";
    facts.textContent = `${count(search.total, "result")} for “${visible(text)}”${cut}`;
  };
  const parts = [heading("Search", facts), list.element];
  return { search: text, title: `Search: ${text}`, list, parts, start: proceed, resume: proceed };
}
