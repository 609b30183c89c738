//! Rules that later ones hide.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::{Flaws, Section};
use crate::bob::Rule;
use crate::bob::book::Level;
use crate::bob::filter::{Token, is_exclusion, scan};
use crate::bob::inherit::Ladder;
use crate::bob::syntax::Action;
use crate::diagnostic::{Flaw, rules};
use crate::wording::{count, quote, some_of};

rules! {
    NEVER_WINS = "never-wins", Warning:
        "A rule that later ones in its file override for every file that it covers."
        "The later rule wins, however general its filter is.";
    IDLE_RULE = "idle-rule", Note:
        "A rule that changes no result at present: deeper rules override it, or a later one says the same."
        "It gives the same results without the rule.";
}

/// What stands for `*` and `...` in made-up paths. No pattern names this character, so only a wildcard matches it.
const FILLINGS: [(&str, &str); 3] = [("\0", "\0"), ("", ""), ("\0", "\0/\0/\0/\0/\0/\0/\0/\0/\0/\0/\0/\0")];

/// Only so many of the last rules for a made-up path are tried, which keeps the search linear.
const MOST_TRIED: usize = 100;

pub(super) fn check(section: &Section<'_>, flaws: &mut Flaws) {
    let (ladder, mut state) = (&section.survey.ladder, section.survey.ladder.state());
    let (mut has_say, mut hiders) = (vec![false; ladder.rules.len()], vec![BTreeSet::new(); ladder.rules.len()]);
    for outcome in &section.survey.outcomes {
        ladder.effective(&outcome.chain, &outcome.settings).into_iter().for_each(|rule| has_say[rule as usize] = true);
    }
    section.survey.outcomes.iter().for_each(|outcome| add_hiders(ladder, &outcome.chain, &has_say, &mut hiders));
    for (level, numbers) in &section.levels {
        let mut passed = HashMap::default();
        for number in numbers.clone().filter(|&number| !has_say[number as usize]) {
            let (rule, hiders) = (section.rule(number), &mut hiders[number as usize]);
            let certain = hiders_of_any_file(section, *level, numbers.start, number, &mut passed).unwrap_or_default();
            let files = if certain.is_empty() {
                format!("the {} that it covers", count(section.reach[number as usize], "file"))
            } else {
                hiders.retain(|hider| numbers.contains(hider));
                hiders.extend(&certain);
                "every file that it can cover".to_owned()
            };
            let Some(&last) = hiders.last() else { continue };
            let (span, other) = (rule.span(&rule.text.header), section.rule(last));
            let is_specific = rule.text.filter.iter().any(|item| !is_exclusion(&item.text));
            let is_repeated = hiders.iter().all(|&hider| ladder.agree([&[number], &[hider]], &mut state));
            let flaw = if is_repeated && hiders.len() == 1 {
                Flaw::new(&IDLE_RULE, span, format!("{other} says the same, and overrides this rule for {files}"))
            } else if !is_repeated && (!certain.is_empty() || (is_specific && numbers.contains(&last))) {
                let lines = some_of(hiders.iter().map(|&hider| section.rule(hider).line.to_string()));
                let message = match hiders.len() {
                    1 => format!("{} overrides this rule for {files}", describe(other)),
                    _ => format!("between them, the rules at lines {lines} override this rule for {files}"),
                };
                let help =
                    format!("the last rule that applies wins; put this one after the rule at line {}", other.line);
                Flaw::new(&NEVER_WINS, span, message).help(help)
            } else {
                Flaw::new(&IDLE_RULE, span, format!("later rules, such as {other}, override this one for {files}"))
            };
            flaws.add(rule, flaw);
        }
    }
}

/// For each rule of a chain that has no say anywhere, the later ones that it would have to follow to get one here.
fn add_hiders(ladder: &Ladder, chain: &[u32], has_say: &[bool], hiders: &mut [BTreeSet<u32>]) {
    // Of the rules after the one at hand: the last plain one, and by key the last to set or drop it since.
    let (mut plain, mut settlers) = (None, HashMap::<u32, u32>::default());
    let Some(first) = chain.iter().position(|&rule| !has_say[rule as usize]) else { return };
    for &rule in chain[first..].iter().rev() {
        let step = ladder.step(rule);
        let keys = || step.lines.iter().filter(|(action, _)| *action != Action::Inherit).map(|(_, line)| line.key);
        if !has_say[rule as usize] {
            let is_beside =
                |other: &u32| ladder.rules[*other as usize].home.key == ladder.rules[rule as usize].home.key;
            let (own, mut later) = (&mut hiders[rule as usize], keys().filter_map(|key| settlers.get(&key)).peekable());
            match plain {
                Some(plain) => {
                    own.extend(later.copied().filter(|other| step.inherits && is_beside(other)).chain([plain]))
                }
                None if later.peek().is_some() => own.extend(later),
                None => own.extend(chain.last()),
            }
        }
        if plain.is_none() {
            keys().for_each(|key| _ = settlers.entry(key).or_insert(rule));
            plain = (!step.inherits).then_some(rule);
        }
    }
}

fn describe(rule: &Rule) -> String {
    match rule.filter_text() {
        filter if filter.is_empty() => format!("the rule at line {}, which has no filter,", rule.line),
        filter => format!("the rule for {} at line {}", quote(&filter), rule.line),
    }
}

/// Later rules of the same file that hide this one whatever files there are, as made-up paths show.
///
/// `passed` keeps the filters of the level that each such path passes. `first` is the number of the first of them.
fn hiders_of_any_file(
    section: &Section<'_>,
    level: Level<'_>,
    first: u32,
    number: u32,
    passed: &mut HashMap<String, Vec<u32>>,
) -> Option<Vec<u32>> {
    let (rule, matcher, mut hiders) = (section.rule(number), level.matcher(), Vec::new());
    let inclusions: Vec<&str> =
        rule.text.filter.iter().map(|item| &*item.text).filter(|item| !is_exclusion(item)).collect();
    // An exclusion of the later rule might let through a file that no made-up path stands for.
    let hides = |other: &u32| {
        let mut exclusions = section.rule(*other).text.filter.iter().filter(|item| is_exclusion(&item.text));
        section.survey.ladder.step(*other).is_fresh
            && exclusions.all(|item| rule.text.filter.iter().any(|own| own.text == item.text))
    };
    for pattern in if inclusions.is_empty() { &["..."] } else { &inclusions[..] } {
        for path in FILLINGS.map(|filling| made_up_path(pattern, filling)) {
            let filters = passed.entry(path).or_insert_with_key(|path| matcher.passed(&matcher.matching(path)).filters);
            if let Ok(own) = filters.binary_search(&(number - first)) {
                hiders.push(filters[own + 1..].iter().rev().take(MOST_TRIED).map(|filter| first + filter).find(hides)?);
            }
        }
    }
    Some(hiders)
}

fn made_up_path(pattern: &str, (name, any): (&str, &str)) -> String {
    let mut path = Vec::new();
    for (_, token) in scan(pattern) {
        match token {
            Token::Byte(byte) => path.push(byte),
            Token::Name => path.extend(name.bytes()),
            Token::Any | Token::Folders => path.extend(any.bytes()),
        }
    }
    String::from_utf8_lossy(&path).into_owned()
}
