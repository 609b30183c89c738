//! Changes to XML text that keep every other byte, and copy the layout around them.

use std::fmt::Write;
use std::ops::Range;

use super::source::{Tag, opening};
use crate::error::{Result, refuse};
use crate::files::splice;

/// A tag that is still to be written.
#[derive(Debug, Default)]
pub struct NewTag {
    pub name: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub text: String,
    pub children: Vec<NewTag>,
    /// Written as it is, instead of all the rest.
    pub markup: Option<String>,
}

/// Collects changes to one text.
pub struct Splicer<'a> {
    text: &'a str,
    /// What one level adds to the indentation.
    indent: &'a str,
    quote: char,
    /// `/>`, with the blank before it if the file has that.
    empty_end: &'a str,
    line_end: &'a str,
    splices: Vec<(Range<usize>, String)>,
}

impl NewTag {
    pub fn new(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn with(mut self, attribute: &'static str, value: Option<&str>) -> Self {
        self.attributes.extend(value.map(|value| (attribute, value.to_owned())));
        self
    }
}

pub fn line_end_of(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|found| &text.as_bytes()[found..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

impl<'a> Splicer<'a> {
    pub fn new(root: Tag<'a>) -> Self {
        let text = root.document().input_text();
        let tags = || root.descendants().filter(Tag::is_element);
        let last_attribute = tags().filter_map(|tag| tag.attributes().next_back()).next_back();
        let empty = tags().map(|tag| &text[tag.range()]).find(|written| written.ends_with("/>"));
        let mut splicer = Self {
            text,
            indent: "  ",
            quote: if last_attribute.is_some_and(|found| text[found.range()].ends_with('\'')) { '\'' } else { '"' },
            empty_end: if empty.is_some_and(|written| written.ends_with(" />")) { " />" } else { "/>" },
            line_end: line_end_of(text),
            splices: Vec::new(),
        };
        if let Some(first) = root.first_element_child() {
            splicer.indent = splicer.lead(first).trim_start_matches(['\r', '\n']);
        }
        splicer
    }

    pub fn finish(self) -> String {
        String::from_utf8(splice(self.text.as_bytes(), self.splices)).expect("every range lies between characters")
    }

    /// The blanks before a tag, with the line end before them if it begins its line.
    fn lead(&self, tag: Tag<'_>) -> &'a str {
        let before = &self.text[..tag.range().start];
        let rest = before.trim_end_matches([' ', '\t']);
        let rest = ["\r\n", "\n", "\r"].iter().find_map(|end| rest.strip_suffix(end)).unwrap_or(rest);
        &before[rest.len()..]
    }

    fn deeper(&self, lead: &str) -> String {
        if lead.starts_with(['\r', '\n']) { format!("{lead}{}", self.indent) } else { lead.to_owned() }
    }

    /// Where its attributes end.
    fn head_end(tag: Tag<'_>) -> usize {
        tag.attributes().next_back().map_or(opening(tag).end, |last| last.range().end)
    }

    /// What lies between its two tags; None for `<NAME/>`.
    fn inside(&self, tag: Tag<'_>) -> Option<Range<usize>> {
        let (head_end, end) = (Self::head_end(tag), tag.range().end);
        let start = head_end + self.text[head_end..].find('>')? + 1;
        Some(start..self.text[..end].rfind('<').filter(|_| start < end)?)
    }

    /// Whether it holds nothing but tags and blanks.
    pub fn has_only_tags(tag: Tag<'_>) -> bool {
        tag.children()
            .all(|child| child.is_element() || (child.is_text() && child.text().unwrap_or_default().trim().is_empty()))
    }

    pub fn remove(&mut self, tag: Tag<'_>) {
        let (Range { start, end }, lead) = (tag.range(), self.lead(tag));
        // Whatever else stands on its line keeps the line.
        let shares_line = lead.starts_with(['\r', '\n'])
            && !self.text[end..].trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
        self.splices.push((start - if shares_line { 0 } else { lead.len() }..end, String::new()));
    }

    pub fn replace(&mut self, tag: Tag<'_>, new: &NewTag) -> Result<()> {
        let mut written = String::new();
        self.write(new, self.lead(tag), &mut written)?;
        self.splices.push((tag.range(), written));
        Ok(())
    }

    /// Makes it `<NAME/>`.
    pub fn empty(&mut self, tag: Tag<'_>) {
        self.splices.push((Self::head_end(tag)..tag.range().end, self.empty_end.to_owned()));
    }

    pub fn set_attribute(&mut self, tag: Tag<'_>, name: &str, value: &str) -> Result<()> {
        self.splices.push(match tag.attribute_node(name) {
            Some(known) if known.value() == value => return Ok(()),
            Some(known) => {
                let quote = if self.text[known.range()].ends_with('\'') { '\'' } else { '"' };
                (known.range_value(), self.escape(value, Some(quote))?)
            }
            None => (Self::head_end(tag)..Self::head_end(tag), self.attribute(name, value)?),
        });
        Ok(())
    }

    pub fn remove_attribute(&mut self, tag: Tag<'_>, name: &str) {
        if let Some(Range { start, end }) = tag.attribute_node(name).map(|known| known.range()) {
            self.splices.push((self.text[..start].trim_end().len()..end, String::new()));
        }
    }

    /// Replaces its text, or with `is_added` puts more after it.
    pub fn set_text(&mut self, tag: Tag<'_>, text: &str, is_added: bool) -> Result<()> {
        let text = self.escape(text, None)?;
        self.splices.push(match self.inside(tag) {
            Some(inside) => (if is_added { inside.end } else { inside.start }..inside.end, text),
            None => self.opened(tag, &text),
        });
        Ok(())
    }

    /// Gives `<NAME/>` a content.
    fn opened(&self, tag: Tag<'_>, content: &str) -> (Range<usize>, String) {
        (Self::head_end(tag)..tag.range().end, format!(">{content}</{}>", &self.text[opening(tag)][1..]))
    }

    /// Adds children to `parent`: after one of its children, or else before them all.
    pub fn insert(&mut self, parent: Tag<'_>, after: Option<Tag<'_>>, new: &[NewTag]) -> Result<()> {
        if new.is_empty() {
            return Ok(());
        }
        let outer = self.lead(parent);
        let lead = match after.or_else(|| parent.first_element_child()) {
            Some(neighbour) => self.lead(neighbour).to_owned(),
            None => self.deeper(outer),
        };
        let mut written = String::new();
        for tag in new {
            written.push_str(&lead);
            self.write(tag, &lead, &mut written)?;
        }
        let at = |offset: usize, written| (offset..offset, written);
        self.splices.push(match (after, self.inside(parent)) {
            (Some(after), _) => at(self.end_with_comment(after), written),
            (None, None) => self.opened(parent, &(written + outer)),
            (None, Some(inside)) if inside.is_empty() => at(inside.start, written + outer),
            (None, Some(inside)) => at(inside.start, written),
        });
        Ok(())
    }

    /// A comment on the same line belongs to the tag before it.
    fn end_with_comment(&self, tag: Tag<'_>) -> usize {
        let is_blank = |node: &Tag<'_>| self.text[node.range()].trim_matches([' ', '\t']).is_empty();
        let next = tag.next_siblings().skip(1).find(|node| !is_blank(node));
        next.filter(Tag::is_comment).unwrap_or(tag).range().end
    }

    fn write(&self, tag: &NewTag, lead: &str, out: &mut String) -> Result<()> {
        if let Some(markup) = &tag.markup {
            out.push_str(markup);
            return Ok(());
        }
        _ = write!(out, "<{}", tag.name);
        for (name, value) in &tag.attributes {
            out.push_str(&self.attribute(name, value)?);
        }
        if tag.children.is_empty() && tag.text.is_empty() {
            out.push_str(self.empty_end);
            return Ok(());
        }
        _ = write!(out, ">{}", self.escape(&tag.text, None)?);
        let deeper = self.deeper(lead);
        for child in &tag.children {
            out.push_str(&deeper);
            self.write(child, &deeper, out)?;
        }
        _ = write!(out, "{}</{}>", if tag.children.is_empty() { "" } else { lead }, tag.name);
        Ok(())
    }

    fn attribute(&self, name: &str, value: &str) -> Result<String> {
        Ok(format!(" {name}={quote}{}{quote}", self.escape(value, Some(self.quote))?, quote = self.quote))
    }

    /// For an attribute within `quote`, or else for the content of a tag. The result is ASCII, as NeL's is.
    fn escape(&self, text: &str, quote: Option<char>) -> Result<String> {
        let mut escaped = String::with_capacity(text.len());
        for letter in text.chars() {
            match letter {
                '&' => escaped.push_str("&amp;"),
                '<' => escaped.push_str("&lt;"),
                '>' => escaped.push_str("&gt;"),
                '"' if quote == Some('"') => escaped.push_str("&quot;"),
                '\'' if quote == Some('\'') => escaped.push_str("&apos;"),
                '\n' if quote.is_none() => escaped.push_str(self.line_end),
                ' '..='~' => escaped.push(letter),
                '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
                    refuse!("XML cannot hold the character {letter:?}")
                }
                _ => _ = write!(escaped, "&#x{:X};", u32::from(letter)),
            }
        }
        Ok(escaped)
    }
}
