//! Rules that later ones hide.

use foldhash::HashMap;

use super::{Flaws, Section};
use crate::bob::Rule;
use crate::bob::book::Level;
use crate::bob::filter::{Token, is_exclusion, scan};
use crate::diagnostic::{Flaw, rules};
use crate::wording::{count, quote};

rules! {
    NEVER_WINS = "never-wins", Warning:
        "A rule that a later one in its file overrides for every file that it covers."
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
    let (mut has_say, mut hiders) = (vec![false; ladder.rules.len()], vec![None; ladder.rules.len()]);
    for outcome in &section.survey.outcomes {
        ladder.effective(&outcome.chain, &outcome.settings).into_iter().for_each(|rule| has_say[rule as usize] = true);
        let last_plain = outcome.chain.iter().copied().rfind(|&rule| !ladder.step(rule).inherits);
        for &rule in &outcome.chain {
            let hider = last_plain.filter(|&plain| plain > rule).or(outcome.chain.last().copied());
            hiders[rule as usize] = hiders[rule as usize].or(hider);
        }
    }
    for (level, numbers) in &section.levels {
        let mut passed = HashMap::default();
        for number in numbers.clone().filter(|&number| !has_say[number as usize]) {
            let rule = section.rule(number);
            let certain = hider_of_any_file(section, *level, numbers.start, number, &mut passed);
            let Some(hider) = certain.or(hiders[number as usize]) else { continue };
            let files = match certain {
                Some(_) => "every file that it can cover".to_owned(),
                None => format!("the {} that it covers", count(section.reach[number as usize], "file")),
            };
            let (span, other) = (rule.span(&rule.text.header), section.rule(hider));
            let is_specific = rule.text.filter.iter().any(|item| !is_exclusion(&item.text));
            let flaw = if ladder.agree([&[number], &[hider]], &mut state) {
                Flaw::new(&IDLE_RULE, span, format!("{other} says the same, and overrides this rule for {files}"))
            } else if certain.is_some() || (is_specific && numbers.contains(&hider)) {
                let help = format!("the last rule that applies wins; put this one after line {}", other.line);
                Flaw::new(&NEVER_WINS, span, format!("{} overrides this rule for {files}", describe(other))).help(help)
            } else {
                Flaw::new(&IDLE_RULE, span, format!("later rules, such as {other}, override this one for {files}"))
            };
            flaws.add(rule, flaw);
        }
    }
}

fn describe(rule: &Rule) -> String {
    match rule.filter_text() {
        filter if filter.is_empty() => format!("the rule at line {}, which has no filter,", rule.line),
        filter => format!("the rule for {} at line {}", quote(&filter), rule.line),
    }
}

/// A later rule of the same file that hides this one whatever files there are, as made-up paths show.
///
/// `passed` keeps the filters of the level that each such path passes. `first` is the number of the first of them.
fn hider_of_any_file(
    section: &Section<'_>,
    level: Level<'_>,
    first: u32,
    number: u32,
    passed: &mut HashMap<String, Vec<u32>>,
) -> Option<u32> {
    let (rule, matcher, mut hider) = (section.rule(number), level.matcher(), None);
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
                hider =
                    Some(filters[own + 1..].iter().rev().take(MOST_TRIED).map(|filter| first + filter).find(hides)?);
            }
        }
    }
    hider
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
