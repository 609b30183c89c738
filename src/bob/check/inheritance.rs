//! A `+` that is missing, and one that has nothing to inherit.

use foldhash::{HashMap, HashSet};

use super::{Flaws, NOT_CHECKED, Section};
use crate::bob::Rule;
use crate::bob::inherit::{Setting, State};
use crate::bob::syntax::Action;
use crate::diagnostic::{Flaw, rules};
use crate::wording::{one_line, quote, some_of};

rules! {
    DROPPED_KEYS = "dropped-keys", Warning:
        "A header without `+` that discards keys of earlier rules. Empty rules and those with `Key = +` pass."
        "Those keys fall back to the processor's defaults.";
    NOTHING_TO_INHERIT = "nothing-to-inherit", Warning:
        "A `[+Name]` that no earlier rule comes before, or a `Key = +` for a key that none gives."
        "Unknown. Here nothing is inherited.";
}

/// What walking the chains has shown.
#[derive(Default)]
struct Seen {
    rules_with_predecessor: HashSet<u32>,
    lines_that_inherit: HashSet<Setting>,
    rules_that_drop: HashSet<u32>,
}

pub(super) fn check(section: &Section<'_>, flaws: &mut Flaws) {
    let (mut seen, mut state) = (Seen::default(), section.survey.ladder.state());
    for outcome in &section.survey.outcomes {
        seen.walk(section, &outcome.chain, Some(outcome.first_file), &mut state, flaws);
    }
    let firsts: HashMap<&str, u32> =
        section.levels.iter().map(|(level, rules)| (&*level.file.home.key, rules.start)).collect();
    // The keys that the rules so far set, each with the folder of that rule.
    let mut given = HashSet::<(&str, u32)>::default();
    for (level, numbers) in &section.levels {
        let (key, book) = (&*level.file.home.key, &section.tree.book);
        if book.files_over(key).any(|file| file.obstacle.is_some()) {
            continue;
        }
        // Rules without a filter meet in the chain of some file, whether or not this copy has one.
        let any_file = format!("{key}\0");
        let levels = book.files_over(key).filter_map(|file| file.level(section.name));
        let chain = levels.flat_map(|level| {
            let (passed, first) = (
                level.matcher().passed(&level.matcher().matching(level.relative(&any_file))),
                firsts[&*level.file.home.key],
            );
            passed.filters.into_iter().map(move |filter| first + filter)
        });
        seen.walk(section, &chain.collect::<Vec<_>>(), None, &mut state, flaws);

        let root = book.root_of(key);
        let lacks_top = !book.files.contains_key(root) && (!book.is_kit || !root.is_empty());
        let has_level_above = book.way_to(key).any(|above| above != key && firsts.contains_key(above));
        for number in numbers.clone() {
            let (rule, step, is_used) =
                (section.rule(number), section.survey.ladder.step(number), section.reach[number as usize] > 0);
            let has_predecessor = match is_used {
                true => seen.rules_with_predecessor.contains(&number),
                false => has_level_above || number > numbers.start,
            };
            if step.inherits && !has_predecessor {
                let message = format!("no earlier rule for {} applies to its files", quote(rule.section()));
                flaws.add(rule, nothing_to_inherit(rule.span(&rule.text.header), message, lacks_top));
            }
            for (action, line) in &step.lines {
                let is_given = || match is_used {
                    true => seen.lines_that_inherit.contains(line),
                    false => book.way_to(key).any(|above| given.contains(&(above, line.key))),
                };
                if *action == Action::Inherit && (has_predecessor || !step.inherits) && !is_given() {
                    let entry = &rule.text.entries[line.entry as usize];
                    let message = format!("the rules before this one give its files no {}", quote(&entry.key.text));
                    flaws.add(rule, nothing_to_inherit(rule.span(&entry.key.span), message, lacks_top));
                } else if *action == Action::Set {
                    given.insert((key, line.key));
                }
            }
        }
    }
}

fn nothing_to_inherit(span: std::ops::Range<usize>, message: String, lacks_top: bool) -> Flaw {
    match lacks_top {
        true => Flaw::new(&NOT_CHECKED, span, message + ", but this copy lacks the rules.bob at the top of its tree"),
        false => Flaw::new(&NOTHING_TO_INHERIT, span, message + ", so the '+' inherits nothing"),
    }
}

impl Seen {
    /// `file` is one that has this chain, if there is any.
    fn walk(
        &mut self,
        section: &Section<'_>,
        chain: &[u32],
        file: Option<usize>,
        state: &mut State,
        flaws: &mut Flaws,
    ) {
        let ladder = &section.survey.ladder;
        let last_fresh = chain.iter().copied().rfind(|&rule| ladder.step(rule).is_fresh);
        self.rules_with_predecessor.extend(chain.iter().skip(1));
        state.clear();
        for (position, &number) in chain.iter().enumerate() {
            let step = ladder.step(number);
            let inherited =
                step.lines.iter().filter(|(action, line)| *action == Action::Inherit && state.get(line.key).is_some());
            self.lines_that_inherit.extend(inherited.map(|(_, line)| line));
            if Some(number) == last_fresh && !step.lines.is_empty() && !self.rules_that_drop.contains(&number) {
                let own_and_later = chain[position..].iter().flat_map(|&rule| &ladder.step(rule).lines);
                let settled = own_and_later.filter(|(action, _)| *action != Action::Inherit);
                let settled: HashSet<u32> = settled.map(|(_, line)| line.key).collect();
                let is_lost = |earlier: &Setting| !settled.contains(&earlier.key);
                let lost: Vec<Setting> = state.settings().filter(is_lost).collect();
                if !lost.is_empty() {
                    self.rules_that_drop.insert(number);
                    flaws.add(section.rule(number), dropped(section, section.rule(number), &lost, file));
                }
            }
            state.apply(step);
        }
    }
}

fn dropped(section: &Section<'_>, rule: &Rule, lost: &[Setting], file: Option<usize>) -> Flaw {
    let properties = || lost.iter().map(|&setting| section.survey.ladder.property(setting));
    let keys = some_of(properties().map(|property| format!("{} ({})", quote(property.key), property.place())));
    let loser = file.map_or_else(|| "every file here".to_owned(), |file| quote(&section.path(file)));
    let first = properties().next().map_or("", |property| property.key);
    let help = format!("write [+{}] to keep them, or '{first} = -' to show that it is meant", rule.section());
    Flaw::new(&DROPPED_KEYS, rule.span(&rule.text.header), format!("this header has no '+', so {loser} loses {keys}"))
        .help(one_line(&help))
}
