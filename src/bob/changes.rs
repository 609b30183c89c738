//! Which rules differ between two states of a tree, by meaning.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::book::{Book, distinct_sections};
use super::effects::{Causes, effects};
use super::filter::fold;
use super::syntax::FILES;
use super::values::Property;
use super::{Rule, Tree, save, scope};
use crate::table::{Diff, FieldChange, RecordChange, Status, Value};

impl Tree {
    pub fn changes(&self) -> Diff {
        self.compare(&self.saved, true)
    }

    /// The effects are those on the files of `new`.
    pub fn diff(old: &Self, new: &Self) -> Diff {
        new.compare(&old.book, false)
    }

    fn compare(&self, old_book: &Book, is_one_load: bool) -> Diff {
        let [old, new] = [old_book, &self.book].map(|book| book.rules().collect::<Vec<_>>());
        let formers = pair(&old, &new, is_one_load);
        let ranks = reordered(&old, &new, &formers);
        let (mut records, mut causes, mut touched) = (Vec::new(), Causes::default(), Vec::new());
        let mut remarks = Vec::new();
        for (position, rule) in new.iter().enumerate() {
            let former = formers[position].map(|former| &old[former]);
            let fields = former.map(|former| compare_rules(former, rule, ranks.get(&position)));
            if fields.as_ref().is_some_and(Vec::is_empty) {
                continue;
            }
            let status = if former.is_some() { Status::Changed } else { Status::Added };
            let record = record(rule, status, fields.unwrap_or_default());
            causes.new.insert(rule.id, record.name.clone());
            causes.old.extend(former.map(|former| (former.id, record.name.clone())));
            touched.extend(former.into_iter().chain([rule]).cloned());
            let has_moved = former.is_some_and(|former| folder_of(former) != folder_of(rule));
            if has_moved && rule.section().eq_ignore_ascii_case("texture") {
                remarks.push(format!("{rule} has moved, which is reported to change where its textures are written."));
            }
            records.push((rule, record));
        }
        let kept: HashSet<usize> = formers.iter().flatten().copied().collect();
        for (_, rule) in old.iter().enumerate().filter(|(position, _)| !kept.contains(position)) {
            let mut record = record(rule, Status::Removed, Vec::new());
            // Another rule may stand on its line now.
            record.name.insert_str(0, "formerly ");
            causes.old.insert(rule.id, record.name.clone());
            touched.push(rule.clone());
            records.push((rule, record));
        }
        records.sort_by_cached_key(|(rule, _)| (folder_of(rule), rule.line));
        let unread = [old_book, &self.book].into_iter().flat_map(|book| book.files.values());
        let mut unread: Vec<_> =
            unread.filter_map(|file| file.expect_read().err()).map(|error| format!("{error}.")).collect();
        unread.sort();
        unread.dedup();
        remarks.extend(unread);

        let sections = distinct_sections(touched.into_iter());
        let mut effects: Vec<_> =
            sections.iter().flat_map(|section| effects(self, old_book, section, &causes)).collect();
        effects.sort_by(|a, b| a.name.cmp(&b.name));
        let (folder, books) = (self.setup.folder.clone(), (old_book.clone(), self.book.clone()));
        Diff {
            records: records.into_iter().map(|(_, record)| record).collect(),
            effects,
            effects_have_values: true,
            remarks,
            files: Arc::new(move || Ok(save::drafts(&folder, &books.0, &books.1).into_changes())),
        }
    }
}

fn record(rule: &Rule, status: Status, fields: Vec<FieldChange>) -> RecordChange {
    let title = Some(rule.filter_text()).filter(|filter| !filter.is_empty());
    RecordChange { kind: "rule".into(), name: format!("{} {}", rule.place(), rule.header()), title, status, fields }
}

fn folder_of(rule: &Rule) -> String {
    rule.folder().to_ascii_lowercase()
}

/// The order of the items, their letter case and the kind of slash have no meaning.
fn meaning_of(patterns: &[String]) -> Vec<Vec<u8>> {
    let mut items: Vec<Vec<u8>> = patterns.iter().map(|item| item.bytes().map(fold).collect()).collect();
    items.sort();
    items.dedup();
    items
}

