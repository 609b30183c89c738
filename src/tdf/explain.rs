//! Puts a syntax fault into words, with its likely cause.

use super::node::Node;
use super::parse::{Fault, FaultKind, MAX_DEPTH, Parsed};
use super::{Dialect, Document};
use crate::error::ParseError;
use crate::files::Span;
use crate::wording::quote;

pub(super) fn explain(document: &Document, parsed: &Parsed, Fault { kind, offset }: Fault) -> ParseError {
    let source = document.source();
    let rest = &document.text[offset..];
    let found = |ends: &[u8]| {
        let length = rest.iter().take(200).take_while(|byte| !ends.contains(byte)).count();
        quote(document.encoding.decode(&rest[..length]).trim_end())
    };
    let line = found(b"\r\n");
    let is_spring = document.dialect == Dialect::Spring;
    let (message, usual_cause) = match kind {
        FaultKind::NoEquals if rest.starts_with(b";") => {
            ("stray ';' where a key should begin".to_owned(), "a value ends with one ';', and a section with none")
        }
        FaultKind::NoEquals if rest.starts_with(b"/*") => ("'/*' is never closed".to_owned(), "add the '*/'"),
        FaultKind::NoEquals if is_spring && line.contains('=') => {
            (format!("no valid key before the '=' in {line}"), "in Spring a key is one word")
        }
        FaultKind::NoEquals => (format!("no '=' follows {line}"), "if this is a remark, put '//' before it"),
        FaultKind::NoSemicolon => (
            format!("no ';' ends the value of {}", found(b"=\r\n")),
            if is_spring { "in Spring it must be on the same line" } else { "add one, before any comment" },
        ),
        FaultKind::NoClosingBracket => (format!("no ']' ends the section name {line}"), "add the ']'"),
        FaultKind::NoOpeningBrace => {
            (format!("no '{{' follows the section header {line}"), "only comments may stand between ']' and '{'")
        }
        FaultKind::NoClosingBrace => (format!("the file ends inside the section {line}"), "a '}' is missing"),
        FaultKind::EmptyName => ("the section has no name".to_owned(), "Spring needs one"),
        FaultKind::ExtraBrace => ("'}' closes no section".to_owned(), "remove it, or add the header that it lacks"),
        FaultKind::TooDeep => {
            (format!("sections are nested more than {MAX_DEPTH} deep, which is the limit"), "some '}' may be missing")
        }
        FaultKind::CommentInStatement => unreachable!("blanked text has no comments"),
    };

    let line_of = |offset: usize| document.encoding.locate(source, offset).0;
    let holds_brace = |span: Span| document.text[span.range()].contains(&b'}');
    let is_suspect = |node: &&Node| !node.is_section() && (holds_brace(node.name) || holds_brace(node.body));
    let suspect = document
        .nodes
        .iter()
        .filter(|node| kind == FaultKind::NoClosingBrace && node.name.start as usize > offset)
        .find(is_suspect);
    let swallowed_brace = suspect.map(|node| match (holds_brace(node.name), line_of(node.name.start as usize)) {
        (true, line) => format!("stray text or a doubled ';' on line {line} swallows a '}}'"),
        (false, line) => format!("the value on line {line} lacks its ';' and swallows a '}}'"),
    });
    let nul = || {
        memchr::memchr(0, source)
            .map(|nul| format!("line {} has a NUL byte, as in binary files and UTF-16", line_of(nul)))
    };
    let help = (nul())
        .or_else(|| parsed.unclosed_comment.map(|start| format!("the '/*' on line {} is never closed", line_of(start))))
        .or(swallowed_brace)
        .unwrap_or_else(|| usual_cause.to_owned());
    let (line, column) = document.encoding.locate(source, offset);
    let is_plain = !source.contains(&0) && parsed.unclosed_comment.is_none();
    let repair = match (kind, suspect) {
        (FaultKind::NoEquals | FaultKind::NoSemicolon, _) | (_, Some(_)) if is_plain => {
            repair(&document.text, suspect.map_or(offset, |node| node.name.start as usize), kind != FaultKind::NoEquals)
        }
        _ => None,
    };
    ParseError { path: None, line, column, offset, repair, message, help: Some(help) }
}

/// For the statement at `start`: takes away a stray `;`, or ends a plain value that has its line to itself.
fn repair(text: &[u8], start: usize, may_lack_semicolon: bool) -> Option<(std::ops::Range<usize>, &'static str)> {
    let mut lines = text[start..].split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let line = lines.next()?;
    if let [b';', rest @ ..] = line {
        return matches!(rest.trim_ascii_start(), [] | [b'}' | b'[' | b';' | b'/', ..])
            .then_some((start..start + 1, ""));
    }
    let next = lines.map(<[u8]>::trim_ascii).find(|line| !line.is_empty())?;
    let value = &line[line.iter().position(|&byte| byte == b'=')? + 1..];
    let is_certain = !value.iter().any(|byte| b"=;{}/:".contains(byte))
        && (matches!(next, [b'}' | b'[' | b'/', ..]) || next.contains(&b'='));
    (may_lack_semicolon && is_certain).then_some((start + line.len()..start + line.len(), ";"))
}
