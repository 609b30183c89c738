//! The balance of a whole mod: a row for each unit, its outliers, and its sides.

use std::collections::BTreeMap;

use super::assumptions::{Analysis, Assumptions};
use super::doubt::{self, Doubt};
use super::economy::seconds_to_build;
use super::keys::Keys;
use super::peers::{Standing, middle, standings};
use super::rating::Rating;
use super::{role, tiers};
use crate::error::{Result, refuse};
use crate::ta::{Engine, Mod, RecordKind};
use crate::table::{Column, Frame, Request, Rows, Type, Value};
use crate::threads;
use crate::wording::{count, some_of};

/// The figures as they were when it was made.
#[derive(Debug)]
pub struct Balance {
    pub(super) analysis: Analysis,
    pub(super) ratings: Vec<Rating>,
    standings: Vec<Option<Standing>>,
    lua: Option<String>,
}

type Cell = for<'a> fn(&'a Balance, usize, &'a Rating) -> Value<'a>;

const COLUMNS: [(&str, Type, Cell); 30] = [
    ("unit", Type::Text, |all, row, _| text(all.name(row))),
    ("name", Type::Text, |_, _, unit| text(&unit.title)),
    ("side", Type::Text, |_, _, unit| text(&unit.side)),
    ("role", Type::Text, |_, _, unit| unit.role.name().into()),
    ("domain", Type::Text, |_, _, unit| unit.domain.name().into()),
    ("tier", Type::Int, |_, _, unit| unit.rung.tier.map_or(Value::Null, |tier| Value::Int(tier.into()))),
    ("cost", Type::Float, |_, _, unit| Value::Float(unit.cost)),
    ("health", Type::Float, |_, _, unit| Value::Float(unit.health)),
    ("dps", Type::Float, |_, _, unit| number(unit.main_dps())),
    ("range", Type::Float, |_, _, unit| number(unit.range)),
    ("speed", Type::Float, |_, _, unit| Value::Float(unit.speed)),
    ("dps_per_cost", Type::Float, |_, _, unit| number(unit.dps_per_cost())),
    ("health_per_cost", Type::Float, |_, _, unit| number(unit.health_per_cost())),
    ("strength_per_cost", Type::Float, |_, _, unit| number(unit.strength_per_cost())),
    ("vs_peers", Type::Float, |all, row, _| number(all.standings[row].as_ref().map(Standing::ratio))),
    ("flag", Type::Text, |_, _, unit| flag(unit)),
    (
        "main_target",
        Type::Text,
        |_, _, unit| if unit.main_dps() > Some(0.0) { unit.target.name().into() } else { Value::Null },
    ),
    ("dps_ground", Type::Float, |_, _, unit| number(unit.dps.map(|dps| dps[0]))),
    ("dps_air", Type::Float, |_, _, unit| number(unit.dps.map(|dps| dps[1]))),
    ("dps_sea", Type::Float, |_, _, unit| number(unit.dps.map(|dps| dps[2]))),
    ("dps_underwater", Type::Float, |_, _, unit| number(unit.dps.map(|dps| dps[3]))),
    ("energy_per_second", Type::Float, |_, _, unit| Value::Float(unit.energy_per_second)),
    ("metal_per_second", Type::Float, |_, _, unit| Value::Float(unit.metal_per_second)),
    ("energy_income", Type::Float, |_, _, unit| number(unit.income.energy)),
    ("metal_income", Type::Float, |_, _, unit| number(unit.income.metal)),
    ("build_power", Type::Float, |_, _, unit| Value::Float(unit.build_power)),
    ("buildable", Type::Flag, |_, _, unit| Value::Bool(unit.is_buildable)),
    ("built_by", Type::Text, |all, _, unit| unit.rung.builder.map_or(Value::Null, |builder| all.name(builder).into())),
    ("build_seconds", Type::Float, |all, _, unit| number(all.build_seconds(unit))),
    ("lua", Type::Flag, |all, _, _| Value::Bool(all.lua.is_some())),
];