/// For each new rule, the position of the old one that it was. Rules have no names, so the most alike are paired.
fn pair(old: &[Rule], new: &[Rule], is_one_load: bool) -> Vec<Option<usize>> {
    #[derive(Clone, Copy)]
    struct Alike {
        folder: bool,
        coverage: bool,
        properties: bool,
    }
    const ROUNDS: [Alike; 5] = [
        Alike { folder: true, coverage: true, properties: true },
        Alike { folder: false, coverage: true, properties: true },
        Alike { folder: true, coverage: true, properties: false },
        Alike { folder: true, coverage: false, properties: true },
        Alike { folder: true, coverage: false, properties: false },
    ];
    let by_id: HashMap<_, _> = old.iter().filter(|_| is_one_load).map(|rule| rule.id).zip(0..).collect();
    let mut formers: Vec<Option<usize>> = new.iter().map(|rule| by_id.get(&rule.id).copied()).collect();
    // Within one load it is known which rule is which, and only one that was removed and written again is in doubt.
    for alike in &ROUNDS[..if is_one_load { 1 } else { ROUNDS.len() }] {
        let traits = |rule: &Rule| {
            let coverage =
                || meaning_of(&scope::raised(&rule.patterns(), rule.home.prefix()).unwrap_or_else(|_| rule.patterns()));
            let properties = || {
                let pair = |property: Property<'_>| (property.key.to_ascii_lowercase(), property.text().to_owned());
                let mut pairs: Vec<_> = rule.properties().into_iter().map(pair).collect();
                pairs.sort();
                (rule.inherits(), pairs)
            };
            let section = rule.section().to_ascii_lowercase();
            (
                section,
                alike.folder.then(|| folder_of(rule)),
                alike.coverage.then(coverage),
                alike.properties.then(properties),
            )
        };
        let taken: HashSet<usize> = formers.iter().flatten().copied().collect();
        let mut waiting = HashMap::<_, VecDeque<usize>>::default();
        for position in (0..old.len()).filter(|position| !taken.contains(position)) {
            waiting.entry(traits(&old[position])).or_default().push_back(position);
        }
        for (former, rule) in formers.iter_mut().zip(new).filter(|(former, _)| former.is_none()) {
            *former = waiting.get_mut(&traits(rule)).and_then(VecDeque::pop_front);
        }
    }
    formers
}

/// By the position of a new rule, its old and new rank among the rules of its section in its file, for the fewest
/// rules that explain the new order.
fn reordered(old: &[Rule], new: &[Rule], formers: &[Option<usize>]) -> HashMap<usize, (usize, usize)> {
    let group_of = |rule: &Rule| (folder_of(rule), rule.section().to_ascii_lowercase());
    let mut groups = HashMap::<_, Vec<(usize, usize)>>::default();
    for (position, former) in formers.iter().enumerate().filter_map(|(position, former)| Some((position, (*former)?))) {
        let group = group_of(&new[position]);
        if group == group_of(&old[former]) {
            groups.entry(group).or_default().push((position, former));
        }
    }
    let mut ranks = HashMap::default();
    for group in groups.values() {
        let mut old_order: Vec<usize> = group.iter().map(|&(_, former)| former).collect();
        let stayed = longest_rising(&old_order);
        old_order.sort_unstable();
        for (rank, &(position, former)) in group.iter().enumerate().filter(|(rank, _)| !stayed.contains(rank)) {
            ranks.insert(position, (old_order.partition_point(|&other| other < former) + 1, rank + 1));
        }
    }
    ranks
}

/// The positions of a longest rising subsequence.
fn longest_rising(numbers: &[usize]) -> HashSet<usize> {
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::new());
    for (position, &number) in numbers.iter().enumerate() {
        let length = ends.partition_point(|&end| numbers[end] < number);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        ends.resize(ends.len().max(length + 1), position);
        ends[length] = position;
    }
    std::iter::successors(ends.last().copied(), |&position| previous[position]).collect()
}

/// What is no property has a name in angle brackets, as the filter has.
fn compare_rules(old: &Rule, new: &Rule, ranks: Option<&(usize, usize)>) -> Vec<FieldChange> {
    let mut fields = Vec::new();
    let mut add = |key: &str, [old, new]: [Value<'static>; 2]| {
        fields.push(FieldChange { key: key.to_owned(), old, new, is_list: false });
    };
    let both = |value: fn(&Rule) -> Value<'static>| [old, new].map(value);
    if !old.section().eq_ignore_ascii_case(new.section()) {
        add("<Section>", both(|rule| rule.section().to_owned().into()));
    }
    if old.inherits() != new.inherits() {
        add("<Inherit>", both(|rule| Value::Bool(rule.inherits())));
    }
    if folder_of(old) != folder_of(new) {
        add("<Folder>", both(|rule| if rule.folder().is_empty() { "." } else { rule.folder() }.to_owned().into()));
    }
    if let Some(&(old, new)) = ranks {
        add("<Order>", [old, new].map(|rank| rank.to_string().into()));
    }
    if meaning_of(&old.patterns()) != meaning_of(&new.patterns()) {
        add(FILES, both(|rule| if rule.text.filter.is_empty() { Value::Null } else { rule.filter_text().into() }));
    }
    if !Arc::ptr_eq(&old.text, &new.text) {
        let gone = old.properties().into_iter().filter(|property| new.property(property.key).is_none());
        for Property { key, .. } in new.properties().into_iter().chain(gone) {
            let texts = [old, new].map(|rule| rule.property(key).map(Property::text));
            if texts[0] != texts[1] {
                add(key, texts.map(|text| text.map_or(Value::Null, |text| text.to_owned().into())));
            }
        }
    }
    fields
}
