// One table, sorted and filtered.

// Cells are in a fixed-width font, so a column's width follows from its longest text.
const CELL_MARGINS = 26;
const WIDEST_CELL = 36;

function tableView(data, table, parts) {
  const { name, columns, numeric, rows, links, notes = [] } = table;
  let column = columns.indexOf(parts.get("sort"));
  let descending = column >= 0 && parts.get("order") === "descending";
  let order = sortedRows(table, column, descending);

  const hrefOf = (row, at) => addressOfLink(data, links[at]?.[row]);
  const drawCell = (row, at) => {
    const selector = numeric[at] ? "div.cell.number" : "div.cell";
    if (row === HEADER) {
      const sort = at === column ? (descending ? "descending" : "ascending") : null;
      return element(selector, { "aria-sort": sort, title: columns[at] }, columns[at]);
    }
    const value = rows[row][at];
    const title = numeric[at] ? null : value;
    const cell = element(selector, { title }, rowLink(hrefOf(row, at), cellText(table, value)));
    cell.classList.toggle("faint", value === false || value === 0);
    return cell;
  };
  const activateCell = (row, at) => {
    if (row !== HEADER) {
      const href = hrefOf(row, at) ?? hrefOf(row, 0);
      return href && go(href);
    }
    descending = at === column && !descending;
    column = at;
    order = sortedRows(table, column, descending);
    change();
  };
  const grid = new Grid({
    label: visible(name),
    widths: (table.widths ??= columnWidths(table)),
    drawCell,
    activateCell,
  });

  const facts = statusLine();
  const caveats = notes.length ? [element("p.facts.notes", { tabindex: 0 }, notes.join(" "))] : [];
  const show = () => {
    const { accepts, complaint } = rowFilter(filter.value, columns);
    grid.setItems(order.filter((row) => accepts(rows[row])));
    facts.textContent = share(grid.items.length, rows.length, "row") + complaint;
  };
  const change = () => {
    show();
    amendAddress({ table: name, sort: columns[column], order: descending && "descending", filter: filter.value });
  };
  const filter = filterBox("Filter rows", "Filter: words, column>100", parts.get("filter"), grid, change);
  const start = () => {
    show();
    grid.moveAcross(column);
  };
  return { table, title: name, list: grid, parts: [heading(name, facts, filter), ...caveats, grid.element], start };
}

/** Twelve digits hide the noise of binary fractions. */
function cellText({ is_rounded: isRounded }, value) {
  if (typeof value !== "number" || Number.isInteger(value)) return String(value ?? "");
  return String(isRounded && Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(isRounded ? 4 : 12)));
}

/** The positions of the rows. Empty cells come last in either direction, and ties keep the table's own order. */
function sortedRows({ rows, numeric }, column, descending) {
  const positions = [...rows.keys()];
  if (column < 0) return positions;
  const cells = rows.map((row) => row[column]);
  const isEmpty = (row) => cells[row] === null || cells[row] === "";
  const compare = numeric[column] ? (a, b) => a - b : naturally;
  const filled = positions.filter((row) => !isEmpty(row));
  return filled.sort((a, b) => compare(cells[a], cells[b]) * (descending ? -1 : 1)).concat(positions.filter(isEmpty));
}

function columnWidths(table) {
  const { columns, rows } = table;
  const probe = document.body.appendChild(element("span.probe", {}, "0".repeat(100)));
  const letterWidth = probe.getBoundingClientRect().width / 100;
  probe.remove();
  // The header needs room for the arrow of its sorting.
  const letters = columns.map((name) => Math.min(name.length, WIDEST_CELL) + 2);
  for (const row of rows) {
    row.forEach((cell, at) => (letters[at] = Math.max(letters[at], Math.min(cellText(table, cell).length, WIDEST_CELL))));
  }
  return letters.map((number) => Math.ceil(number * letterWidth) + CELL_MARGINS);
}
