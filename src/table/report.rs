//! A diff in words: for a terminal, and as patch notes in Markdown.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::Value;
use super::diff::{Diff, FieldChange, RecordChange, Status, words};
use crate::wording::{count, one_line, plural, some_of};

impl fmt::Display for Diff {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let affected = self.affected();
        for record in &self.records {
            let title = record.title.as_ref().map_or_else(String::new, |title| format!(" ({})", one_line(title)));
            let status = match &record.status {
                Status::Changed => String::new(),
                Status::Added => ": added".to_owned(),
                Status::Removed => ": removed".to_owned(),
                Status::RenamedFrom(old) => format!(": renamed from {}", one_line(old)),
            };
            writeln!(out, "{} {}{title}{status}", record.kind, one_line(&record.name))?;
            let width = record.fields.iter().map(|field| field.key.len()).max().unwrap_or(0).min(40);
            for field in &record.fields {
                writeln!(out, "  {:width$}  {}", one_line(&field.key), describe(field, "->", one_line))?;
            }
            if let Some(names) = affected.get(&(&*record.kind, &record.name)) {
                writeln!(out, "  affects {}", one_line(&some_of(names)))?;
            }
        }
        self.remarks.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        out.write_str(&self.summary())
    }
}

impl Diff {
    /// `3 changes in 2 units and 1 weapon`.
    pub fn summary(&self) -> String {
        let kinds: Vec<String> = self.by_kind().map(|records| count(records.len(), &noun(records))).collect();
        match kinds.split_last() {
            None => "no changes".to_owned(),
            Some((only, [])) => format!("{} in {only}", count(self.count(), "change")),
            Some((last, others)) => format!("{} in {} and {last}", count(self.count(), "change"), others.join(", ")),
        }
    }

    /// Patch notes. Records whose changes are all the same share one entry.
    pub fn to_markdown(&self) -> String {
        let (mut notes, affected) = (String::new(), self.affected());
        for records in self.by_kind() {
            let heading = plural(&noun(records));
            _ = writeln!(notes, "## {}{}\n", heading[..1].to_uppercase(), &heading[1..]);
            for (status, label) in [(Status::Added, "Added"), (Status::Removed, "Removed")] {
                let names: Vec<_> = records
                    .iter()
                    .filter(|record| record.status == status)
                    .map(|record| label_of(record, ""))
                    .collect();
                if !names.is_empty() {
                    _ = writeln!(notes, "**{label}:** {}\n", names.join(", "));
                }
            }
            let (mut entries, mut places) = (Vec::<(Vec<String>, String)>::new(), BTreeMap::new());
            for record in records.iter().filter(|record| !matches!(record.status, Status::Added | Status::Removed)) {
                let mut body = match &record.status {
                    Status::RenamedFrom(old) => format!("  - renamed from {}\n", escape(old)),
                    _ => String::new(),
                };
                record.fields.iter().for_each(|field| {
                    _ = writeln!(body, "  - {}: {}", escape(&field.key), describe(field, "→", escape))
                });
                if let Some(names) = affected.get(&(&*record.kind, &record.name)) {
                    _ = writeln!(body, "  - affects {}", escape(&some_of(names)));
                }
                let place = *places.entry(body.clone()).or_insert(entries.len());
                if place == entries.len() {
                    entries.push((Vec::new(), body));
                }
                entries[place].0.push(label_of(record, "**"));
            }
            entries.iter().for_each(|(names, body)| _ = write!(notes, "- {}\n{body}", names.join(", ")));
            notes.push_str(if entries.is_empty() { "" } else { "\n" });
        }
        self.remarks.iter().for_each(|remark| _ = writeln!(notes, "{}\n", escape(remark)));
        let summary = self.summary();
        format!("{notes}{}{}.\n", summary[..1].to_uppercase(), &summary[1..])
    }

    fn by_kind(&self) -> impl Iterator<Item = &[RecordChange]> {
        self.records.chunk_by(|a, b| a.kind == b.kind)
    }

    /// For each cause, the names of the records that move with it.
    fn affected(&self) -> BTreeMap<(&str, &String), Vec<&str>> {
        let mut affected = BTreeMap::<_, Vec<&str>>::new();
        for effect in &self.effects {
            let names = affected.entry((&*effect.cause_kind, &effect.cause)).or_default();
            if names.last() != Some(&&*effect.name) {
                names.push(&effect.name);
            }
        }
        affected
    }
}

fn noun(records: &[RecordChange]) -> String {
    records[0].kind.replace('_', " ")
}

fn label_of(record: &RecordChange, emphasis: &str) -> String {
    match &record.title {
        Some(title) => format!("{emphasis}{}{emphasis} ({})", escape(title.trim()), escape(&record.name)),
        None => format!("{emphasis}{}{emphasis}", escape(&record.name)),
    }
}

fn describe(field: &FieldChange, arrow: &str, clean: fn(&str) -> String) -> String {
    if field.is_list {
        let [old, new] = [&field.old, &field.new].map(|value| words(value.text().unwrap_or_default()));
        let signed = new
            .difference(&old)
            .map(|word| format!("+{word}"))
            .chain(old.difference(&new).map(|word| format!("-{word}")));
        return clean(&signed.collect::<Vec<_>>().join(" "));
    }
    let show = |value: &Value<'_>| match value {
        Value::Null => "none".to_owned(),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::Text(text) => format!("\"{}\"", clean(text.trim())),
        number => number.to_string(),
    };
    let percent = field.percent().map_or_else(String::new, |percent| {
        let digits = if percent.abs() < 0.05 { format!("{percent:+.3}") } else { format!("{percent:+.1}") };
        format!(" ({}%)", digits.trim_end_matches('0').trim_end_matches('.'))
    });
    format!("{} {arrow} {}{percent}", show(&field.old), show(&field.new))
}

/// Keeps a user's text from becoming markup. An underscore inside a word is none, and names are full of them.
fn escape(text: &str) -> String {
    let letters: Vec<char> = one_line(text).chars().collect();
    let is_word = |position: usize| letters.get(position).is_some_and(|letter| letter.is_alphanumeric());
    let mut escaped = String::with_capacity(text.len());
    for (position, &letter) in letters.iter().enumerate() {
        match letter {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '_' if is_word(position.wrapping_sub(1)) && is_word(position + 1) => escaped.push(letter),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '@' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}
