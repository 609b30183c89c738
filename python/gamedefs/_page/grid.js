// A list whose rows have cells. The header and first column stay put, and only the columns in sight are drawn.

const GRID_ROW_HEIGHT = 28;
const HEADER = -1;

class Grid extends List {
  column = 0;
  #inSight = [1, 1];
  /** Where each column starts, and then where the last ends. */
  #lefts = [0];

  /** `drawCell` and `activateCell` take an item, or else HEADER, and a column. */
  constructor({ label, widths, drawCell, activateCell }) {
    const draw = (item, row) => element("div.cells", {}, this.#cells(item, row));
    super({ role: "grid", label, rowHeight: GRID_ROW_HEIGHT, draw });
    Object.assign(this, { widths, drawCell, activateCell });
    this.header = element("div.cells.header", { role: "row", "aria-rowindex": 1 });
    this.element.prepend(this.header);
    this.element.ariaColCount = widths.length;
    this.element.addEventListener("click", (event) => this.#onCellClick(event));
  }

  setItems(items) {
    const wasOnHeader = this.cursor === HEADER;
    this.element.ariaRowCount = items.length + 1;
    this.#drawHeader();
    super.setItems(items);
    if (wasOnHeader || !items.length) this.moveTo(HEADER);
  }

  get room() {
    return super.room - this.header.offsetHeight;
  }

  update() {
    const { scrollLeft, clientWidth } = this.element;
    if (!clientWidth) return;
    const hasResized = this.#layOut(clientWidth);
    const columnAt = (offset) => lastWhere(this.widths.length, (column) => this.#lefts[column] <= offset);
    const [first, end] = [Math.max(1, columnAt(scrollLeft)), columnAt(scrollLeft + clientWidth) + 1];
    if (!hasResized && first >= this.#inSight[0] && end <= this.#inSight[1]) return super.update();
    this.#inSight = [Math.max(1, first - 2), Math.min(this.widths.length, end + 2)];
    this.#drawHeader();
    this.redraw();
  }

  moveTo(row) {
    if (row >= 0 && this.items.length) return super.moveTo(row);
    this.cursor = HEADER;
    this.element.scrollTop = 0;
    this.update();
  }

  describe(made, row) {
    Object.assign(made, { role: "row", ariaRowIndex: row + 2 });
  }

  cursorElement() {
    const row = this.cursor === HEADER ? this.header : super.cursorElement();
    return row?.querySelector(`[aria-colindex="${this.column + 1}"]`);
  }

  onKey(event) {
    const steps = { ArrowRight: 1, ArrowLeft: -1, ...(event.ctrlKey ? {} : { End: Infinity, Home: -Infinity }) };
    if (event.key in steps) this.moveAcross(this.column + steps[event.key]);
    else if (event.key === "Enter" || event.key === " ")
      this.activateCell(this.items[this.cursor] ?? HEADER, this.column);
    else return super.onKey(event);
    return true;
  }

  /** A click beside a cell's link only moves the cursor. */
  onClick() {}

  #onCellClick({ target }) {
    const cell = target.closest("[aria-colindex]");
    if (!cell) return;
    this.column = cell.ariaColIndex - 1;
    if (!this.header.contains(cell)) return this.update();
    this.cursor = HEADER;
    this.activateCell(HEADER, this.column);
  }

  moveAcross(wanted) {
    const column = (this.column = Math.max(0, Math.min(wanted, this.widths.length - 1)));
    const { scrollLeft, clientWidth } = this.element;
    const [left, right] = [this.#lefts[column] - this.#lefts[1], this.#lefts[column + 1]];
    this.element.scrollLeft = Math.min(left, Math.max(scrollLeft, right - clientWidth));
    this.moveTo(this.cursor);
  }

  /** The first column must leave room for the others. Returns whether its width changed. */
  #layOut(clientWidth) {
    const firstWidth = Math.min(this.widths[0] ?? 0, Math.round(clientWidth * 0.45));
    if (firstWidth === this.#lefts[1]) return false;
    this.#lefts = [0, firstWidth];
    for (const width of this.widths.slice(1)) this.#lefts.push(this.#lefts.at(-1) + width);
    this.header.style.width = this.body.style.width = `${this.#lefts.at(-1)}px`;
    return true;
  }

  #drawHeader() {
    this.header.replaceChildren(...this.#cells(HEADER, HEADER));
  }

  #cells(item, row) {
    if (!this.widths.length) return [];
    const [first, end] = this.#inSight;
    const columns = [0, ...Array.from({ length: end - first }, (_, step) => first + step)];
    return columns.map((column) => {
      const cell = this.drawCell(item, column);
      const role = row === HEADER ? "columnheader" : column ? "gridcell" : "rowheader";
      Object.assign(cell, { role, id: `${this.id}-${row}-${column}`, ariaColIndex: column + 1 });
      cell.style.width = `${this.#lefts[column + 1] - this.#lefts[column]}px`;
      if (column === first) cell.style.marginLeft = `${this.#lefts[first] - this.#lefts[1]}px`;
      return cell;
    });
  }
}
