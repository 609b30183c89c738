// The tree at the side: the overview, the findings, the tables, and the files in their folders.

const FEW_TABLES = 8;
const naturally = new Intl.Collator("en", { numeric: true }).compare;

class Contents {
  #current = null;

  constructor(data) {
    this.data = data;
    const tables = data.tables.map(({ name, rows }) =>
      this.#leaf(name, address({ table: name }), () => span("amount", rows.length.toLocaleString("en"))),
    );
    this.overview = this.#leaf("Overview", "#");
    this.findings = this.#leaf("Findings", "#findings", () => badges(tallyOf(data.findings)));
    this.tables = this.#branch("group", "Tables", tables, () => span("amount", tables.length));
    this.files = this.#branch("group", "Files", this.#inside(data.files, 0), () =>
      span("amount", data.files.length.toLocaleString("en")),
    );
    this.tables.open = tables.length <= FEW_TABLES;
    this.files.open = true;
    const groups = [this.tables, this.files].filter((group) => group.children.length);
    this.tree = new Tree("Contents", 26, [this.overview, this.findings, ...groups]);
  }

  /** Marks the entry of a view, and opens the folders around it. */
  mark({ file, table, entry }) {
    let item = entry ? this[entry] : null;
    if (table) {
      this.tables.open = true;
      item = this.tables.children[this.data.tables.indexOf(table)];
    }
    for (let folder = file && this.files; folder?.children; folder = item) {
      folder.open = true;
      item = childrenOf(folder).find(
        (child) => child.file === file || (child.prefix && file.path.startsWith(child.prefix)),
      );
    }
    if (item === this.#current) return;
    if (this.#current) this.#current.isCurrent = null;
    this.#current = item;
    if (item) item.isCurrent = "page";
    this.tree.refresh();
    if (item) this.tree.moveTo(this.tree.items.indexOf(item));
  }

  #leaf(label, href, drawAfter = () => null) {
    const draw = () => [twisty(), rowLink(href, element("span.label", { title: label }, label), drawAfter())];
    return { kind: "leaf", label, href, draw };
  }

  #branch(kind, label, children, drawAfter) {
    const draw = () => [twisty(), element("span.label", { title: label }, label), drawAfter()].flat();
    return { kind, label, children, draw };
  }

  /** The folders and then the files of one folder, whose own path takes up `skipped` characters. */
  #inside(files, skipped) {
    const [byFolder, leaves] = [new Map(), []];
    for (const file of files) {
      const end = file.path.indexOf("/", skipped);
      if (end < 0) leaves.push(new FileEntry(this.data, file, file.path.slice(skipped)));
      else addTo(byFolder, file.path.slice(0, end + 1), file);
    }
    const folders = [...byFolder].map(([prefix, members]) => {
      let tally = null;
      const drawBadges = () => badges((tally ??= tallyOf(members.flatMap((file) => this.data.findingsIn(file)))));
      const children = () => this.#inside(members, prefix.length);
      return { ...this.#branch("folder", prefix.slice(skipped, -1) || "/", children, drawBadges), prefix };
    });
    const byLabel = (a, b) => naturally(a.label, b.label);
    return folders.sort(byLabel).concat(leaves.sort(byLabel));
  }
}

/** A class that works everything out when asked, because one folder can hold 100,000 files. */
class FileEntry {
  kind = "leaf";

  constructor(data, file, label) {
    this.data = data;
    this.file = file;
    this.label = label;
  }

  href() {
    return address({ file: this.file.path });
  }

  draw() {
    const label = element("span.label", { title: this.file.path }, this.label);
    return [twisty(), rowLink(this.href(), label, badges(tallyOf(this.data.findingsIn(this.file))))];
  }
}
