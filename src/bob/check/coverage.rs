//! Filters that miss the files they are meant for, or whose meaning is in doubt.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::{Flaws, NOT_CHECKED, Section};
use crate::bob::Tree;
use crate::bob::automaton::Automaton;
use crate::bob::book::Level;
use crate::bob::filter::{Reading, is_exclusion, pattern_of, tokens};
use crate::bob::inventory::Run;
use crate::bob::slips::{Guess, Slip, guesses};
use crate::bob::syntax::Word;
use crate::diagnostic::{Flaw, rules};
use crate::wording::{count, quote};

rules! {
    UNMATCHED_FILTER = "unmatched-filter", Warning:
        "A filter that no file passes."
        "The rule applies to nothing, and there is no message.";
    UNMATCHED_PATTERN = "unmatched-pattern", Note, opt_in:
        "A pattern that matches no file, in a filter that others pass."
        "Nothing, unless it is misspelt.";
    UNMATCHED_EXCLUSION = "unmatched-exclusion", Warning:
        "An exclusion that matches no file, but would without a slip, such as `-old` for `-old/...`."
        "The rule applies to the files that were to be left out.";
    SHALLOW_PATTERN = "shallow-pattern", Warning:
        "A pattern such as `*.ext` or `-*_old.ext` that misses such files in subfolders."
        "`*` stops at a `/`, so they are not matched.";
    UNCERTAIN_MATCH = "uncertain-match", Warning:
        "A result that depends on whether `.../x` matches an `x` in the folder itself."
        "Unknown. Here it does.";
}

/// So many unmatched filters, if they are also half of those of a section in a file, speak of a partial copy.
const MANY_UNMATCHED: usize = 3;

/// By the key of each `rules.bob` that has data files in or below its folder.
pub(super) type Runs<'a> = HashMap<&'a str, Vec<&'a Run>>;

/// A pattern as written, or a guess at what it should be, to be tried on the files.
struct Probe<'a> {
    rule: u32,
    item: &'a Word,
    guess: Option<Guess>,
    /// The position of the probe for the pattern as written.
    written: u32,
    /// A file that matches it; for a guess, one to which the guess would make a difference.
    example: Option<usize>,
}

pub(super) fn runs_by_folder(tree: &Tree) -> Runs<'_> {
    let (mut runs, inventory) = (Runs::default(), &tree.setup.inventory);
    for run in &inventory.runs {
        for file in tree.book.files_over(&tree.book.key_of(inventory.prefix(run))) {
            runs.entry(&file.home.key).or_default().push(run);
        }
    }
    runs
}

pub(super) fn note_missing_data(tree: &Tree, runs: &Runs<'_>, flaws: &mut Flaws) {
    let bare = tree.book.files.values().filter(|file| tree.is_checked(file) && !runs.contains_key(&*file.home.key));
    let mut filtered = bare.flat_map(|file| file.rules()).filter(|rule| !rule.text.filter.is_empty());
    if let Some(first) = filtered.next() {
        let number = count(1 + filtered.count(), "filter");
        let message = format!("{number} could not be tried, for want of data files in or below the folder");
        flaws.add(&first, Flaw::new(&NOT_CHECKED, first.filter_span(), message));
    }
}

pub(super) fn check(section: &Section<'_>, runs: &Runs<'_>, flaws: &mut Flaws) {
    for (level, rules) in section.levels.iter().filter(|(level, _)| section.tree.is_checked(level.file)) {
        let Some(runs) = runs.get(&*level.file.home.key) else { continue };
        let mut probes = probes(section, rules.clone());
        try_on_files(section, *level, runs, &mut probes);
        let mut unexplained = Vec::new();
        for probes in probes.chunk_by(|a, b| a.rule == b.rule) {
            let rule = section.rule(probes[0].rule);
            match section.reach[probes[0].rule as usize] {
                0 => match unmatched(section, probes) {
                    (flaw, true) => flaws.add(rule, flaw),
                    (flaw, false) => unexplained.push((rule, flaw)),
                },
                _ => {
                    let items = probes.chunk_by(|a, b| a.written == b.written);
                    items.filter_map(|probes| in_part(section, probes)).for_each(|flaw| flaws.add(rule, flaw));
                }
            }
        }
        let filters = probes.chunk_by(|a, b| a.rule == b.rule).count();
        match unexplained.first() {
            Some(&(first, _)) if unexplained.len() >= MANY_UNMATCHED && 2 * unexplained.len() >= filters => {
                let (number, name) = (unexplained.len(), quote(first.section()));
                let message = format!(
                    "{number} of the {filters} filters for {name} here match nothing, so their files may lie elsewhere"
                );
                flaws.add(first, Flaw::new(&NOT_CHECKED, first.filter_span(), message));
            }
            _ => unexplained.into_iter().for_each(|(rule, flaw)| flaws.add(rule, flaw)),
        }
    }
    check_doubts(section, flaws);
}

