// One file as a tree of sections, with its findings and the references to it at their lines.

/** Levels of a file start open for as long as they come to no more rows than this. */
const OPEN_ROWS = 300;
const NAMED_REFERRERS = 3;

function fileView(data, file, parts) {
  const outline = new Outline(data, file);
  const line = Number(parts.get("line"));
  const target = outline.items[Number(parts.get("node")) - 1] ?? outline.itemAt(line);
  outline.openFirstLevels();
  for (let item = target; item; item = item.parent) item.open = Boolean(item.children);
  if (target) target.isCurrent = "location";

  const tree = new Tree(visible(file.path), 24, outline.roots);
  tree.element.classList.add("source");
  const openAll = (open) => {
    for (const item of outline.items) item.open = open && Boolean(item.children);
    tree.refresh();
    tree.moveTo(tree.cursor);
  };
  const folderEnd = file.path.lastIndexOf("/") + 1;
  const name = [span("faint", file.path.slice(0, folderEnd)), file.path.slice(folderEnd)];
  const sections = outline.items.filter((item) => isSection(item.node)).length;
  const sizes = `${count(sections, "section")}, ${count(outline.items.length - sections, "value")}`;
  const facts = [outline.items.length ? sizes : "Nothing to show", describeTally(tallyOf(data.findingsIn(file)))];
  const controls = sections
    ? [button("Expand all", () => openAll(true)), button("Collapse all", () => openAll(false))]
    : [];
  return {
    file,
    title: file.path,
    list: tree,
    parts: [heading(name, statusLine(facts.filter(Boolean).join(" · ")), controls), tree.element],
    start: () => target && tree.moveTo(tree.items.indexOf(target), true),
  };
}

/** The items of a file's tree. */
class Outline {
  /** Those of nodes, by ordinal. */
  items = [];
  #byLine;

  constructor(data, file) {
    this.data = data;
    this.roots = this.#itemsOf(data.trees[file.tree], null);
    const firstOnLine = new Map(this.items.toReversed().map((item) => [item.node[LINE], item]));
    firstOnLine.delete(0);
    this.#byLine = [...firstOnLine.values()].sort((a, b) => a.node[LINE] - b.node[LINE]);

    const [notes, references] = [new Map(), new Map()];
    for (const finding of data.findingsIn(file)) {
      const item = this.itemAt(finding.link[1]);
      addTo(notes, item, findingItem(finding, item?.node[LINE]));
      for (let around = item; around; around = around.parent) around.tally = tallyOf([finding], around.tally);
    }
    for (const reference of data.referencesTo(file)) addTo(references, this.itemAt(reference.node[LINK][1]), reference);
    for (const [item, group] of references) addTo(notes, item, this.#referencesItem(group));
    this.roots = this.#withNotes(this.roots, undefined, notes);
  }

  /** The first item on a line, or else on the nearest line before it: a finding can be about a brace or a comment. */
  itemAt(line) {
    return this.#byLine[lastWhere(this.#byLine.length, (index) => this.#byLine[index].node[LINE] <= line)];
  }

  openFirstLevels() {
    let [level, rows] = [this.roots, this.roots.length];
    while (level.length) {
      const sections = level.filter((item) => item.node && item.children);
      level = sections.flatMap((item) => item.children);
      rows += level.length;
      if (rows > OPEN_ROWS && sections.length > 1) return;
      for (const item of sections) item.open = true;
    }
  }

  #itemsOf(nodes, parent) {
    return nodes.map((node) => {
      const item = { kind: isSection(node) ? "section" : "field", label: node[NAME], node, parent };
      item.href = () => addressOfLink(this.data, node[LINK]);
      item.draw = () => this.#drawNode(item);
      this.items.push(item);
      if (isSection(node) && node[CONTENT].length) item.children = this.#itemsOf(node[CONTENT], item);
      return item;
    });
  }

  /** Notes go first inside a section or file, and otherwise after their item. */
  #withNotes(items, parent, notes) {
    const placed = items.flatMap((item) => {
      if (!item.children) return [item].concat(notes.get(item) ?? []);
      item.children = this.#withNotes(item.children, item, notes);
      return [item];
    });
    return (notes.get(parent) ?? []).concat(placed);
  }

  #drawNode({ node, href, open, children, tally }) {
    const [name, line, content, link, remark] = node;
    // A number names nothing, so in `tank = 50` it is the key that leads somewhere.
    const leadsByName = link && (isSection(node) || content === "" || NUMERAL.test(content));
    const text = [span("name", rowLink(leadsByName && href(), name))];
    if (!isSection(node)) text.push(span("equals", " = "), span("value", rowLink(!leadsByName && href(), content)));
    const after = [remark && span("remark", " ", remark), children && !open && badges(tally)].flat();
    return [gutter(line), twisty(), span("text", text, after)];
  }

  #referencesItem(references) {
    const total = references.reduce((sum, { files }) => sum + files.length, 0);
    const names = new Set();
    for (const { files } of references) {
      for (const { path } of files.slice(0, NAMED_REFERRERS + 1)) names.add(path.slice(path.lastIndexOf("/") + 1));
      if (names.size > NAMED_REFERRERS) break;
    }
    const examples = [...names].slice(0, NAMED_REFERRERS).join(", ") + (names.size > NAMED_REFERRERS ? ", …" : "");
    const item = {
      kind: "references",
      label: "Referenced by",
      children: () =>
        references.flatMap((reference) => reference.files.map((file) => new Referrer(this.data, file, reference))),
      draw: () => [
        gutter(0),
        twisty(),
        span("text", `Referenced by ${count(total, "place")}`, !item.open && `: ${examples}`),
      ],
    };
    return item;
  }
}

/** One place that refers to a line. There can be one for every file of the page. */
class Referrer {
  kind = "referrer";

  constructor(data, file, reference) {
    this.data = data;
    this.file = file;
    this.reference = reference;
    this.label = file.path;
  }

  href() {
    return addressOfNode(this.data, this.file, this.reference.node, this.reference.ordinal);
  }

  draw() {
    const { node, ordinal } = this.reference;
    const names = [...this.data.sectionsAround(this.file, ordinal), node[NAME]];
    const link = rowLink(this.href(), placeName(this.file.path, node[LINE]));
    return [gutter(0), twisty(), span("text", link, span("remark", " ", names.join(" › ")))];
  }
}

function findingItem(finding, lineAbove) {
  const draw = () => [
    gutter(finding.line === lineAbove ? 0 : finding.line),
    twisty(),
    span("text", drawFinding(finding)),
  ];
  return { kind: `finding.${finding.severity}`, label: finding.severity, draw };
}

const gutter = (line) => span("gutter", line ? `${line} ` : "");
