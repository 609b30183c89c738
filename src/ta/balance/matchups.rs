//! Every attacker against every target.

use super::armour::PLAIN;
use super::assumptions::Analysis;
use super::domain::Domain;
use super::model::Fighter;
use super::report::Balance;
use crate::error::{Result, refuse};
use crate::ta::Mod;
use crate::table::{Column, Frame, MAX_CELLS, Request, Sink, Type, Value};
use crate::threads;

const COLUMNS: [(&str, Type); 7] = [
    ("attacker", Type::Text),
    ("target", Type::Text),
    ("dps", Type::Float),
    ("time_to_kill", Type::Float),
    ("cost_ratio", Type::Float),
    ("advantage", Type::Float),
    ("winner", Type::Text),
];

/// The figures as they were when it was made. Rows go through the targets for one attacker after another.
#[derive(Debug)]
pub struct Matchups {
    analysis: Analysis,
    /// Positions of units.
    attackers: Vec<usize>,
    targets: Vec<usize>,
    /// For each unit that takes part, by position, its DPS against each [`Kinds`] of unit.
    dps: Vec<Vec<f64>>,
    kinds: Kinds,
    /// By the position of a unit.
    is_flagged: Vec<bool>,
}

/// Units that every weapon treats alike are of one kind. A Spring mod of a thousand units has a few hundred.
#[derive(Debug, Default)]
struct Kinds {
    /// By the position of a unit.
    of_unit: Vec<usize>,
    /// A unit of each kind.
    examples: Vec<usize>,
}

impl Mod {
    /// No list of names means every unit. `balance` must be that of this mod as it is now.
    pub fn matchups(
        &self,
        balance: &Balance,
        attackers: Option<&[String]>,
        targets: Option<&[String]>,
    ) -> Result<Matchups> {
        let (analysis, units) = (balance.analysis.clone(), &balance.analysis.model.units);
        let positions = |names: Option<&[String]>| -> Result<Vec<usize>> {
            let Some(names) = names else { return Ok((0..units.len()).collect()) };
            let (mut positions, mut seen) = (Vec::new(), foldhash::HashSet::default());
            for name in names {
                positions.extend(Some(self.position_of(name)?).filter(|&position| seen.insert(position)));
            }
            Ok(positions)
        };
        let (attackers, targets) = (positions(attackers)?, positions(targets)?);
        let most = MAX_CELLS / COLUMNS.len();
        if attackers.len().saturating_mul(targets.len()) > most {
            let (rows, columns) = (attackers.len(), targets.len());
            refuse!("{rows} attackers and {columns} targets pass the limit of {most} pairs; name fewer of either");
        }
        let kinds = Kinds::of(units, attackers.iter().chain(&targets).copied());
        let mut takes_part = vec![false; units.len()];
        attackers.iter().chain(&targets).for_each(|&unit| takes_part[unit] = true);
        let dps = threads::map(units.iter().zip(takes_part), 16, |(unit, takes_part)| {
            if takes_part { analysis.dps_by_kind(unit, &kinds) } else { Vec::new() }
        });
        let is_flagged = balance.ratings.iter().map(|rating| !rating.doubts.is_empty()).collect();
        Ok(Matchups { analysis, attackers, targets, dps, kinds, is_flagged })
    }
}

impl Matchups {
    /// What the codes of [`winners`](Self::winners) stand for.
    pub const WINNERS: [&str; 3] = ["attacker", "target", "draw"];

    /// The names of the attackers and of the targets.
    pub fn sides(&self) -> [Vec<&str>; 2] {
        [&self.attackers, &self.targets]
            .map(|side| side.iter().map(|&unit| &*self.analysis.model.units[unit].name).collect())
    }

