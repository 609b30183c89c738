// Fragments such as #file=units/tank.fbi&line=12. They use names and lines, so they outlive a rebuild of the page.

/** Empty parts are left out. */
function address(parts) {
  const given = Object.entries(parts).filter(([, value]) => value);
  return `#${new URLSearchParams(given).toString().replaceAll("%2F", "/")}`;
}

const currentAddress = () => new URLSearchParams(location.hash.slice(1));

/** In full, because inside a frame a bare fragment would be resolved against the outer page. */
const urlOf = (fragment) => location.href.split("#")[0] + fragment;

/** Records a view's sorting or filter without adding a step for the Back button. */
function amendAddress(parts) {
  history.replaceState(history.state, "", urlOf(address(parts)));
}

function addressOfLink(data, link) {
  return link ? address({ file: data.files[link[0]].path, line: link[1] }) : null;
}

/** A node that has no line, or is not the first on its line, goes by its ordinal, counted from 1. */
function addressOfNode(data, file, node, ordinal) {
  let first = null;
  if (node[LINE]) walk(data.trees[file.tree], (other) => (first ??= other[LINE] === node[LINE] ? other : null));
  return address(first === node ? { file: file.path, line: node[LINE] } : { file: file.path, node: ordinal + 1 });
}

const placeName = (path, line) => (line ? `${path}:${line}` : path);