fn probes<'a>(section: &Section<'a>, rules: Range<u32>) -> Vec<Probe<'a>> {
    let mut probes = Vec::new();
    for (number, rule) in rules.map(|number| (number, section.rule(number))) {
        for item in &rule.text.filter {
            let (pattern, written) = (pattern_of(&item.text), probes.len() as u32);
            let is_wanted = |guess: &Guess| match is_exclusion(&item.text) {
                true => guess.slip != Slip::OtherExtension,
                false => section.reach[number as usize] == 0 || seems_deep(&item.text, guess),
            };
            let guesses = guesses(pattern, &rule.home.key).into_iter().filter(is_wanted).map(Some);
            let probe = |guess| Probe { rule: number, item, guess, written, example: None };
            probes.extend(std::iter::once(None).chain(guesses).map(probe));
        }
    }
    probes
}

/// Whether an item reads as if it were for subfolders too, so that a guess counts even if it matches some files.
fn seems_deep(item: &str, guess: &Guess) -> bool {
    let name = pattern_of(item).rsplit(['/', '\\']).next().unwrap_or_default();
    guess.slip == Slip::TooShallow && name.starts_with(if is_exclusion(item) { "*" } else { "*." })
}

fn try_on_files(section: &Section<'_>, level: Level<'_>, runs: &[&Run], probes: &mut [Probe<'_>]) {
    if probes.is_empty() {
        return;
    }
    let (Section { tree, survey, .. }, inventory) = (section, &section.tree.setup.inventory);
    let automaton = Automaton::new(probes.iter().map(|Probe { item, guess, .. }| {
        guess.as_ref().map_or_else(|| tokens(pattern_of(&item.text), Reading::Lenient), Guess::tokens)
    }));
    let (mut cursor, mut tried) = (automaton.cursor(), HashSet::default());
    for run in runs {
        let key = tree.book.key_of(inventory.prefix(run));
        for (file, set) in run.files().zip(automaton.sets_of(&mut cursor, level.relative(&key), &inventory.names(run)))
        {
            if set == 0 || !tried.insert((set, survey.of_file[file])) {
                continue;
            }
            let (matching, chain) = (&cursor.sets()[set], &survey.outcome(file).chain);
            let last_fresh = chain.iter().copied().rfind(|&rule| survey.ladder.step(rule).is_fresh);
            for &position in matching {
                let probe = &mut probes[position as usize];
                let would_turn = chain.binary_search(&probe.rule).is_ok() == is_exclusion(&probe.item.text);
                let would_count = last_fresh <= Some(probe.rule) || section.reach[probe.rule as usize] == 0;
                if probe.guess.is_none()
                    || (would_turn && would_count && matching.binary_search(&probe.written).is_err())
                {
                    probe.example.get_or_insert(file);
                }
            }
        }
    }
}

/// For a rule that applies to nothing, and whether the files at hand show a cause.
fn unmatched(section: &Section<'_>, probes: &[Probe<'_>]) -> (Flaw, bool) {
    let rule = section.rule(probes[0].rule);
    let flaw = Flaw::new(&UNMATCHED_FILTER, rule.filter_span(), "no file passes this filter, so the rule does nothing");
    let hits =
        probes.iter().filter(|probe| !is_exclusion(&probe.item.text)).filter_map(|probe| Some((probe, probe.example?)));
    let is_weak = |probe: &Probe<'_>| probe.guess.as_ref().is_some_and(|guess| guess.slip == Slip::OtherExtension);
    let Some((probe, file)) = hits.min_by_key(|(probe, _)| is_weak(probe)) else { return (flaw, false) };
    let path = quote(&section.path(file));
    let flaw = match &probe.guess {
        None => flaw.help(format!("its exclusions take out all that it includes, such as {path}")),
        Some(guess) if guess.slip == Slip::TooShallow => missed(section, probe, guess, file),
        Some(guess) if is_weak(probe) => flaw.help(format!("{} than {path} has", guess.reason(&probe.item.text))),
        Some(guess) => flaw.help(format!("{} {path}", guess.reason(&probe.item.text))),
    };
    (flaw, !is_weak(probe))
}

