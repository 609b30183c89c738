//! Finds children by name. Small sections are searched; large ones get an index, so that loops stay linear.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::Document;
use super::node::{END, Node, NodeId};

/// More than any real unit has keys.
const SEARCHED_CHILDREN: usize = 192;

/// The indexes of one document's large sections, each built on first use.
#[derive(Debug, Default)]
pub(super) struct Indexes(Mutex<Option<HashMap<NodeId, Index>>>);

/// Removed children stay listed; readers pass over them.
#[derive(Debug, Default)]
struct Index {
    /// The fields, then the sections.
    by_name: [HashMap<Vec<u8>, Vec<NodeId>>; 2],
    tail: Tail,
}

/// Where a section's new children go.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tail {
    pub last_field: NodeId,
    pub last_child: NodeId,
}

impl Clone for Indexes {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Tail {
    fn extend(&mut self, id: NodeId, node: &Node) {
        if !node.is_section() {
            self.last_field = id;
        }
        if node.next() == END {
            self.last_child = id;
        }
    }
}

impl Index {
    fn add(&mut self, id: NodeId, node: &Node, name: &[u8]) {
        self.by_name[usize::from(node.is_section())].entry(name.to_ascii_lowercase()).or_default().push(id);
        self.tail.extend(id, node);
    }
}

impl Document {
    /// Visits each child with this name in any letter case, fields in file order and sections likewise.
    ///
    /// In a large section the visits may start over, so `visit` must not mind repeats. It must not look up names.
    /// With `ONLY_ENDS` it may miss any but the first and last field and section, which are all that can win.
    #[inline]
    pub(super) fn each_named<const ONLY_ENDS: bool>(
        &self,
        section: NodeId,
        name: &[u8],
        mut visit: impl FnMut(NodeId, &Node),
    ) {
        let mut slots = self.slots(section);
        for (id, node) in slots.by_ref().take(SEARCHED_CHILDREN) {
            if node.name.range().len() == name.len()
                && self.slice(node.name).eq_ignore_ascii_case(name)
                && !node.is_removed()
            {
                visit(id, node);
            }
        }
        if slots.next().is_some() {
            self.with_index(section, |index| {
                let (name, mut ids) = (name.to_ascii_lowercase(), Vec::new());
                for named in index.by_name.iter().filter_map(|by_name| by_name.get(&name)) {
                    let mut present = named.iter().copied().filter(|&id| !self.node(id).is_removed());
                    if ONLY_ENDS {
                        ids.extend([present.next(), present.next_back()].into_iter().flatten())
                    } else {
                        ids.extend(present)
                    }
                }
                ids.sort_unstable();
                ids.into_iter().for_each(|id| visit(id, self.node(id)));
            });
        }
    }

    pub(super) fn tail(&self, section: NodeId) -> Tail {
        let mut tail = Tail::default();
        let mut slots = self.slots(section);
        slots.by_ref().take(SEARCHED_CHILDREN).for_each(|(id, node)| tail.extend(id, node));
        if slots.next().is_some() { self.with_index(section, |index| index.tail) } else { tail }
    }

    /// Keeps the index of `section`, if it has one, up to date with a new child.
    pub(super) fn index_child(&mut self, section: NodeId, id: NodeId) {
        let indexes = self.indexes.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = indexes.as_mut().and_then(|indexes| indexes.get_mut(&section)) {
            let node = &self.nodes[id as usize];
            index.add(id, node, &self.text[node.name.range()]);
        }
    }

    #[cold]
    fn with_index<T>(&self, section: NodeId, read: impl FnOnce(&Index) -> T) -> T {
        let mut indexes = self.indexes.0.lock().unwrap_or_else(PoisonError::into_inner);
        read(indexes.get_or_insert_default().entry(section).or_insert_with(|| {
            let mut index = Index::default();
            self.slots(section).for_each(|(id, node)| index.add(id, node, self.slice(node.name)));
            index
        }))
    }
}
