//! What the definitions come to in play: damage per second, cost, tiers, and how units compare.
//!
//! [`model`] reads each unit and weapon once, by its engine's rules. Everything else works on that alone.

mod armour;
mod assumptions;
mod categories;
mod domain;
mod doubt;
mod economy;
mod explain;
mod fire;
mod gun;
mod keys;
mod matchups;
mod model;
mod peers;
mod rating;
mod report;
mod role;
mod tiers;
mod timing;

pub(super) use armour::armour_classes;
pub use assumptions::{Assumptions, ENERGY_PER_METAL};
pub use matchups::Matchups;
pub(super) use model::Model;
pub use report::Balance;

use super::Shelf;

/// What has to be read before any figure is asked for.
pub const COMBAT_SHELVES: [Shelf; 2] = [Shelf::Gamedata, Shelf::Armor];

/// The same, for the figures that also need the build tree.
pub const BALANCE_SHELVES: [Shelf; 4] = [Shelf::Gamedata, Shelf::Armor, Shelf::Download, Shelf::CanBuild];

/// All three engines take this many steps a second.
const TICKS_PER_SECOND: f64 = 30.0;

/// None for no numbers. Of two in the middle it is the lower, so that it is one that occurs.
fn median(numbers: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut numbers: Vec<f64> = numbers.into_iter().collect();
    let middle = numbers.len().checked_sub(1)? / 2;
    Some(*numbers.select_nth_unstable_by(middle, f64::total_cmp).1)
}

/// None where dividing would give infinity or nonsense.
fn ratio(amount: f64, per: f64) -> Option<f64> {
    Some(amount / per).filter(|ratio| per > 0.0 && ratio.is_finite())
}
