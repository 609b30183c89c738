// A scrolling list with a cursor, of which only the rows in sight are in the document.

const SPARE_ROWS = 8;
let listsMade = 0;

class List {
  items = [];
  cursor = 0;
  #drawn = new Map();
  /** Rows wrap, so each height is a guess until the row has been drawn. */
  #heights = new Float32Array(0);
  /** Where each row starts, and then where the last ends. */
  #tops = new Float64Array(1);
  #scrolled = [0, 0];

  /** `draw` makes the element of an item, and `activate` is what Enter or a click does with it. */
  constructor({ role = "listbox", label, rowHeight, draw, activate }) {
    Object.assign(this, { rowHeight, draw, activate, id: `list${listsMade++}` });
    this.body = element("div.rows", { role: "presentation" });
    this.element = element(`div.list.${role}`, { role, "aria-label": label, tabindex: 0 }, this.body);
    this.element.addEventListener("scroll", () => this.update());
    this.element.addEventListener("click", (event) => this.#onClick(event));
    this.element.addEventListener("keydown", (event) => {
      if (!event.altKey && !event.metaKey && this.onKey(event)) event.preventDefault();
    });
    new ResizeObserver(() => this.update()).observe(this.element);
  }

  /** With `keepPlace`, the row at the top stays where it is. */
  setItems(items, keepPlace = false) {
    const top = keepPlace ? Math.min(this.#rowAt(this.element.scrollTop), Math.max(0, items.length - 1)) : 0;
    const hidden = keepPlace ? this.element.scrollTop - this.#tops[top] : 0;
    this.items = items;
    this.cursor = keepPlace ? Math.min(this.cursor, items.length - 1) : 0;
    this.#heights = new Float32Array(items.length).fill(this.rowHeight);
    this.#tops = new Float64Array(items.length + 1);
    this.#addUpHeights();
    this.#discard(() => true);
    this.body.style.paddingTop = "0";
    this.element.scrollTop = this.#tops[top] + hidden;
    this.update();
  }

  focus() {
    this.element.focus();
  }

  /** An element forgets how far it was scrolled when it leaves the document. */
  restoreScroll() {
    this.element.scrollTo(...this.#scrolled);
    this.update();
  }

  redraw() {
    this.#discard(() => true);
    this.update();
  }

  /** With `inContext`, the row is put a third of the way down; otherwise the list scrolls no more than it must. */
  moveTo(row, inContext = false) {
    if (!this.items.length) return;
    row = this.cursor = Math.max(0, Math.min(row, this.items.length - 1));
    // Drawing corrects the heights by which the place was worked out.
    for (let pass = 0; pass < 3; pass++) {
      const [top, bottom, room] = [this.#tops[row], this.#tops[row + 1], this.room];
      const wanted = inContext ? this.#tops[this.#rowAt(top - room / 3)] : this.element.scrollTop;
      this.element.scrollTop = Math.min(top, Math.max(wanted, bottom - room));
      this.update();
    }
  }

  /** The height that rows can be seen in. */
  get room() {
    return this.element.clientHeight;
  }

  update() {
    if (!this.element.clientHeight) return;
    for (let pass = 0; pass < 4; pass++) {
      const top = this.#rowAt(this.element.scrollTop);
      const hidden = this.element.scrollTop - this.#tops[top];
      const first = Math.max(0, top - SPARE_ROWS);
      this.#drawRows(first, Math.min(this.items.length, this.#rowAt(this.element.scrollTop + this.room) + SPARE_ROWS));
      if (!this.#measure()) break;
      const before = this.#tops[top];
      this.#addUpHeights();
      this.body.style.paddingTop = `${this.#tops[first]}px`;
      if (this.#tops[top] !== before) this.element.scrollTop = this.#tops[top] + hidden;
    }
    this.#scrolled = [this.element.scrollLeft, this.element.scrollTop];
    this.#markCursor();
  }

  /** Adds to a row's element what assistive technology cannot count for itself. */
  describe(made, row) {
    Object.assign(made, { role: "option", ariaPosInSet: row + 1, ariaSetSize: this.items.length });
  }

  /** What the cursor is on, if that is drawn. */
  cursorElement() {
    return this.#drawn.get(this.cursor);
  }

  /** Returns whether the key was one of the list's. */
  onKey({ key }) {
    const page = Math.max(1, Math.floor(this.room / this.rowHeight) - 1);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    if (key in steps) this.moveTo(this.cursor + steps[key]);
    else if (key === "Enter" && this.items.length) this.activate(this.items[this.cursor]);
    else return false;
    return true;
  }

  onClick(row) {
    this.activate(this.items[row]);
  }

  #onClick(event) {
    const [row] = [...this.#drawn].find(([, made]) => made.contains(event.target)) ?? [];
    if (row === undefined) return;
    this.cursor = row;
    this.#markCursor();
    // A link looks after itself, but must not keep the focus. A drag that selects text is no click.
    if (event.target.closest("a")) this.focus();
    else if (getSelection().isCollapsed || !this.element.contains(getSelection().anchorNode)) this.onClick(row);
  }

  #markCursor() {
    const [old, current] = [this.element.querySelector(".cursor"), this.cursorElement()];
    if (old === current) return;
    old?.classList.remove("cursor");
    old?.removeAttribute("aria-selected");
    if (!current) return this.element.removeAttribute("aria-activedescendant");
    current.classList.add("cursor");
    current.ariaSelected = true;
    this.element.setAttribute("aria-activedescendant", current.id);
  }

  /** Rows that stay in sight keep their elements, and so any text that is selected in them. */
  #drawRows(first, end) {
    this.#discard((row) => row < first || row >= end);
    let next = null;
    for (let row = end - 1; row >= first; row--) {
      if (!this.#drawn.has(row)) {
        const made = this.draw(this.items[row], row);
        made.id = `${this.id}-${row}`;
        this.describe(made, row);
        this.#drawn.set(row, this.body.insertBefore(made, next));
      }
      next = this.#drawn.get(row);
    }
    this.body.style.paddingTop = `${this.#tops[first]}px`;
  }

  #discard(isUnwanted) {
    for (const [row, made] of this.#drawn) {
      if (!isUnwanted(row)) continue;
      made.remove();
      this.#drawn.delete(row);
    }
  }

  /** Returns whether any height was wrong. */
  #measure() {
    let wasWrong = false;
    for (const [row, made] of this.#drawn) {
      const { height } = made.getBoundingClientRect();
      if (Math.abs(height - this.#heights[row]) < 0.1) continue;
      this.#heights[row] = height;
      wasWrong = true;
    }
    return wasWrong;
  }

  #addUpHeights() {
    const [heights, tops] = [this.#heights, this.#tops];
    for (let row = 0; row < heights.length; row++) tops[row + 1] = tops[row] + heights[row];
    this.body.style.height = `${tops.at(-1)}px`;
  }

  #rowAt(offset) {
    return Math.max(
      0,
      lastWhere(this.items.length, (row) => this.#tops[row] <= offset),
    );
  }
}

/** The last index for which `holds` is true, given that it is true up to some point and then false; or else -1. */
function lastWhere(length, holds) {
  let [low, high] = [-1, length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
