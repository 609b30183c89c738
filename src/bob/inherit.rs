//! What a chain of rules gives: overriding, `[+Name]`, `Key = +` and `Key = -`.

use foldhash::{HashMap, HashSet};

use super::Rule;
use super::syntax::Action;
use super::values::Property;

/// Rules of one section, with their keys as numbers. A chain is a rising list of positions in it.
#[derive(Clone, Debug)]
pub struct Ladder {
    pub rules: Vec<Rule>,
    /// Each as it is first spelt.
    pub keys: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub inherits: bool,
    /// Whether it takes nothing at all from the rules before it.
    pub is_fresh: bool,
    pub lines: Vec<(Action, Setting)>,
}

/// A key and the entry that gives its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    pub key: u32,
    pub rule: u32,
    pub entry: u32,
}

/// The properties so far, part-way down a chain.
pub struct State {
    /// None where one was dropped.
    settings: Vec<Option<Setting>>,
    /// By key, a position in `settings`.
    positions: Vec<Option<u32>>,
}

impl Ladder {
    pub fn new(rules: Vec<Rule>) -> Self {
        let (mut keys, mut numbers, mut folded) = (Vec::new(), HashMap::<String, u32>::default(), String::new());
        let mut number = |key: &str| {
            folded.replace_range(.., key);
            folded.make_ascii_lowercase();
            numbers.get(&folded).copied().unwrap_or_else(|| {
                numbers.insert(folded.clone(), keys.len() as u32);
                keys.push(key.to_owned());
                keys.len() as u32 - 1
            })
        };
        let step = |(Rule { text, .. }, rule): (&Rule, u32)| {
            let properties = text.entries.iter().zip(0..).filter(|(line, _)| line.is_in_force && !line.is_directive());
            let lines: Vec<_> = properties
                .map(|(line, entry)| (line.action(), Setting { key: number(&line.key.text), rule, entry }))
                .collect();
            let is_fresh = !text.inherits && lines.iter().all(|(action, _)| *action != Action::Inherit);
            Step { inherits: text.inherits, is_fresh, lines }
        };
        let steps = rules.iter().zip(0..).map(step).collect();
        Self { rules, keys, steps }
    }

    pub fn state(&self) -> State {
        State { settings: Vec::new(), positions: vec![None; self.keys.len()] }
    }

    pub fn step(&self, rule: u32) -> &Step {
        &self.steps[rule as usize]
    }

    /// The result of a chain. `state` is only scratch space.
    pub fn settle(&self, chain: &[u32], state: &mut State) -> Vec<Setting> {
        state.clear();
        let start = chain.iter().rposition(|&rule| self.step(rule).is_fresh).unwrap_or(0);
        chain[start..].iter().for_each(|&rule| state.apply(self.step(rule)));
        state.settings().collect()
    }

    pub fn property(&self, Setting { key, rule, entry }: Setting) -> Property<'_> {
        let rule = &self.rules[rule as usize];
        Property { key: &self.keys[key as usize], rule, entry: &rule.text.entries[entry as usize] }
    }

    /// Those rules of a chain that have a say in its result: the last, those that give a value, and those that keep
    /// one out.
    pub fn effective(&self, chain: &[u32], settings: &[Setting]) -> Vec<u32> {
        let start = chain.iter().rposition(|&rule| !self.step(rule).inherits).unwrap_or(0);
        let keeps_out = |rule: &&u32| {
            let step = self.step(**rule);
            (!step.inherits && **rule != chain[0]) || step.lines.iter().any(|(action, _)| *action == Action::Drop)
        };
        let mut rules: Vec<u32> = chain[start..].iter().filter(keeps_out).chain(chain.last()).copied().collect();
        rules.extend(settings.iter().map(|setting| setting.rule));
        rules.extend(self.barriers(chain, start));
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    /// The rules that keep an earlier value from a `Key = +` of the last plain rule, which is at `start`.
    fn barriers(&self, chain: &[u32], start: usize) -> Vec<u32> {
        let asked = |rule: u32| {
            self.step(rule).lines.iter().filter(|(action, _)| *action == Action::Inherit).map(|(_, line)| line.key)
        };
        let mut open: HashSet<u32> = chain.get(start).into_iter().flat_map(|&rule| asked(rule)).collect();
        let (mut barred, mut barriers) = (HashMap::default(), Vec::new());
        for (position, &rule) in chain.iter().enumerate().rev() {
            if open.is_empty() && barred.is_empty() {
                break;
            }
            for (action, line) in self.step(rule).lines.iter().filter(|(action, _)| *action != Action::Inherit) {
                let was_open = open.remove(&line.key);
                if *action == Action::Set {
                    barriers.extend(barred.remove(&line.key));
                } else if was_open && position < start {
                    barred.insert(line.key, rule);
                }
            }
            if !self.step(rule).inherits {
                let passed = asked(rule).filter(|key| open.remove(key)).collect();
                barred.extend(std::mem::replace(&mut open, passed).into_iter().map(|key| (key, rule)));
            }
        }
        barriers
    }

    /// Whether two chains give the same values, and both or neither have a rule.
    pub fn agree(&self, chains: [&[u32]; 2], state: &mut State) -> bool {
        let [a, b] = chains.map(|chain| {
            let value = |setting: Setting| (setting.key, self.property(setting).text());
            let mut values: Vec<_> = self.settle(chain, state).into_iter().map(value).collect();
            values.sort_unstable();
            (chain.is_empty(), values)
        });
        a == b
    }
}

impl State {
    pub fn get(&self, key: u32) -> Option<Setting> {
        self.settings[self.positions[key as usize]? as usize]
    }

    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.settings.iter().flatten().copied()
    }

    pub fn clear(&mut self) {
        self.settings.drain(..).flatten().for_each(|setting| self.positions[setting.key as usize] = None);
    }

    pub fn apply(&mut self, step: &Step) {
        let mut kept = Vec::new();
        if !step.inherits {
            let wanted = step.lines.iter().filter(|(action, _)| *action == Action::Inherit);
            kept.extend(wanted.rev().map(|(_, line)| self.get(line.key)));
            self.clear();
        }
        for &(action, line) in &step.lines {
            match action {
                Action::Set => self.set(line),
                Action::Inherit => kept.pop().flatten().into_iter().for_each(|setting| self.set(setting)),
                Action::Drop => {
                    if let Some(position) = self.positions[line.key as usize].take() {
                        self.settings[position as usize] = None;
                    }
                }
            }
        }
    }

    fn set(&mut self, setting: Setting) {
        match &mut self.positions[setting.key as usize] {
            Some(position) => self.settings[*position as usize] = Some(setting),
            absent => {
                *absent = Some(self.settings.len() as u32);
                self.settings.push(Some(setting));
            }
        }
    }
}
