//! What a check reports: diagnostics with their source lines and their repairs.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Rule};
use crate::files::{Encoding, splice};

/// A fault at some bytes of a file, before anyone has counted its lines.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub rule: &'static Rule,
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<String>,
    pub fix: Option<Fix>,
    /// What it is about, if that identifies it better than its file and line do.
    pub subject: Option<String>,
}

/// The one possible repair: these bytes in place of those.
#[derive(Clone, Debug)]
pub struct Fix {
    pub span: Range<usize>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    /// The text of its line, and the part of that which is meant.
    pub snippet: Option<(String, Range<usize>)>,
    pub is_fixable: bool,
    /// Stays the same when lines move.
    identity: String,
}

impl Flaw {
    pub fn new(rule: &'static Rule, span: Range<usize>, message: impl Into<String>) -> Self {
        Self { rule, span, message: message.into(), help: None, fix: None, subject: None }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn fix(self, span: Range<usize>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { fix: Some(Fix { span, bytes: bytes.into() }), ..self }
    }
}

/// Whether a comment such as `// gamedefs: ignore[a, b]`, on the line at `offset` or alone above it, silences a rule.
pub fn is_ignored(rule: &Rule, source: &[u8], offset: usize) -> bool {
    let line = line_around(source, offset);
    let above = source[..line.start].strip_suffix(b"\n").map(|before| before.strip_suffix(b"\r").unwrap_or(before));
    let above = above
        .map(|before| &source[line_around(before, before.len())])
        .filter(|above| above.trim_ascii().starts_with(b"//"));
    let silences = |line: &[u8]| {
        let comment = String::from_utf8_lossy(&line[memchr::memmem::find(line, b"//")?..]);
        let rest = comment.split_once("gamedefs:")?.1.trim_start().strip_prefix("ignore")?.trim_start();
        let Some(codes) = rest.strip_prefix('[') else { return Some(true) };
        Some(codes.split_once(']')?.0.split(',').any(|code| code.trim() == rule.code))
    };
    [&source[line]].into_iter().chain(above).any(|line| silences(line) == Some(true))
}

impl Finding {
    /// For something that has no place within a file. `path` is the file's name in any copy of the mod.
    pub fn whole(diagnostic: Diagnostic, path: &str) -> Self {
        Self { identity: format!("{}\n{path}", diagnostic.code), diagnostic, snippet: None, is_fixable: false }
    }

    /// The flaws of one file, in order. `shown` is its path for people.
    pub fn locate(mut flaws: Vec<Flaw>, source: &[u8], encoding: Encoding, path: &str, shown: &str) -> Vec<Self> {
        flaws.sort_by_key(|flaw| flaw.span.start);
        let mut locate = encoding.locator(source);
        let finding = |Flaw { rule, span, message, help, fix, subject }| {
            let line = line_around(source, span.start);
            let marked = span.start.min(line.end)..span.end.clamp(span.start.min(line.end), line.end);
            let [before, marked, after] = [line.start..marked.start, marked.clone(), marked.end..line.end]
                .map(|part| encoding.decode(&source[part]));
            let text = [&*before, &marked, &after].concat();
            let identity = format!(
                "{}\n{}",
                rule.code,
                subject.unwrap_or_else(|| format!("{path}\n{}\n{}", header_above(source, span.start), text.trim()))
            );
            let diagnostic = Diagnostic {
                help,
                ..Diagnostic::new(rule.code, rule.severity, Some(shown.to_owned()), message).at(locate(span.start))
            };
            Self {
                diagnostic,
                snippet: Some((text, before.len()..before.len() + marked.len())),
                is_fixable: fix.is_some(),
                identity,
            }
        };
        flaws.into_iter().map(finding).collect()
    }
}

/// Those of the findings that `old` does not have, however their lines have moved.
pub fn only_new(mut findings: Vec<Finding>, old: &[Finding]) -> Vec<Finding> {
    let mut known = foldhash::HashMap::<&str, usize>::default();
    old.iter().for_each(|finding| *known.entry(&finding.identity).or_default() += 1);
    findings.retain(|finding| {
        known.get_mut(&*finding.identity).filter(|count| **count > 0).map(|count| *count -= 1).is_none()
    });
    findings
}

/// The text with its fixes made, and their number. Of two that touch, the later waits for another round.
pub fn apply_fixes(source: &[u8], mut fixes: Vec<Fix>) -> (Vec<u8>, usize) {
    fixes.sort_by_key(|fix| fix.span.start);
    fixes.dedup_by(|later, made| later.span.start <= made.span.end);
    (splice(source, fixes.iter().map(|fix| (fix.span.clone(), &fix.bytes)).collect()), fixes.len())
}

/// The nearest header before `offset`, which tells equal lines of different sections apart.
fn header_above(source: &[u8], offset: usize) -> std::borrow::Cow<'_, str> {
    const REACH: usize = 20_000;
    let before = &source[offset.saturating_sub(REACH)..offset];
    let header = &before[memchr::memrchr(b'[', before).unwrap_or(before.len())..];
    String::from_utf8_lossy(&header[..memchr::memchr(b']', header).unwrap_or(0)])
}

/// Without its line end. Only so much of a line is taken, which keeps a file of one enormous line cheap.
fn line_around(source: &[u8], offset: usize) -> Range<usize> {
    const REACH: usize = 2000;
    let (from, to) = (offset.saturating_sub(REACH), source.len().min(offset + REACH));
    let start = memchr::memrchr2(b'\n', b'\r', &source[from..offset]).map_or(from, |found| from + found + 1);
    start..memchr::memchr2(b'\n', b'\r', &source[offset..to]).map_or(to, |found| offset + found)
}