impl Mod {
    /// The shelves of [`BALANCE_SHELVES`](super::BALANCE_SHELVES) must have been read.
    pub fn balance(&self, assumptions: &Assumptions) -> Result<Balance> {
        // The build lists are read by one thread, so the others get on with the model.
        threads::map([true, false], 1, |is_first| if is_first { _ = self.model() } else { _ = self.build_options() });
        let analysis = self.analysis(assumptions)?;
        let units = &analysis.model.units;
        let records = units.iter().map(|unit| self.record(RecordKind::Unit, unit.id)).collect::<Result<Vec<_>>>()?;
        let mut ratings =
            threads::map(units.iter().zip(&records), 32, |(unit, &record)| analysis.rate(unit, &Keys::of(record)));
        tiers::place(self, &analysis.model, &mut ratings);
        role::settle(&mut ratings);
        let standings = standings(&ratings, analysis.energy_per_metal);
        Ok(Balance { analysis, ratings, standings, lua: self.lua_caveat() })
    }
}

impl Balance {
    pub fn frame(&self, request: &Request) -> Result<Frame> {
        let columns = COLUMNS.map(|(name, kind, _)| Column::new(name, kind).nullable(kind == Type::Int));
        Frame::chosen(self.ratings.len(), &columns, true, request, |column, sink| {
            self.ratings.iter().enumerate().for_each(|(row, unit)| sink.set(row, &COLUMNS[column].2(self, row, unit)));
        })
    }

    /// What a reader of the figures should know about this mod.
    pub fn notes(&self) -> Vec<String> {
        let cost = match self.analysis.model.engine {
            Engine::Kingdoms => "Cost is mana.".to_owned(),
            _ => format!("Cost is metal + energy / {}.", self.analysis.energy_per_metal),
        };
        let flagged: Vec<&str> = (0..self.ratings.len())
            .filter(|&row| !self.ratings[row].doubts.is_empty())
            .map(|row| self.name(row))
            .collect();
        let flagged = (!flagged.is_empty()).then(|| {
            format!("Flagged, and so not compared: {} ({}).", count(flagged.len(), "unit"), some_of(&flagged))
        });
        let is_alone = |&row: &usize| {
            let unit = &self.ratings[row];
            unit.role.fights()
                && unit.doubts.is_empty()
                && unit.strength_per_cost() > Some(0.0)
                && self.standings[row].is_none()
        };
        let alone: Vec<&str> = (0..self.ratings.len()).filter(is_alone).map(|row| self.name(row)).collect();
        let alone = (!alone.is_empty()).then(|| {
            format!(
                "With too few peers in role, cost and range to be an outlier: {} ({}).",
                count(alone.len(), "fighting unit"),
                some_of(&alone)
            )
        });
        let has_tree = self.ratings.iter().any(|rating| rating.rung.builder.is_some());
        let no_tiers =
            (!has_tree).then(|| "These files have no commander with a build list, so tiers are unknown.".to_owned());
        let lua = self.lua.as_ref().map(|caveat| format!("{caveat}."));
        let unlisted = self.ratings.iter().filter(|rating| has_tree && !rating.is_buildable).count();
        let unlisted = (unlisted > 0).then(|| {
            format!(
                "On no build list, and so not counted for a side: {}. An add-on needs its base game loaded below it.",
                count(unlisted, "unit")
            )
        });
        let overrides: BTreeMap<_, _> =
            self.analysis.overrides.iter().map(|(&gun, dps)| (&self.analysis.model.guns[gun].name, dps)).collect();
        let describe = |(name, dps): (&&String, &&Option<f64>)| {
            dps.map_or(format!("{name} left out"), |dps| format!("{name} at {dps} DPS"))
        };
        let overrides =
            (!overrides.is_empty()).then(|| format!("Overrides: {}.", some_of(overrides.iter().map(describe))));
        [Some(cost), overrides, lua, self.warning(), no_tiers, unlisted, flagged, alone].into_iter().flatten().collect()
    }

    /// About the weapons that would wreck any mean that a user takes.
    pub fn warning(&self) -> Option<String> {
        doubt::warning(self.ratings.iter().flat_map(|rating| &rating.doubts))
    }

