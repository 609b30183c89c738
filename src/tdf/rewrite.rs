//! Gives a document wholly new bytes, while its sections keep their ids.

use foldhash::HashMap;

use super::node::{END, Node, NodeId, ROOT};
use super::{Document, Section};
use crate::files::Span;

impl Document {
    /// Parses `bytes` as the successor of this document. A section keeps its id if its path of names stays the same.
    pub fn successor(&self, bytes: Vec<u8>) -> (Self, Option<crate::ParseError>) {
        let (mut next, fault) = Self::salvage(bytes, self.dialect, self.encoding);
        let mut ids: Vec<NodeId> = (self.nodes.len() as NodeId..).take(next.nodes.len()).collect();
        pair(self.root(), next.root(), &mut ids);
        let parsed = std::mem::take(&mut next.nodes);
        next.reserve_ids(self.nodes.len() + parsed.len());
        // Nodes after a fault link to places past the end, but nothing links to them.
        let renumber = |id: NodeId| ids.get(id as usize).copied().unwrap_or(END);
        for (mut node, &id) in parsed.into_iter().zip(&ids) {
            node.set_next(renumber(node.next()));
            if node.is_section() {
                node.body.start = renumber(node.body.start);
            }
            next.nodes[id as usize] = node;
        }
        next.source_nodes = next.nodes.len() as NodeId;
        (next, fault)
    }

    /// Keeps the ids that `successor` has handed out from ever meaning something else in this document.
    pub fn outlive(&mut self, successor: &Self) {
        self.reserve_ids(successor.nodes.len());
    }

    fn reserve_ids(&mut self, count: usize) {
        let mut vacant = Node::field(Span::default(), Span::default(), END);
        vacant.remove();
        self.nodes.resize(self.nodes.len().max(count), vacant);
    }
}

fn pair(old: Section<'_>, new: Section<'_>, ids: &mut [NodeId]) {
    ids[new.id as usize] = if new.id == ROOT { ROOT } else { old.id };
    let mut by_name = HashMap::<_, std::collections::VecDeque<_>>::default();
    old.sections().for_each(|section| by_name.entry(section.name()).or_default().push_back(section));
    for section in new.sections() {
        if let Some(former) = by_name.get_mut(section.name()).and_then(|sections| sections.pop_front()) {
            pair(former, section, ids);
        }
    }
}
