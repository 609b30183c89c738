// A list of items that open and close, with the usual keys of a tree.
//
// An item has a `label` to type ahead by, `draw()` for its contents, and may have a `href`. One that can open has
// `children`: an array, or a function that makes it when first needed.

const TYPING_PAUSE = 700;

function childrenOf(item) {
  if (typeof item.children === "function") item.children = item.children();
  return item.children;
}

class Tree extends List {
  #typed = { text: "", at: 0 };

  constructor(label, rowHeight, roots) {
    const draw = (item) => {
      const made = element(`div.row.${item.kind}`, {}, item.draw());
      made.style.setProperty("--depth", item.depth);
      return made;
    };
    const activate = (item) => {
      const href = typeof item.href === "function" ? item.href() : item.href;
      if (href) go(href);
      else this.#toggle(item);
    };
    super({ role: "tree", label, rowHeight, draw, activate });
    this.roots = roots;
    this.refresh();
  }

  /** Lists the items that are not inside a closed one. The cursor stays on its item, or else the nearest around it. */
  refresh() {
    const items = [];
    const add = (siblings, parent, depth) =>
      siblings.forEach((item, place) => {
        item.parent = parent;
        item.depth = depth;
        item.place = place;
        items.push(item);
        if (item.open) add(childrenOf(item), item, depth + 1);
      });
    add(this.roots, null, 0);
    let current = this.items[this.cursor];
    while (current && !items.includes(current)) current = current.parent;
    this.cursor = Math.max(0, items.indexOf(current));
    this.setItems(items, true);
  }

  describe(made, row) {
    const { depth, place, parent, children, open, isCurrent } = this.items[row];
    const siblings = parent ? parent.children : this.roots;
    Object.assign(made, {
      role: "treeitem",
      ariaLevel: depth + 1,
      ariaPosInSet: place + 1,
      ariaSetSize: siblings.length,
    });
    if (children) made.ariaExpanded = Boolean(open);
    if (isCurrent) made.ariaCurrent = isCurrent;
  }

  onClick(row) {
    this.#toggle(this.items[row]);
  }

  onKey(event) {
    const [item, { key }] = [this.items[this.cursor], event];
    if (!item) return false;
    if (key.length > 1 && key !== "Shift") this.#typed.text = "";
    if (key === " " || (key === "ArrowRight" && !item.open) || (key === "ArrowLeft" && item.open)) this.#toggle(item);
    else if (key === "ArrowRight") this.moveTo(this.cursor + 1);
    else if (key === "ArrowLeft") this.moveTo(this.items.indexOf(item.parent ?? item));
    else if (key.length === 1 && key !== "/" && !event.ctrlKey) this.#typeAhead(key.toLowerCase(), event.timeStamp);
    else return super.onKey(event);
    return true;
  }

  #toggle(item) {
    if (!item.children) return;
    item.open = !item.open;
    this.refresh();
  }

  #typeAhead(letter, at) {
    const text = (at - this.#typed.at < TYPING_PAUSE ? this.#typed.text : "") + letter;
    this.#typed = { text, at };
    const start = this.cursor + (text.length === 1 ? 1 : 0);
    for (let step = 0; step < this.items.length; step++) {
      const row = (start + step) % this.items.length;
      if (this.items[row].label.toLowerCase().startsWith(text)) return this.moveTo(row);
    }
  }
}

const twisty = () => element("span.twisty", { "aria-hidden": true });