/// For the probes of one item, in a rule that applies to some files.
fn in_part(section: &Section<'_>, probes: &[Probe<'_>]) -> Option<Flaw> {
    let Probe { rule, item, example, .. } = &probes[0];
    let mut hits = probes.iter().filter_map(|probe| Some((probe, probe.guess.as_ref()?, probe.example?)));
    if let Some((probe, guess, file)) = hits.find(|(_, guess, _)| example.is_none() || seems_deep(&item.text, guess)) {
        return Some(missed(section, probe, guess, file));
    }
    let span = section.rule(*rule).span(&item.span);
    example.is_none().then(|| Flaw::new(&UNMATCHED_PATTERN, span, format!("{} matches no file", quote(&item.text))))
}

fn missed(section: &Section<'_>, Probe { rule, item, .. }: &Probe<'_>, guess: &Guess, file: usize) -> Flaw {
    let (mark, verb) = if is_exclusion(&item.text) { ("-", "exclude") } else { ("", "match") };
    let (written, path) = (quote(&item.text), quote(&section.path(file)));
    let message = format!("{written} {}, so it does not {verb} {path}", guess.cause());
    let kind = if guess.slip == Slip::TooShallow { &SHALLOW_PATTERN } else { &UNMATCHED_EXCLUSION };
    Flaw::new(kind, section.rule(*rule).span(&item.span), message)
        .help(format!("{} does", quote(&format!("{mark}{}", guess.pattern))))
}

fn check_doubts(section: &Section<'_>, flaws: &mut Flaws) {
    let (ladder, mut reported) = (&section.survey.ladder, HashSet::default());
    let mut state = ladder.state();
    for outcome in &section.survey.outcomes {
        let Some(strict) = outcome.strict_chain.as_deref() else { continue };
        if ladder.agree([&outcome.chain, strict], &mut state) {
            continue;
        }
        let is_in_one = |rule: &&u32| outcome.chain.binary_search(rule).is_ok() != strict.binary_search(rule).is_ok();
        let Some(&number) =
            outcome.chain.iter().chain(strict).filter(is_in_one).max().filter(|&&rule| reported.insert(rule))
        else {
            continue;
        };
        let (rule, path) = (section.rule(number), section.path(outcome.first_file));
        let key = section.tree.book.key_of(&path);
        let matching = |reading| {
            let patterns = rule.text.filter.iter().map(|item| tokens(pattern_of(&item.text), reading));
            Automaton::new(patterns).matching(&key[rule.home.key.len()..])
        };
        let strictly = matching(Reading::Strict);
        let Some(item) = matching(Reading::Lenient).into_iter().find(|item| strictly.binary_search(item).is_err())
        else {
            continue;
        };
        let Word { text, span } = &rule.text.filter[item as usize];
        let message = format!("the result for {} holds only if '.../' can stand for no folder at all", quote(&path));
        let direct = text.replace('\\', "/").replacen(".../", "", 1);
        let help = format!("BOB's documentation leaves that open; add {} to be right either way", quote(&direct));
        flaws.add(rule, Flaw::new(&UNCERTAIN_MATCH, rule.span(span), message).help(help));
    }
}
