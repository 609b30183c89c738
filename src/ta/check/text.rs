//! Faults in the text of a file, whatever it defines.

use std::hash::BuildHasher;

use foldhash::HashSet;

use super::garbling::MERGES;
use crate::diagnostic::{Flaw, rules};
use crate::files::Encoding;
use crate::ta::game::ModFile;
use crate::ta::{Engine, Shelf};
use crate::tdf::{Child, Dialect, Document, Field, NodeId, ROOT, Section, Spelling};
use crate::wording::quote;

rules! {
    SYNTAX_ERROR = "syntax-error", Error, fixable:
        "Text that the grammar rejects, such as a section without its `}`."
        "TA shows a parse error and exits. Spring skips the whole file.";
    BYTE_ORDER_MARK = "byte-order-mark", Error, fixable:
        "A UTF-8 byte-order mark."
        "It takes the mark for the start of a key, and loses the file's sections.";
    TRAILING_CTRL_Z = "trailing-ctrl-z", Error, fixable:
        "The Ctrl-Z with which DOS editors end a file."
        "It fails with a parse error.";
    NUL_BYTE = "nul-byte", Error:
        "A NUL byte with text after it."
        "TA stops reading there.";
    LOST_SECTIONS = "lost-sections", Error:
        "A spare `}` or an unclosed `/*` with sections after it."
        "TA ignores the rest of the file.";
    TEXT_AFTER_END = "text-after-end", Warning:
        "Keys after a spare `}`, or outside any section."
        "It never reads them.";
    MISSING_SEMICOLON = "missing-semicolon", Error, fixable:
        "A value without its `;`, as in `a=1 b=2;`."
        "The value runs on to the next `;`, and the key in between is lost.";
    STRAY_SEMICOLON = "stray-semicolon", Error, fixable:
        "A doubled `;`, or one after a brace."
        "TA makes it part of the next key, which is then lost.";
    STRAY_TEXT = "stray-text", Error:
        "Text that is neither a key nor a comment."
        "TA makes it part of the next key, which is then lost.";
    COMMENT_IN_VALUE = "comment-in-value", Error:
        "`//` or `/*` between a `=` and its `;`."
        "TA blanks the comment and any `;` in it. Spring keeps it as text, so a number becomes 0.";
    REPEATED_KEY = "repeated-key", Warning:
        "A key that is written twice with different values."
        "It uses the last.";
    REPEATED_SECTION = "repeated-section", Warning:
        "Two sections of one name where it looks for one."
        "TA uses the first and Spring the last; they are never merged.";
    GARBLED_TEXT = "garbled-text", Warning:
        "UTF-8 in a Windows-1252 file."
        "TA shows each such letter as two or three others.";
    NO_UNITINFO = "no-unitinfo", Error:
        "A unit file without `[UNITINFO]`, or a map without `[GlobalHeader]`."
        "There is no such unit or map. TA also loses every unit whose file comes later.";
}

pub(super) struct Text<'a> {
    pub engine: Engine,
    pub shelf: Shelf,
    pub document: &'a Document,
    is_ascii: bool,
    flaws: Vec<Flaw>,
    garbled: HashSet<NodeId>,
    /// A hash of each child's name in the section at hand.
    names: Vec<(u64, Child<'a>)>,
}

/// The flaws of one file, and the nodes that they have garbled.
pub(super) fn check(engine: Engine, file: &ModFile) -> (Vec<Flaw>, HashSet<NodeId>) {
    let document = &file.document;
    let mut text = Text {
        engine,
        shelf: file.shelf,
        document,
        is_ascii: document.source().is_ascii(),
        flaws: Vec::new(),
        garbled: HashSet::default(),
        names: Vec::new(),
    };
    text.section(document.root(), 0);
    let before = text.flaws.len();
    text.whole_file(file);
    // The file ends early, or a section ends early and leaves its keys outside.
    if text.flaws[before..].iter().any(|flaw| {
        ![&BYTE_ORDER_MARK, &TRAILING_CTRL_Z, &SYNTAX_ERROR].iter().any(|rule| std::ptr::eq(*rule, flaw.rule))
    }) {
        text.garbled.extend([ROOT].into_iter().chain(document.root().sections().last().map(|section| section.id)));
    }
    (text.flaws, text.garbled)
}

