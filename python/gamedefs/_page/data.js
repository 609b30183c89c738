// The JSON of src/page.rs, and the indexes over it.

// The parts of a node. Nodes stay arrays, because there can be millions.
const [NAME, LINE, CONTENT, LINK, REMARK] = [0, 1, 2, 3, 4];
const SEVERITIES = ["error", "warning", "note"];

const isSection = (node) => Array.isArray(node[CONTENT]);

async function unpack(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  const unpacked = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Data(await new Response(unpacked).json());
}

/** Calls `visit` with each node and its ordinal: its place in a depth-first walk of its tree. */
function walk(nodes, visit, ordinal = 0) {
  for (const node of nodes) {
    visit(node, ordinal++);
    if (isSection(node)) ordinal = walk(node[CONTENT], visit, ordinal);
  }
  return ordinal;
}

function addTo(groups, key, member) {
  const group = groups.get(key);
  if (group) group.push(member);
  else groups.set(key, [member]);
}

/** How many findings there are of each severity, added to `tally`. */
function tallyOf(findings, tally = {}) {
  for (const { severity } of findings) tally[severity] = (tally[severity] ?? 0) + 1;
  return tally;
}

class Data {
  #references = null;

  constructor(json) {
    Object.assign(this, json);
    this.byPath = new Map();
    this.filesOfTree = new Map();
    this.files.forEach((file, position) => {
      file.position = position;
      this.byPath.set(file.path, file);
      addTo(this.filesOfTree, file.tree, file);
    });
    this.findingsOfFile = new Map();
    for (const finding of this.findings) {
      if (finding.link) addTo(this.findingsOfFile, this.files[finding.link[0]], finding);
    }
  }

  findingsIn(file) {
    return this.findingsOfFile.get(file) ?? [];
  }

  /** The nodes that link into a file, each with the files that share its tree. */
  referencesTo(file) {
    if (!this.#references) {
      this.#references = new Map();
      for (const [tree, files] of this.filesOfTree) {
        walk(this.trees[tree], (node, ordinal) => {
          if (node[LINK]) addTo(this.#references, node[LINK][0], { node, ordinal, files });
        });
      }
    }
    return this.#references.get(file.position) ?? [];
  }

  /** The names of the sections around the node with this ordinal. */
  sectionsAround(file, ordinal) {
    const names = [];
    const search = (nodes) =>
      nodes.some((node) => {
        if (ordinal-- === 0) return true;
        if (!isSection(node)) return false;
        names.push(node[NAME]);
        if (search(node[CONTENT])) return true;
        names.pop();
        return false;
      });
    search(this.trees[file.tree]);
    return names;
  }
}