    pub fn columns(request: &Request) -> Result<Vec<&'static str>> {
        request.choose(&COLUMNS.map(|(name, _)| name), &[])
    }

    /// For each row, a position in [`WINNERS`](Self::WINNERS), or -1 if a unit is free or flagged.
    pub fn winners(&self) -> Vec<i8> {
        let mut winners = vec![0; self.attackers.len() * self.targets.len()];
        self.fill(&mut winners, |pair| pair.winner());
        winners
    }

    pub fn frame(&self, request: &Request) -> Result<Frame> {
        let (columns, [attackers, targets]) = (COLUMNS.map(|(name, kind)| Column::new(name, kind)), self.sides());
        let rows = attackers.len() * targets.len();
        let winners = if Self::columns(request)?.contains(&"winner") { self.winners() } else { Vec::new() };
        let finite = |number: f64| if number.is_finite() { number } else { f64::NAN };
        Frame::chosen(rows, &columns, false, request, |column, sink| match (COLUMNS[column].0, sink) {
            ("dps", Sink::Floats(cells)) => self.fill(cells, |pair| pair.dps),
            ("time_to_kill", Sink::Floats(cells)) => self.fill(cells, |pair| finite(pair.target.health / pair.dps)),
            ("cost_ratio", Sink::Floats(cells)) => {
                self.fill(cells, |pair| finite(pair.attacker.cost / pair.target.cost))
            }
            (_, Sink::Floats(cells)) => self.fill(cells, |pair| finite(pair.odds()).sqrt()),
            ("attacker", sink) => (0..rows).for_each(|row| sink.set(row, &attackers[row / targets.len()].into())),
            ("target", sink) => {
                targets.iter().cycle().zip(0..rows).for_each(|(&name, row)| sink.set(row, &name.into()))
            }
            (_, sink) => {
                let name = |code: i8| Self::WINNERS.get(code as usize).map_or(Value::Null, |&name| name.into());
                winners.iter().enumerate().for_each(|(row, &code)| sink.set(row, &name(code)));
            }
        })
    }

    fn fill<T: Send>(&self, cells: &mut [T], cell: impl Fn(Pair<'_>) -> T + Sync) {
        let side = |&position: &usize| {
            let unit = &self.analysis.model.units[position];
            let (health, cost) = (unit.health.max(0.0), self.analysis.cost(unit));
            let toughness = if cost > 0.0 && !self.is_flagged[position] { health / (cost * cost) } else { f64::NAN };
            Side { health, cost, toughness, kind: self.kinds.of_unit[position], dps: &self.dps[position] }
        };
        let targets: Vec<Side<'_>> = self.targets.iter().map(side).collect();
        for (cells, attacker) in cells.chunks_mut(targets.len().max(1)).zip(self.attackers.iter().map(side)) {
            for (slot, target) in cells.iter_mut().zip(&targets) {
                *slot = cell(Pair { attacker: &attacker, target, dps: attacker.against(target) });
            }
        }
    }
}

struct Side<'a> {
    health: f64,
    cost: f64,
    /// Health over the square of the cost; NaN for a unit that is free or flagged.
    toughness: f64,
    kind: usize,
    /// Empty if it has no weapon.
    dps: &'a [f64],
}

struct Pair<'a> {
    attacker: &'a Side<'a>,
    target: &'a Side<'a>,
    dps: f64,
}

impl Side<'_> {
    #[inline]
    fn against(&self, other: &Self) -> f64 {
        self.dps.get(other.kind).copied().unwrap_or(0.0)
    }
}

impl Pair<'_> {
    /// By Lanchester's square law, for two armies of equal cost.
    #[inline]
    fn strengths(&self) -> (f64, f64) {
        (self.dps * self.attacker.toughness, self.target.against(self.attacker) * self.target.toughness)
    }

    #[inline]
    fn odds(&self) -> f64 {
        let (ours, theirs) = self.strengths();
        ours / theirs
    }

    #[inline]
    fn winner(&self) -> i8 {
        // Closer than this is the noise of binary arithmetic.
        const MARGIN: f64 = 1.0 + 1e-9;
        let (ours, theirs) = self.strengths();
        let decided = if ours > MARGIN * theirs { 0 } else { 2 - i8::from(theirs > MARGIN * ours) };
        if (ours + theirs).is_nan() { -1 } else { decided }
    }
}

impl Kinds {
    fn of(units: &[Fighter], taking_part: impl Iterator<Item = usize>) -> Self {
        let (mut kinds, mut known) =
            (Self { of_unit: vec![0; units.len()], examples: Vec::new() }, foldhash::HashMap::default());
        for position in taking_part {
            let unit = &units[position];
            kinds.of_unit[position] =
                *known.entry((unit.armour, unit.domain as u8, unit.categories)).or_insert_with(|| {
                    kinds.examples.push(position);
                    kinds.examples.len() - 1
                });
        }
        kinds
    }
}

impl Analysis {
    /// The same as [`dps`](Self::dps) for each kind, with each weapon's part worked out once.
    fn dps_by_kind(&self, unit: &Fighter, kinds: &Kinds) -> Vec<f64> {
        let mut totals = vec![0.0; if unit.mounts.is_empty() { 0 } else { kinds.examples.len() }];
        for mount in &unit.mounts {
            let (gun, plain) = (&self.model.guns[mount.gun], self.weapon_dps(mount.gun, PLAIN));
            let reaches = Domain::ALL.map(|domain| self.idle(unit, mount, domain).is_none());
            for (total, target) in
                totals.iter_mut().zip(kinds.examples.iter().map(|&example| &self.model.units[example]))
            {
                if reaches[target.domain as usize] && target.categories & mount.only.1 != 0 {
                    let dps = gun.entry_for(target.armour).map_or(plain, |_| self.weapon_dps(mount.gun, target.armour));
                    *total = if unit.switches { dps.max(*total) } else { *total + dps };
                }
            }
        }
        totals
    }
}
