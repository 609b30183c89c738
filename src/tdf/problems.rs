//! What is amiss in a file that parses.

use super::Document;
use super::document::{CTRL_Z, before_ctrl_z};
use crate::diagnostic::{Diagnostic, Severity};
use crate::files::{Encoding, UTF_8_MARK};

impl Document {
    /// What the game would trip over or never see, although the rest was read as the author meant it.
    pub fn problems(&self, file: impl Fn() -> Option<String>) -> Vec<Diagnostic> {
        let source = self.source();
        let warn = |code, offset, message| {
            Diagnostic::new(code, Severity::Warning, file(), message).at(self.encoding.locate(source, offset))
        };
        let mut problems = Vec::new();
        if source.starts_with(UTF_8_MARK) {
            let message = "starts with a UTF-8 byte-order mark, which the game cannot read; it was read as meant";
            problems.push(warn("byte-order-mark", 0, message).help("save it without the mark"));
        }
        if let Some(error) = (self.encoding == Encoding::UTF_8).then(|| str::from_utf8(source).err()).flatten() {
            let problem =
                warn("wrong-encoding", error.valid_up_to(), "this is not UTF-8, so its text cannot be shown as meant");
            problems.push(problem.help("the file is probably Windows-1252"));
        }
        let end = self.parsed_length();
        let is_filler = |&byte: &u8| byte == 0 || self.dialect.is_blank(byte);
        match source.get(end) {
            Some(&CTRL_Z) if end == before_ctrl_z(source, self.dialect) => {
                let message = "ends with a Ctrl-Z, which the game cannot read; it was read as meant";
                problems.push(warn("trailing-ctrl-z", end, message).help("delete that byte"));
            }
            Some(0) if !source[end..].iter().all(is_filler) => {
                let problem = warn("nul-byte", end, "the game stops reading at this NUL byte, so what follows is lost");
                problems.push(problem.help("if the file is UTF-16, save it as Windows-1252"));
            }
            _ => {}
        }
        problems
    }

    /// The first place where TA's grammar, without any error, loses a top-level section.
    pub fn lost_sections(&self, file: impl Fn() -> Option<String>) -> Option<Diagnostic> {
        let (source, end) = (self.source(), self.parsed_length());
        let swallowing = self.root().fields().find(|field| field.key.contains(&b'{') || field.value.contains(&b'{'));
        let (offset, message, help) = match (swallowing, &source[end..]) {
            (Some(field), _) => (
                self.start_of(self.node(field.id)),
                "this text swallows the section that follows",
                "remove it, or put '//' before it",
            ),
            (None, [b'}', rest @ ..]) if has_section(rest) => {
                (end, "this '}' ends the file, so the sections after it are lost", "remove it")
            }
            (None, [b'/', rest @ ..]) if has_section(rest) => {
                (end, "this '/*' is never closed, so the sections after it are lost", "add the '*/'")
            }
            _ => return None,
        };
        Some(
            Diagnostic::new("lost-sections", Severity::Error, file(), message)
                .at(self.encoding.locate(source, offset))
                .help(help),
        )
    }
}

fn has_section(text: &[u8]) -> bool {
    let mut text = text.to_vec();
    super::comments::blank_comments(&mut text);
    text.contains(&b'{')
}
