//! Where structs and arrays have gone, so that a view of one behaves like a reference into plain data.

use std::sync::Arc;

use super::form::Form;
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
        for Move { before, steps, fate } in self.moves.iter().skip(seen).filter(|one| one.before.id == id) {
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
}
