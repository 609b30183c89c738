//! Each unit beside those that do the same job for about the same cost.

use super::domain::Domain;
use super::rating::Rating;
use super::ratio;
use super::role::Role;
use crate::threads;

const MOST_PEERS: usize = 8;
/// The median of fewer says too little about which of them is the odd one.
const FEWEST_PEERS: usize = 3;

/// As factors.
const FARTHEST_COST: f64 = 5.0;
const FARTHEST_RANGE: f64 = 2.5;
/// How many cheaper units are considered, and how many dearer ones.
const CANDIDATES: usize = 12;

type Measure = fn(&Rating) -> Option<f64>;

#[derive(Clone, Debug)]
pub(super) struct Standing {
    /// Positions of units, the nearest first.
    pub peers: Vec<usize>,
    /// The name of what is compared.
    pub measure: &'static str,
    pub value: f64,
    /// The peers' median.
    pub usual: f64,
}

impl Standing {
    pub fn ratio(&self) -> f64 {
        self.value / self.usual
    }

    /// In words, with what makes up the difference and what might excuse it.
    pub fn reason(&self, unit: &Rating, ratings: &[Rating]) -> String {
        let parts: [(&str, Measure); 4] = [
            ("DPS per cost", Rating::dps_per_cost),
            ("health per cost", Rating::health_per_cost),
            ("range", |rating| rating.main_range),
            ("speed", |rating| Some(rating.speed)),
        ];
        let part = |(name, measure): (&str, Measure)| {
            let usual = middle(self.peers.iter().filter_map(|&peer| measure(&ratings[peer])))?;
            Some(format!("{name} {}", times(ratio(measure(unit).filter(|&own| own > 0.0)?, usual)?)))
        };
        let parts: Vec<String> = parts.into_iter().filter_map(part).collect();
        let (factor, measure) = (times(self.ratio()), self.measure.replace('_', " "));
        let excuse = if unit.is_buildable { "" } else { "; these files do not let players build it" };
        let is_far = self.peers.iter().any(|&peer| apart(unit.cost, ratings[peer].cost) > FARTHEST_COST);
        let distance = if is_far { "; too few are near it in cost, so these are far cheaper or dearer" } else { "" };
        format!("{factor} the {measure} of its {} peers: {}{distance}{excuse}", self.peers.len(), parts.join(", "))
    }
}

/// By the position of a unit. None for one that is flagged, free, alone of its kind, or has nothing to measure.
pub(super) fn standings(ratings: &[Rating], energy_per_metal: f64) -> Vec<Option<Standing>> {
    let measure = |rating: &Rating| {
        let (name, value) = match rating.role {
            _ if !rating.doubts.is_empty() => return None,
            role if role.fights() => ("strength_per_cost", rating.strength_per_cost()?),
            Role::Builder | Role::Factory => ("build_power_per_cost", ratio(rating.build_power, rating.cost)?),
            Role::Economy => {
                let (energy, metal) = (rating.income.energy?, rating.income.metal?);
                // What a converter gains is decided by the rate that was assumed, and not by the mod.
                let income = (energy >= 0.0 && metal >= 0.0).then_some(metal + energy / energy_per_metal)?;
                ("income_per_cost", ratio(income, rating.cost)?)
            }
            _ => return None,
        };
        (value > 0.0).then_some((name, value))
    };
    let group = |rating: &Rating| {
        let domain =
            if rating.domain == Domain::Hover || rating.role == Role::Economy { Domain::Land } else { rating.domain };
        (rating.role, rating.speed > 0.0, domain)
    };
    let mut measured: Vec<_> =
        (0..).zip(ratings).filter_map(|(unit, rating)| Some((unit, rating, measure(rating)?))).collect();
    measured.sort_by(|(_, a, _), (_, b, _)| group(a).cmp(&group(b)).then(a.cost.total_cmp(&b.cost)));

    let groups = measured.chunk_by(|(_, a, _), (_, b, _)| group(a) == group(b));
    let places: Vec<_> = groups.flat_map(|members| (0..members.len()).map(move |place| (members, place))).collect();
    let found = threads::map(places, 64, |(members, place)| {
        let (unit, rating, (measure, value)) = members[place];
        let window = &members[place.saturating_sub(CANDIDATES)..members.len().min(place + CANDIDATES + 1)];
        let others = window.iter().filter(|(other, ..)| *other != unit);
        let mut near = Vec::with_capacity(window.len());
        near.extend(others.filter_map(|&(other, peer, (_, value))| Some((distance(rating, peer)?, other, value))));
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let cost = |&(_, other, _): &(f64, usize, f64)| ratings[other].cost;
        let is_near = |peer: &_| apart(rating.cost, cost(peer)) <= FARTHEST_COST;
        // A price far from all others is the very thing to look for. Then the nearest serve, if they are alike.
        let is_far = near.iter().filter(|peer| is_near(peer)).count() < FEWEST_PEERS;
        let nearest = &near[..near.len().min(FEWEST_PEERS)];
        if is_far && nearest.iter().all(|a| nearest.iter().all(|b| apart(cost(a), cost(b)) <= FARTHEST_COST)) {
            near.truncate(FEWEST_PEERS);
        } else {
            near.retain(is_near);
        }
        near.truncate(if near.len() < FEWEST_PEERS { 0 } else { MOST_PEERS });
        let usual = middle(near.iter().map(|&(.., value)| value))?;
        Some((unit, Standing { peers: near.iter().map(|&(_, other, _)| other).collect(), measure, value, usual }))
    });
    let mut standings = vec![None; ratings.len()];
    found.into_iter().flatten().for_each(|(unit, standing): (usize, _)| standings[unit] = Some(standing));
    standings
}

/// None if they cannot be compared. A gun that reaches much farther is paid for with other things.
fn distance(unit: &Rating, peer: &Rating) -> Option<f64> {
    let ranges = unit.main_range.zip(peer.main_range).filter(|_| unit.role.fights());
    let (cost, range) = (apart(unit.cost, peer.cost), ranges.map_or(1.0, |(own, other)| apart(own, other)));
    (range <= FARTHEST_RANGE).then_some(cost * range)
}

fn apart(a: f64, b: f64) -> f64 {
    if a == b { 1.0 } else { a.max(b) / a.min(b) }
}

/// The median, which between two numbers is their mean.
pub(super) fn middle(numbers: impl Iterator<Item = f64>) -> Option<f64> {
    let mut numbers: Vec<f64> = numbers.collect();
    numbers.sort_unstable_by(f64::total_cmp);
    Some(numbers[numbers.len().checked_sub(1)? / 2].midpoint(numbers[numbers.len() / 2]))
}

fn times(factor: f64) -> String {
    match factor {
        ..0.0095 => format!("{factor:.4}x"),
        ..0.95 => format!("{factor:.2}x"),
        _ => format!("{factor:.1}x"),
    }
}
