// The first view: what the page holds, and how to get about.

const SEARCH_HELP = [
  ["heavy laser", "Every word, in a path, a name or a value"],
  ['"heavy laser"', "That phrase"],
  ["key=value", "The whole value or one of its words; * stands for anything"],
  ["key>100", "Numbers; also <, >=, <= and !="],
];
const KEY_HELP = [
  ["/", "Search"],
  ["Tab", "Move between the contents and the view"],
  ["↑ ↓ ← →", "Move, open and close"],
  ["Enter", "Follow a link, or sort by a column"],
];

function overview(data) {
  const card = (href, name, ...facts) =>
    element("li", {}, element("a", { href }, span("label", name), " ", span("facts", facts)));
  const help = (name, tag, entries) => {
    const pairs = entries.flatMap(([term, meaning]) => [
      element("dt", {}, element(tag, {}, term)),
      element("dd", {}, meaning),
    ]);
    return element("section", {}, element("h2", {}, name), element("dl", {}, pairs));
  };
  const cards = [
    card("#findings", "Findings", describeTally(tallyOf(data.findings)) || "Nothing found"),
    ...data.tables.map(({ name, rows, columns }) =>
      card(address({ table: name }), name, `${count(rows.length, "row")}, ${count(columns.length, "column")}`),
    ),
  ];
  const helps = element("div.help", {}, help("Search and filters", "code", SEARCH_HELP), help("Keys", "kbd", KEY_HELP));
  const body = element("div.overview", {}, element("ul.cards", {}, cards), helps);
  const facts = statusLine([data.summary, count(data.files.length, "file")].filter(Boolean).join(" · "));
  return { entry: "overview", parts: [heading(data.title, facts), body] };
}

/** For an address that names something which this page lacks. */
function missingView(noun, name) {
  return {
    title: "Not found",
    parts: [heading("Not found", statusLine(`This page has no ${noun} called “${name}”.`))],
  };
}