impl<'a> Text<'a> {
    fn whole_file(&mut self, file: &ModFile) {
        let (document, source) = (self.document, self.document.source());
        let end = document.parsed_length();
        for problem in document.problems(|| None) {
            self.flaws.push(match &*problem.code {
                "byte-order-mark" if source[3..].is_ascii() => {
                    Flaw::new(&BYTE_ORDER_MARK, 0..3, "the game cannot read a file that starts with a byte-order mark")
                        .fix(0..3, "")
                }
                "byte-order-mark" => {
                    Flaw::new(&BYTE_ORDER_MARK, 0..3, "the game cannot read a file that starts with a byte-order mark")
                        .help("save it as Windows-1252".to_owned())
                }
                "trailing-ctrl-z" => {
                    Flaw::new(&TRAILING_CTRL_Z, end..end + 1, "the game cannot read a file that ends with a Ctrl-Z")
                        .fix(end..end + 1, "")
                }
                "nul-byte" => Flaw::new(&NUL_BYTE, end..end + 1, problem.message).help(problem.help),
                _ => continue,
            });
        }
        let fault = (!file.is_whole)
            .then(|| Document::salvage(source.to_vec(), document.dialect(), document.encoding()).1)
            .flatten();
        if let Some(fault) = fault {
            let effect = if self.engine == Engine::Spring {
                "Spring skips the file"
            } else {
                "the game exits with a parse error"
            };
            let flaw =
                Flaw::new(&SYNTAX_ERROR, fault.offset..fault.offset + 1, format!("{}, so {effect}", fault.message))
                    .help(fault.help);
            return self.flaws.push(match fault.repair {
                Some((span, text)) => flaw.fix(span, text),
                None => flaw,
            });
        }
        // Any of the faults so far can make a brace end the file early.
        if !self.garbled.is_empty() || source[end..].starts_with(b"\0") {
            return;
        }
        let header = match self.shelf {
            Shelf::Units => Some("UNITINFO"),
            Shelf::Maps => Some("GlobalHeader"),
            _ => None,
        };
        let outside = document.root().fields().next().map(|field| document.name_range(field.id));
        if let Some(lost) = document.lost_sections(|| None) {
            self.flaws.push(Flaw::new(&LOST_SECTIONS, end..(end + 1).min(source.len()), lost.message).help(lost.help));
        } else if let Some(header) =
            header.filter(|header| file.is_whole && !source.is_empty() && document.root().section(header).is_none())
        {
            self.flaws.push(Flaw::new(
                &NO_UNITINFO,
                0..0,
                format!("this file has no [{header}], so the game gets nothing from it"),
            ));
        } else if let Some(span) = outside {
            self.flaws.push(Flaw::new(
                &TEXT_AFTER_END,
                span,
                "this key lies outside any section, so the game never reads it",
            ));
        } else if source[end..].starts_with(b"}") && source[end..].contains(&b'=') {
            self.flaws.push(Flaw::new(
                &TEXT_AFTER_END,
                end..end + 1,
                "this '}' ends the file, so the game never reads the keys after it",
            ));
        }
    }