    /// The units that are at least `factor` times better or worse than their peers, the farthest first.
    pub fn outliers(&self, factor: f64) -> Result<Rows> {
        if factor.is_nan() || factor < 1.0 {
            refuse!("factor must be 1 or more, not {factor}; it applies both upwards and downwards");
        }
        let distance = |standing: &Standing| standing.ratio().max(standing.ratio().recip());
        let standings = self.standings.iter().enumerate().filter_map(|(row, standing)| Some((row, standing.as_ref()?)));
        let mut far: Vec<_> = standings.filter(|(_, standing)| distance(standing) >= factor).collect();
        // Nobody has priced a unit that appears only in a campaign, so those would fill the top of the list.
        let is_unpriced = |row: usize| !self.ratings[row].is_buildable;
        far.sort_by(|(a, x), (b, y)| is_unpriced(*a).cmp(&is_unpriced(*b)).then(distance(y).total_cmp(&distance(x))));
        let row = |(row, standing): (usize, &Standing)| {
            let unit = &self.ratings[row];
            [
                text(self.name(row)),
                text(&unit.title),
                text(&unit.side),
                unit.role.name().into(),
                Value::Float(unit.cost),
                if standing.ratio() >= 1.0 { "over" } else { "under" }.into(),
                Value::Float(standing.ratio()),
                standing.measure.into(),
                standing.reason(unit, &self.ratings).into(),
                standing.peers.iter().map(|&peer| self.name(peer)).collect::<Vec<_>>().join(" ").into(),
            ]
            .map(Value::into_owned)
        };
        let column =
            |name| Column::new(name, if matches!(name, "cost" | "vs_peers") { Type::Float } else { Type::Text });
        let names = ["unit", "name", "side", "role", "cost", "verdict", "vs_peers", "measure", "reason", "peers"];
        Ok(Rows::new(names.map(column), far.into_iter().map(row).collect()).indexed())
    }

    /// A row for each side, with the medians of those of its buildable fighting units that are not flagged.
    pub fn sides(&self) -> Rows {
        let mut sides = BTreeMap::<&str, Vec<usize>>::new();
        self.ratings.iter().enumerate().for_each(|(row, unit)| sides.entry(&unit.side).or_default().push(row));
        let row = |(side, rows): (&str, Vec<usize>)| {
            let fighting =
                rows.iter().copied().filter(|&row| self.ratings[row].role.fights() && self.ratings[row].is_buildable);
            let (sound, flagged): (Vec<_>, Vec<_>) = fighting.partition(|&row| self.ratings[row].doubts.is_empty());
            let usual = |measure: fn(&Rating) -> Option<f64>| {
                number(middle(sound.iter().filter_map(|&row| measure(&self.ratings[row]))))
            };
            [
                side.to_owned().into(),
                Value::Int(rows.len() as i64),
                Value::Int(sound.len() as i64),
                Value::Int(flagged.len() as i64),
                usual(Rating::dps_per_cost),
                usual(Rating::health_per_cost),
                usual(Rating::strength_per_cost),
                number(middle(sound.iter().filter_map(|&row| Some(self.standings[row].as_ref()?.ratio())))),
            ]
        };
        let columns = [
            ("side", Type::Text),
            ("units", Type::Int),
            ("compared", Type::Int),
            ("flagged", Type::Int),
            ("dps_per_cost", Type::Float),
            ("health_per_cost", Type::Float),
            ("strength_per_cost", Type::Float),
            ("vs_peers", Type::Float),
        ];
        Rows::new(columns.map(|(name, kind)| Column::new(name, kind)), sides.into_iter().map(row).collect()).indexed()
    }

    fn build_seconds(&self, unit: &Rating) -> Option<f64> {
        seconds_to_build(self.analysis.model.engine, unit.work, self.ratings[unit.rung.builder?].build_power)
    }

    fn name(&self, row: usize) -> &str {
        &self.analysis.model.units[row].name
    }
}

fn number(number: Option<f64>) -> Value<'static> {
    number.map_or(Value::Null, Value::Float)
}

fn text(text: &str) -> Value<'_> {
    if text.is_empty() { Value::Null } else { text.into() }
}

fn flag(unit: &Rating) -> Value<'static> {
    match &*unit.doubts {
        [] => Value::Null,
        doubts => doubts.iter().map(Doubt::to_string).collect::<Vec<_>>().join("; ").into(),
    }
}
