//! Faults that show in the text of one file.

use std::ops::Range;

use crate::bob::Rule;
use crate::bob::book::RulesFile;
use crate::bob::syntax::{FILES, is_comment, lines, trim};
use crate::diagnostic::{Flaw, rules};
use crate::files::UTF_8_MARK;
use crate::wording::{count, one_line, quote};

rules! {
    SYNTAX_ERROR = "syntax-error", Error:
        "A line that is neither a header nor `Key = value`, or a key before the first header."
        "Unknown. Here the line is skipped, and so are the keys under a broken header.";
    WRONG_ENCODING = "wrong-encoding", Warning:
        "Bytes that are not UTF-8."
        "Unknown. Here they are kept, but show as a replacement character.";
    BYTE_ORDER = "byte-order-mark", Warning:
        "A UTF-8 byte-order mark."
        "Unknown; it may miss the first header. No known file has one.";
    NOT_ASCII = "not-ascii", Warning:
        "A character that is not printable ASCII."
        "Unknown. All known files are plain ASCII.";
    COMMENT = "comment", Warning:
        "A line that starts with `;`, `#` or `//`."
        "Unknown; no comment syntax is documented. Here the line is skipped.";
    TRAILING_COMMENT = "trailing-comment", Warning:
        "What looks like a comment after a value."
        "Unknown. Here it is part of the value.";
    SEVERAL_ENTRIES = "several-entries", Warning:
        "What looks like a second `Key = value` on one line."
        "Unknown. Here it is part of the first value.";
    REPEATED_KEY = "repeated-key", Warning:
        "A key, or `<Files>`, twice in one rule."
        "Unknown. Here the last one wins.";
    UNKNOWN_DIRECTIVE = "unknown-directive", Warning:
        "A key in angle brackets other than `<Files>`."
        "Unknown. Here it is skipped.";
    EMPTY_FILTER = "empty-filter", Warning:
        "A `<Files>` without a pattern."
        "Unknown. Here the rule covers every file.";
    SEVERAL_SECTIONS = "several-sections", Warning:
        "A comma in a header."
        "Unknown. Here the whole text is one name.";
}

/// Those that keep the file from being read as it stands.
pub(super) fn problems(file: &RulesFile) -> Vec<Flaw> {
    let (mut flaws, mut undecodable) = (Vec::new(), None);
    for (part, (_, offset)) in file.parts().iter().zip(file.starts()) {
        let faults = part.text.faults.iter().map(|fault| {
            Flaw::new(&SYNTAX_ERROR, offset + fault.span.start..offset + fault.span.end, &fault.message)
                .help(fault.help.clone())
        });
        flaws.extend(faults);
        undecodable = undecodable.or_else(|| Some(offset + str::from_utf8(&part.text.bytes).err()?.valid_up_to()));
    }
    let help = "keep to ASCII, or save the file as UTF-8";
    flaws.extend(
        undecodable.map(|at| Flaw::new(&WRONG_ENCODING, at..at + 1, "this is not UTF-8").help(help.to_owned())),
    );
    flaws
}

pub(super) fn check(file: &RulesFile) -> Vec<Flaw> {
    let (bytes, mut flaws) = (file.bytes(), Vec::new());
    let start = if bytes.starts_with(UTF_8_MARK) { UTF_8_MARK.len() } else { 0 };
    if start > 0 {
        flaws.push(Flaw::new(
            &BYTE_ORDER,
            start..start,
            "the file starts with a byte-order mark, which BOB may not skip",
        ));
    }
    let is_odd = |&(_, letter): &(usize, char)| !letter.is_ascii_graphic() && !" \t\r\n".contains(letter);
    if let Some((at, letter)) = str::from_utf8(&bytes[start..]).ok().and_then(|text| text.char_indices().find(is_odd)) {
        let message = format!(
            "'{}' (U+{:04X}) is not printable ASCII, and BOB may read it as something else",
            one_line(&letter.to_string()),
            letter as u32
        );
        flaws.push(Flaw::new(&NOT_ASCII, start + at..start + at + letter.len_utf8(), message));
    }
    let mut comments = lines(&bytes).map(|line| trim(&bytes, line)).filter(|line| is_comment(&bytes[line.clone()]));
    if let Some(first) = comments.next() {
        let message =
            format!("BOB is not known to allow comments, and this file has {}", count(1 + comments.count(), "line"));
        flaws.push(Flaw::new(&COMMENT, first, message + " of them"));
    }
    file.rules().for_each(|rule| check_rule(&rule, &mut flaws));
    flaws
}

fn check_rule(rule: &Rule, flaws: &mut Vec<Flaw>) {
    let text = &rule.text;
    if rule.section().contains(',') {
        let message = format!("{} is read as one name, not as several", quote(rule.section()));
        flaws.push(
            Flaw::new(&SEVERAL_SECTIONS, rule.span(&text.section.span), message)
                .help("write a rule for each".to_owned()),
        );
    }
    for entry in &text.entries {
        let (key, span) = (|| quote(&entry.key.text), rule.span(&entry.key.span));
        if let Some(last) = (!entry.is_in_force).then(|| text.entry(&entry.key.text)).flatten() {
            let message = format!("{} comes again on line {}, which wins", key(), rule.line + last.row);
            flaws.push(Flaw::new(&REPEATED_KEY, span, message));
        } else if entry.is_directive() && !entry.has_key(FILES) {
            let help = format!("the only one that is known is {FILES}");
            flaws.push(Flaw::new(&UNKNOWN_DIRECTIVE, span, format!("the directive {} is skipped", key())).help(help));
        } else if entry.is_directive() && text.filter.is_empty() {
            flaws.push(Flaw::new(&EMPTY_FILTER, span, "this filter has no pattern, so the rule covers every file"));
        } else if let Some(comment) = comment_in(&text.bytes, &entry.value.span) {
            let message = format!("this is part of the value of {}, not a comment", key());
            flaws.push(Flaw::new(&TRAILING_COMMENT, rule.span(&comment), message));
        } else if let Some(second) = second_entry(&entry.value.text) {
            let message = format!("{} is part of the value of {}, and is not set", quote(second), key());
            let help = "give each entry a line of its own".to_owned();
            flaws.push(Flaw::new(&SEVERAL_ENTRIES, rule.span(&entry.value.span), message).help(help));
        }
    }
}

/// What looks like the key of another entry within a value. A lone `a=b` may well be a value.
pub(super) fn second_entry(value: &str) -> Option<&str> {
    value.match_indices('=').find_map(|(equals, _)| {
        let head = value[..equals].trim_end();
        let before = head.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || "_<>".contains(letter));
        let is_apart = before.ends_with([' ', '\t', '\r', ',', ';']) || (before.is_empty() && head.len() < equals);
        (is_apart && before.len() < head.len()).then(|| &head[before.len()..])
    })
}

/// A comment's mark after a blank, or a `;` that ends the value.
fn comment_in(bytes: &[u8], value: &Range<usize>) -> Option<Range<usize>> {
    let starts_comment = |&at: &usize| {
        let rest = &bytes[at..value.end];
        rest == b";"
            || (at > value.start || rest.starts_with(b";")) && bytes[at - 1].is_ascii_whitespace() && is_comment(rest)
    };
    value.clone().find(starts_comment).map(|start| start..value.end)
}
