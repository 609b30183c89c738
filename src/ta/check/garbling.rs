//! Fields that a lost or spare `;`, or a comment, has run together with their neighbours.

use super::text::{COMMENT_IN_VALUE, MISSING_SEMICOLON, STRAY_SEMICOLON, STRAY_TEXT, Text};
use crate::diagnostic::Flaw;
use crate::ta::RecordKind;
use crate::ta::fields::{self, Kind};
use crate::tdf::{Dialect, Field, Section};
use crate::wording::quote;

pub(super) const MERGES: &str = "a brace is lost with it, which also upsets the sections around";

impl<'a> Text<'a> {
    #[inline]
    pub fn garbling(&self, section: Section<'a>, field: Field<'a>) -> Option<Flaw> {
        // These loops have no early exit, because the texts are short and a branch would cost more.
        let is_odd = |key: &[u8]| {
            key.iter().fold(false, |is_odd, byte| is_odd | matches!(byte, b'\n' | b';' | b'{' | b'}' | b' ' | b'\t'))
        };
        // A key of a mod's own may hold a space.
        let is_stray = || {
            field.key.iter().any(|byte| b"\n;{}".contains(byte))
                || self.known(&section.fold(last_word(field.key))).is_some()
        };
        let is_ta = self.document.dialect() == Dialect::Ta;
        let flaw = if is_ta && is_odd(field.key) && is_stray() {
            self.stray(section, field)
        } else if field.value.iter().fold(false, |found, &byte| found | (byte == b'=')) {
            self.swallowing(section, field)?
        } else if self.document.has_comments_inside() {
            self.inner_comment(section, field)?
        } else {
            return None;
        };
        let merges = [field.key, field.value].iter().any(|text| text.contains(&b'{') || text.contains(&b'}'));
        Some(if merges { flaw.help(MERGES.to_owned()) } else { flaw })
    }

    /// The field of that name in any kind of record that this file can hold.
    fn known(&self, key: &str) -> Option<&'static fields::Field> {
        let kinds = RecordKind::ALL.into_iter().filter(|kind| kind.shelf(self.engine) == self.shelf);
        kinds.map(|kind| kind.schema(self.engine)).find_map(|schema| Some(&schema.fields[schema.position(key)?]))
    }

    fn stray(&self, section: Section<'a>, field: Field<'a>) -> Flaw {
        let start = self.document.name_range(field.id).start;
        let semicolons = field.key.iter().take_while(|&&byte| byte == b';').count();
        let rest = field.key[semicolons..].trim_ascii_start();
        let lost = quote(&section.decode(last_word(field.key)));
        // A ';' that begins the line of a key may be meant as a comment, as in an INI file.
        let begins_line = self.document.source()[..start]
            .iter()
            .rfind(|byte| !b" \t".contains(byte))
            .is_none_or(|byte| b"\r\n".contains(byte));
        let may_be_comment = begins_line && !field.key.contains(&b'\n');
        if semicolons > 0 && !may_be_comment && (rest == last_word(rest) || matches!(rest, [b'[' | b'}' | b';', ..])) {
            let span = start..start + semicolons;
            return Flaw::new(
                &STRAY_SEMICOLON,
                span.clone(),
                format!("this ';' becomes part of the next key, so the game loses {lost}"),
            )
            .fix(span, "");
        }
        let flaw = Flaw::new(
            &STRAY_TEXT,
            start..start + field.key.len(),
            format!("this text becomes part of the next key, so the game loses {lost}"),
        );
        flaw.help("remove it, or put '//' before it".to_owned())
    }

    fn swallowing(&self, section: Section<'a>, field: Field<'a>) -> Option<Flaw> {
        let start = self.document.value_range(field.id)?.start;
        let key = self.document.name_range(field.id);
        let before = &field.value[..field.value.iter().position(|&byte| byte == b'=')?];
        let lost = section.fold(last_word(before));
        let gap = &self.document.parsed_text()[key.end..start];
        let equals = gap.iter().position(|&byte| byte == b'=')?;
        let mut is_plain = true;
        let own = match before.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
            _ if gap[equals..].contains(&b'\n') => &[][..],
            Some(line_end) => before[..line_end].trim_ascii_end(),
            None => {
                // On one line, `=` may be part of a sentence or just doubled.
                let own =
                    before.trim_ascii_end()[..before.trim_ascii_end().len() - last_word(before).len()].trim_ascii_end();
                let is_number = |text: &[u8]| Dialect::Spring.number(text).is_some();
                is_plain = self.known(&section.fold(field.key)).is_none_or(|known| known.kind != Kind::Text);
                let looks_like_field = match self.known(&lost) {
                    Some(_) => is_plain || is_number(&field.value[before.len() + 1..]),
                    None => is_plain && is_number(own),
                };
                (!own.is_empty() && looks_like_field && !own.contains(&b'/')).then_some(own)?
            }
        };
        let end = if own.is_empty() { key.end + equals + 1 } else { start + own.len() };
        let rest_of_line = self.document.source()[end..].split(|&byte| byte == b'\n').next()?;
        let name = section.fold(field.key);
        if rest_of_line.starts_with(b"//") && rest_of_line.contains(&b';') {
            let message = format!("this comment hides the ';' of {}, so the game loses {}", quote(&name), quote(&lost));
            return Some(Flaw::new(&COMMENT_IN_VALUE, end..end + rest_of_line.len(), message));
        }
        let flaw = Flaw::new(
            &MISSING_SEMICOLON,
            key.start..end,
            format!("no ';' ends the value of {}, so the game loses {}", quote(&name), quote(&lost)),
        );
        // The value could also end on a later line, unless only a key, or braces and a header, follow the first.
        let between = before[own.len()..].trim_ascii();
        let is_certain = is_plain
            && (between == last_word(before) || matches!(between, [b'[' | b'}', ..]))
            && !own.contains(&b'}')
            && !own.ends_with(b":");
        Some(if is_certain { flaw.fix(end..end, ";") } else { flaw })
    }

    fn inner_comment(&self, section: Section<'a>, field: Field<'a>) -> Option<Flaw> {
        let span = self.document.value_range(field.id)?;
        let written = &self.document.source()[span.clone()];
        // A remark at the end of one line of a long value, such as a yard map, does no harm.
        (written != field.value && !field.value.contains(&b'\n')).then(|| {
            Flaw::new(
                &COMMENT_IN_VALUE,
                span,
                format!("the game blanks this comment, and reads {}", quote(&section.decode(field.value))),
            )
        })
    }
}

fn last_word(text: &[u8]) -> &[u8] {
    text.trim_ascii_end().rsplit(|byte| byte.is_ascii_whitespace() || b";{}".contains(byte)).next().unwrap_or_default()
}
