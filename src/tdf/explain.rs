//! Puts a syntax fault into words, with its likely cause.

use super::node::Node;
use super::parse::{Fault, FaultKind, MAX_DEPTH, Parsed};
use super::{Dialect, Document};
use crate::error::ParseError;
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
    let swallowed_brace = || {
        let holds_brace = |span: crate::files::Span| document.text[span.range()].contains(&b'}');
        let is_suspect = |node: &&Node| !node.is_section() && (holds_brace(node.name) || holds_brace(node.body));
        let node = document.nodes.iter().filter(|node| node.name.start as usize > offset).find(is_suspect)?;
        let line = line_of(node.name.start as usize);
        Some(match holds_brace(node.name) {
            true => format!("stray text or a doubled ';' on line {line} swallows a '}}'"),
            false => format!("the value on line {line} lacks its ';' and swallows a '}}'"),
        })
    };
    let nul = || {
        memchr::memchr(0, source)
            .map(|nul| format!("line {} has a NUL byte, as in binary files and UTF-16", line_of(nul)))
    };
    let help = (nul())
        .or_else(|| parsed.unclosed_comment.map(|start| format!("the '/*' on line {} is never closed", line_of(start))))
        .or_else(|| (kind == FaultKind::NoClosingBrace).then(swallowed_brace)?)
        .unwrap_or_else(|| usual_cause.to_owned());
    let (line, column) = document.encoding.locate(source, offset);
    ParseError { path: None, line, column, message, help: Some(help) }
}
