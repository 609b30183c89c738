// Starts the page, and shows the view that the address names.
//
// A view has the elements `parts`, and may have a `title`, a `list` that takes the focus, `start()` for when it is
// first in the document, and `resume()` for when the Back button returns to it.

const REMEMBERED_VIEWS = 30;
const [viewArea, searchBox, menuButton] = ["view", "search", "menu"].map((id) => document.getElementById(id));
/** By step of the history, so that going back finds a view as it was left. */
const remembered = new Map();
let stepsMade = 0;
let app = null;

/** Steps from before a reload stay in the history, and must not be taken for new ones. */
const newStep = () => `${performance.timeOrigin} ${stepsMade++}`;

function viewFor(data, parts) {
  if (parts.has("file")) {
    const file = data.byPath.get(parts.get("file"));
    return file ? fileView(data, file, parts) : missingView("file", parts.get("file"));
  }
  if (parts.has("table")) {
    const table = data.tables.find(({ name }) => name === parts.get("table"));
    return table ? tableView(data, table, parts) : missingView("table", parts.get("table"));
  }
  if (parts.has("findings")) return findingsView(data, parts);
  return parts.get("search") ? searchView(data, parts.get("search")) : overview(data);
}

function go(fragment) {
  const isHere = fragment === (location.hash || "#");
  history[isHere ? "replaceState" : "pushState"](newStep(), "", urlOf(fragment));
  showView();
}

function showView() {
  if (history.state === null) history.replaceState(newStep(), "");
  const [old, hadFocus] = [remembered.get(history.state), viewArea.contains(document.activeElement)];
  const view = (app.view = old ?? viewFor(app.data, currentAddress()));
  remembered.delete(history.state);
  remembered.set(history.state, view);
  if (remembered.size > REMEMBERED_VIEWS) remembered.delete(remembered.keys().next().value);

  const leavesMenu = menuButton.ariaExpanded === "true";
  showMenu(false);
  viewArea.replaceChildren(...view.parts);
  if (old) {
    view.list?.restoreScroll();
    view.resume?.();
  } else {
    view.start?.();
  }
  document.title = visible([view.title, app.data.title].filter(Boolean).join(" · "));
  if (searchBox.value !== (view.search ?? "")) searchBox.value = view.search ?? "";
  app.contents.mark(view);
  if (hadFocus || leavesMenu || document.activeElement === document.body) focusView();
}

function focusView() {
  const target = app.view.list?.element ?? Object.assign(viewArea.querySelector("h1"), { tabIndex: -1 });
  target.focus();
}

/** In a narrow window the contents take the place of the view. */
function showMenu(isShown) {
  menuButton.ariaExpanded = isShown;
  document.body.classList.toggle("menu-shown", isShown);
  if (!isShown) return;
  app.contents.tree.focus();
  app.contents.tree.moveTo(app.contents.tree.cursor);
}

/** One search is one step of the history, however many letters it has. */
function onSearchInput() {
  const fragment = address({ search: searchBox.value });
  if (!app.isTyping) {
    go(fragment);
  } else {
    remembered.delete(history.state);
    history.replaceState(history.state, "", urlOf(fragment));
    showView();
  }
  app.isTyping = true;
}

function onPageClick(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
}

function onPageKey(event) {
  if (event.key === "/" && !event.target.matches("input") && !event.metaKey) {
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  } else if (event.key === "Escape" && menuButton.ariaExpanded === "true") {
    showMenu(false);
    menuButton.focus();
  }
}

async function start() {
  const packed = document.getElementById("data");
  const data = await unpack(packed.textContent);
  packed.remove();
  app = { data, contents: new Contents(data), view: null, isTyping: false };
  document.getElementById("title").textContent = visible(data.title) || "Overview";
  document.getElementById("contents").append(app.contents.tree.element);

  searchBox.disabled = false;
  searchBox.addEventListener("input", onSearchInput);
  searchBox.addEventListener("blur", () => (app.isTyping = false));
  searchBox.addEventListener("keydown", (event) => leadsOnward(event) && focusView());
  menuButton.addEventListener("click", () => showMenu(menuButton.ariaExpanded !== "true"));
  document.addEventListener("click", onPageClick);
  document.addEventListener("keydown", onPageKey);
  addEventListener("popstate", () => {
    app.isTyping = false;
    showView();
  });
  showView();
}

start().catch((error) => {
  viewArea.replaceChildren(element("p.notice", { role: "alert" }, `This page could not be opened: ${error.message}`));
  throw error;
});
