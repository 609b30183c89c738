//! Where structs and arrays have gone, so that a view of one behaves like a reference into plain data.

use std::sync::Arc;

use foldhash::HashSet;

use super::cursor::Cursor;
use super::form::Form;
use super::library::FileId;
use super::path::{self, Step};
use super::sheets::Sheets;

/// What an edit did to the struct, array or item at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Inserted,
    /// An item was taken out, and the later ones moved up.
    Deleted,
    Replaced,
}

#[derive(Debug)]
pub(super) struct Move {
    before: Arc<Form>,
    steps: Vec<Step>,
    fate: Fate,
}

impl Sheets {
    /// What a new view has seen.
    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// After the step that made the move has succeeded.
    pub(super) fn note_move(&mut self, before: &Arc<Form>, steps: Vec<Step>, fate: Fate) {
        self.undoable_moves.push((self.step_count(), self.moves.len()));
        self.moves.push(Move { before: before.clone(), steps, fate });
    }

    /// Before all but the first `kept` steps are taken back.
    pub(super) fn reverse_moves(&mut self, kept: usize) {
        while let Some((_, position)) = self.undoable_moves.pop_if(|(step, _)| *step > kept) {
            let Move { before, steps, fate } = &self.moves[position];
            let fate = match fate {
                Fate::Inserted => Fate::Deleted,
                Fate::Deleted => Fate::Inserted,
                Fate::Replaced => continue,
            };
            let reverse = self.form_at(before.id).map(|before| Move { before, steps: steps.clone(), fate });
            self.moves.extend(reverse);
        }
    }

    /// The path that a view has now. If its part has left the form, also the form as it last had it.
    pub fn follow(&self, id: u32, path: &str, seen: usize) -> (String, Option<Arc<Form>>) {
        let mut own = path::parse(path).unwrap_or_default();
        for (position, Move { before, steps, fate }) in self.moves.iter().enumerate().skip(seen) {
            if before.id != id && !self.inherits_move(id, &own, position) {
                continue;
            }
            if *fate != Fate::Inserted && own.starts_with(steps) {
                return (path::join(&own), Some(before.clone()));
            }
            if let Some((Step::Item(moved), array)) = steps.split_last()
                && own.starts_with(array)
                && let Some(Step::Item(index)) = own.get_mut(array.len())
                && *index >= *moved
            {
                *index = *index + usize::from(*fate == Fate::Inserted) - usize::from(*fate == Fate::Deleted);
            }
        }
        (path::join(&own), None)
    }

    /// Before the file of a form is replaced.
    pub(super) fn note_former_file(&mut self, id: FileId) {
        let (count, files) = (self.moves.len(), self.former_files.entry(id).or_default());
        if files.last().is_none_or(|(last, _)| *last < count) {
            files.extend(self.current.file_if_any(id).map(|file| (count, file.clone())));
        }
    }

    /// Whether a move in another form was among the items of an array that this one then inherited from it.
    fn inherits_move(&self, id: FileId, own: &[Step], position: usize) -> bool {
        let Move { before, steps, .. } = &self.moves[position];
        let Some(shared) = steps.len().checked_sub(1).filter(|&shared| own.starts_with(&steps[..shared])) else {
            return false;
        };
        let Some(item) = (shared..own.len()).find(|&depth| matches!(own[depth], Step::Item(_))) else { return false };
        let (mut waiting, mut seen) = (vec![id], HashSet::default());
        while let Some(id) = waiting.pop() {
            if id == before.id {
                return true;
            }
            let earlier =
                self.former_files.get(&id).and_then(|files| files.iter().find(|(count, _)| *count > position));
            let Some(file) = earlier.map(|(_, file)| file).or(self.current.file_if_any(id)).filter(|_| seen.insert(id))
            else {
                continue;
            };
            let written = Cursor::root(&before.library, file.definition, Some(&file.root)).follow(&own[..item]);
            if written.is_some_and(|array| array.node.is_some()) {
                return false;
            }
            waiting.extend(file.parents.iter().rev().filter_map(|(name, _)| self.current.find(name)));
        }
        false
    }
}