    fn section(&mut self, section: Section<'a>, depth: usize) {
        let before = self.flaws.len();
        let (mut seen, mut may_repeat, mut has_sections) = ([0u64; 16], false, false);
        self.names.clear();
        for child in section.children() {
            let spelling = match child {
                Child::Section(_) => {
                    has_sections = true;
                    None
                }
                Child::Field(field) => {
                    if let Some(flaw) = self.garbling(section, field) {
                        self.flaws.push(flaw);
                        self.garbled.extend([field.id, section.id]);
                        continue;
                    }
                    if !self.is_ascii && !field.value.is_ascii() {
                        self.encoding(field);
                    }
                    section.spelling(field)
                }
            };
            let hash = spelling.map_or_else(|| hash_of(child.name()), Spelling::caseless_hash);
            // Nearly no section repeats a name, and a few bits prove that for less than sorting would cost.
            let (word, bit) = (&mut seen[hash as usize / 64 % 16], 1 << (hash % 64));
            may_repeat = may_repeat
                || (*word & bit != 0 && (self.names.len() > 200 || self.names.iter().any(|&(other, _)| other == hash)));
            *word |= bit;
            self.names.push((hash, child));
        }
        // A swallowed brace or header merges two sections, whose keys then seem repeated.
        if may_repeat && !self.flaws[before..].iter().any(|flaw| flaw.help.as_deref() == Some(MERGES)) {
            self.repeats(section, depth);
        }
        if has_sections {
            section.sections().for_each(|child| self.section(child, depth + 1));
        }
    }

    fn encoding(&mut self, field: Field<'a>) {
        let is_garbled = self.engine != Engine::Spring
            && self.document.encoding() == Encoding::WINDOWS_1252
            && str::from_utf8(field.value).is_ok();
        // The Japanese edition has a code page of its own.
        if is_garbled && !field.key.to_ascii_lowercase().starts_with(b"japanese") {
            let message = format!(
                "this text is UTF-8, which the game shows as {}",
                quote(&Encoding::WINDOWS_1252.decode(field.value))
            );
            self.flaws.extend(
                self.document.value_range(field.id).map(|span| {
                    Flaw::new(&GARBLED_TEXT, span, message).help("save the file as Windows-1252".to_owned())
                }),
            );
        }
    }

    fn repeats(&mut self, section: Section<'a>, depth: usize) {
        // The game takes the sections of these lists by position, whatever their names.
        let is_list = match self.shelf {
            Shelf::Units | Shelf::Armor => false,
            Shelf::Download if self.engine == Engine::Spring => false,
            Shelf::Maps => depth == 3,
            _ => section.id == ROOT,
        };
        self.names.sort_by_key(|&(hash, _)| hash);
        for pair in self
            .names
            .windows(2)
            .filter(|pair| pair[0].0 == pair[1].0 && pair[0].1.name().eq_ignore_ascii_case(pair[1].1.name()))
        {
            let span = self.document.name_range(pair[1].1.id());
            let (name, line) = (quote(&section.decode(pair[1].1.name())), || {
                self.document.position(pair[0].1.id()).map_or(1, |(line, _)| line)
            });
            self.flaws.extend(match (pair[0].1, pair[1].1) {
                (Child::Field(earlier), Child::Field(later))
                    if self.shelf != Shelf::Armor && !say_the_same(earlier.value, later.value) =>
                {
                    let [lost, kept] = [earlier, later].map(|field| quote(section.decode(field.value).trim()));
                    Some(Flaw::new(
                        &REPEATED_KEY,
                        span,
                        format!("{name} is also set on line {}; the game uses {kept}, and not {lost}", line()),
                    ))
                }
                (Child::Section(earlier), Child::Section(later))
                    if !is_list && !earlier.keys_that_may_differ(later).is_empty() =>
                {
                    let loser = if self.engine == Engine::Spring { "that one" } else { "this one" };
                    Some(Flaw::new(
                        &REPEATED_SECTION,
                        span,
                        format!("there is also a section {name} on line {}; the game ignores {loser}", line()),
                    ))
                }
                _ => None,
            });
        }
    }
}

fn hash_of(name: &[u8]) -> u64 {
    foldhash::fast::FixedState::default()
        .hash_one(name.iter().fold(0u64, |sum, byte| sum.wrapping_mul(257).wrapping_add((byte | 0x20).into())))
}

fn say_the_same(a: &[u8], b: &[u8]) -> bool {
    a.trim_ascii().eq_ignore_ascii_case(b.trim_ascii())
        || Dialect::Spring.number(a).is_some_and(|number| Some(number) == Dialect::Spring.number(b))
}
