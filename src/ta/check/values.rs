//! Keys and values that the game reads otherwise than their author meant.

use foldhash::HashMap;

use super::references::{Sought, Use};
use super::run::{Checker, Found};
use super::text::COMMENT_IN_VALUE;
use crate::diagnostic::{Flaw, rules};
use crate::ta::fields::{DAMAGE_PREFIX, Field, Kind};
use crate::ta::{Engine, Record, RecordKind};
use crate::table::{RecordId, Value};
use crate::tdf::{self, Dialect, Section, Spelling};
use crate::threads;
use crate::wording::quote;

rules! {
    MISSPELT_KEY = "misspelt-key", Warning:
        "An unknown key that is one slip away from a real one which the record lacks."
        "It ignores the key, and uses the real one's default.";
    NOT_A_FLAG = "not-a-flag", Warning, fixable:
        "A flag that is not 0 or 1, such as `true` in TA."
        "TA keeps only the lowest bit of a number, so `true` and `2` are off. Spring uses the default.";
    JUNK_IN_NUMBER = "junk-in-number", Warning:
        "A number with other text in it, such as `12O` or `1.5.2`."
        "TA reads as far as the junk. Spring reads 0.";
    DECIMAL_COMMA = "decimal-comma", Error, fixable:
        "A number such as `1,5`."
        "TA reads 1, and Spring 0.";
    LOST_FRACTION = "lost-fraction", Warning:
        "A fraction in a field for whole numbers, where a twentieth or more of the value is lost."
        "It drops the fraction.";
    OVERFLOW = "overflow", Error:
        "A number that its field cannot hold, or more than 32767 hit points in TA."
        "It wraps the number around.";
    LONG_TEXT = "long-text", Warning:
        "Text that is longer than its field."
        "TA cuts it short.";
    COMMA_IN_LIST = "comma-in-list", Warning, fixable:
        "Commas between the words of a list."
        "It splits only at spaces, so a comma becomes part of a word.";
    SEVERAL_CATEGORIES = "several-categories", Warning:
        "Several words in a key that takes one category in TA, such as `NoChaseCategory`."
        "It takes the whole text for one name, which matches nothing.";
}

/// What a spelling of a key turned out to be.
#[derive(Clone, Copy)]
enum Meaning {
    Read(&'static Field),
    NearMissOf(&'static str),
    Nothing,
}

struct Values<'c, 'a> {
    checker: &'c Checker<'a>,
    meanings: HashMap<Spelling, Meaning>,
    found: Vec<Found>,
    uses: Vec<Use<'a>>,
    misread: Vec<(RecordId, &'static str)>,
}

/// Also collects the names that the records refer to, and the keys that have a finding.
pub(super) fn check<'a>(checker: &Checker<'a>) -> (Vec<Found>, Vec<Use<'a>>, Vec<(RecordId, &'static str)>) {
    let records = RecordKind::ALL.map(|kind| checker.records(kind).collect::<Vec<_>>());
    let runs: Vec<&[Record<'a>]> = records
        .iter()
        .flat_map(|records| records.chunks(records.len().div_ceil(threads::count()).clamp(100, 1000)))
        .collect();
    let results = threads::map(runs, 1, |records| {
        let mut values =
            Values { checker, meanings: HashMap::default(), found: Vec::new(), uses: Vec::new(), misread: Vec::new() };
        records.iter().for_each(|&record| values.record(record));
        (values.found, values.uses, values.misread)
    });
    let (found, uses, misread): (Vec<_>, Vec<_>, Vec<_>) = results.into_iter().collect();
    (found.concat(), uses.concat(), misread.concat())
}

impl<'a> Values<'_, 'a> {
    fn record(&mut self, record: Record<'a>) {
        let (section, file) = (record.section, record.id.file);
        let has_garbled = self.checker.is_garbled(file, section.id);
        for field in section.fields().filter(|field| !has_garbled || !self.checker.is_garbled(file, field.id)) {
            let learn = || meaning(record, &section.fold(field.key));
            match section
                .spelling(field)
                .map_or_else(learn, |spelling| *self.meanings.entry(spelling).or_insert_with(learn))
            {
                Meaning::Read(known) => self.value(record, section, field, known),
                Meaning::NearMissOf(real) if section.field(real).is_none() && !has_garbled => {
                    let message = format!("the game has no key {}, and ignores it", quote(&section.decode(field.key)));
                    let flaw = Flaw::new(&MISSPELT_KEY, section.document.name_range(field.id), message);
                    self.found.push((file, flaw.help(format!("did you mean '{real}'?"))));
                    self.misread.push((record.id, real));
                }
                _ => {}
            }
        }
        let Some(damage) = (record.kind == RecordKind::Weapon).then(|| section.section("damage")).flatten() else {
            return;
        };
        for field in damage.fields().filter(|field| !self.checker.is_garbled(file, field.id)) {
            let is_default = field.key.eq_ignore_ascii_case(b"default");
            let known = if is_default {
                record.schema().field(&format!("{DAMAGE_PREFIX}default"))
            } else {
                record.schema().damage_entry.as_ref()
            };
            known.into_iter().for_each(|known| self.value(record, damage, field, known));
            if !is_default {
                self.uses.push(Use {
                    sought: Sought::DamageTarget,
                    file,
                    span: damage.document.name_range(field.id),
                    name: damage.decode(field.key),
                });
            }
        }
    }

    #[inline]
    fn value(&mut self, record: Record<'a>, section: Section<'a>, field: tdf::Field<'a>, known: &'static Field) {
        let is_plain = match known.kind {
            Kind::Flag => matches!(field.value, b"0" | b"1"),
            Kind::Text => {
                field.value.len() <= known.most_bytes.unwrap_or(usize::MAX) && !known.key.ends_with("category")
            }
            Kind::List | Kind::Reference(_) => false,
            _ => field.value.len() <= 2 && field.value.iter().all(u8::is_ascii_digit) && known.holds(99.0),
        };
        let span = || section.document.value_range(field.id).unwrap_or_default();
        // Only the last copy of a key is read.
        let is_read = || section.last_of(field) && !is_idle(record, known.key);
        if let Kind::Reference(target) = known.kind
            && !field.value.trim_ascii().is_empty()
        {
            self.uses.extend(is_read().then(|| Use {
                sought: Sought::Record(target.into()),
                file: record.id.file,
                span: span(),
                name: section.decode(field.value),
            }));
        } else if !is_plain && let Some(flaw) = misreading(section, field, known, span()).filter(|_| is_read()) {
            self.found.push((record.id.file, flaw));
            self.misread.push((record.id, known.key));
        }
    }
}

/// The flaws in these keys of a section that is no record, such as a start position.
pub(super) fn check_keys(checker: &Checker<'_>, file: u32, section: Section<'_>, keys: &[Field]) -> Vec<Found> {
    let flaw = |known: &Field| {
        let field = section.field(known.key).filter(|field| !checker.is_garbled(file, field.id))?;
        Some((file, misreading(section, field, known, checker.span(file, field.id))?))
    };
    keys.iter().filter_map(flaw).collect()
}

/// Spring asks for a movement class only if the unit moves on the ground.
fn is_idle(record: Record<'_>, key: &str) -> bool {
    key == "movementclass" && record.game.engine == Engine::Spring && !super::records::moves_on_ground(record)
}

fn meaning(record: Record<'_>, key: &str) -> Meaning {
    let schema = record.schema();
    if let Some(field) = schema.position(key).map(|position| &schema.fields[position]) {
        return if field.is_read && !record.ignores(key) { Meaning::Read(field) } else { Meaning::Nothing };
    }
    // A key of another engine is a leftover, and one more in a numbered family is a mod's own.
    let stem = |key: &'_ str| key.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned();
    if key.len() < 5
        || record.kind == RecordKind::SoundCategory
        || Engine::ALL.iter().any(|&engine| record.kind.schema(engine).position(key).is_some())
    {
        return Meaning::Nothing;
    }
    let allowed = if key.len() >= 12 { 2 } else { 1 };
    let close = schema.fields.iter().filter(|field| {
        field.is_read
            && field.key.len().abs_diff(key.len()) <= allowed
            && field.key.as_bytes()[..2].iter().any(|byte| key.as_bytes()[..2].contains(byte))
    });
    let scored = close.map(|field| (strsim::osa_distance(key, field.key), field.key)).filter(|&(distance, real)| {
        distance <= allowed && stem(real) != stem(key) && (distance == 1 || real.as_bytes()[..3] == key.as_bytes()[..3])
    });
    scored.min().map_or(Meaning::Nothing, |(_, real)| Meaning::NearMissOf(real))
}

fn misreading(
    section: Section<'_>,
    field: tdf::Field<'_>,
    known: &Field,
    span: std::ops::Range<usize>,
) -> Option<Flaw> {
    let (document, text) = (section.document, field.value.trim_ascii());
    let is_ta = document.dialect() == Dialect::Ta;
    let reading = || known.read(field.value, document);
    let says = |what: &str| {
        let reading = match reading() {
            Some(Value::Bool(flag)) => if flag { "reads it as on" } else { "reads it as off" }.to_owned(),
            Some(value) => format!("reads it as {value}"),
            None => "ignores it".to_owned(),
        };
        format!("{} is {what}, so the game {reading}", quote(&section.decode(text)))
    };
    let number =
        Dialect::Spring.number(text).filter(|_| !is_ta || text.iter().all(|byte| b"+-.eE0123456789".contains(byte)));
    Some(match known.kind {
        _ if text.is_empty() => return None,
        Kind::Text | Kind::List | Kind::Reference(_) => return text_misreading(section, field, known, span),
        _ if !is_ta && text.windows(2).any(|pair| matches!(pair, b"//" | b"/*")) => {
            Flaw::new(&COMMENT_IN_VALUE, span, says("no number, as Spring has no comments inside a value"))
                .help("put the ';' before the comment".to_owned())
        }
        Kind::Flag if !is_ta && reading().is_some() => return None,
        // A number that comes out as it reads, such as 3 or 0.0, does no harm.
        Kind::Flag if number.is_some_and(|number| reading() == Some(Value::Bool(number != 0.0))) => return None,
        Kind::Flag => {
            let flaw = Flaw::new(&NOT_A_FLAG, span.clone(), says("not 0 or 1"));
            match Value::Text(section.decode(text)).convert(crate::table::Type::Flag) {
                Ok(flag) => flaw.fix(span, flag.to_string()),
                Err(_) => flaw,
            }
        }
        _ => match (number, text.split(|&byte| byte == b',').collect::<Vec<_>>().as_slice()) {
            (None, [whole, fraction])
                if Dialect::Spring.number(&[whole, &b"."[..], fraction].concat()).is_some() && !fraction.is_empty() =>
            {
                let flaw = Flaw::new(&DECIMAL_COMMA, span.clone(), says("written with a comma"));
                // With three digits after it, the comma could also mark the thousands.
                let is_certain = (fraction.len() != 3 || *whole == b"0") && !matches!(known.kind, Kind::Int(_));
                let comma = span.start + field.value.iter().position(|&byte| byte == b',')?;
                if is_certain { flaw.fix(comma..comma + 1, ".") } else { flaw }
            }
            (None, _) => Flaw::new(&JUNK_IN_NUMBER, span, says("not a plain number")),
            (Some(number), _)
                if !known.holds(if matches!(known.kind, Kind::Int(_)) { number.trunc() } else { number }) =>
            {
                let (least, most) = known.range();
                let message = if matches!(known.kind, Kind::Int(_)) {
                    says("out of range")
                } else {
                    format!("{number} is out of range, so the game wraps it around")
                };
                Flaw::new(&OVERFLOW, span, message).help(format!(
                    "the field holds {} to {}",
                    Value::Float(least),
                    Value::Float(most)
                ))
            }
            (Some(number), _) if known.safe_up_to.is_some_and(|limit| number > limit) => Flaw::new(
                &OVERFLOW,
                span,
                format!("{number} is over {}, so it wraps around in play", known.safe_up_to?),
            ),
            (Some(number), _) if matches!(known.kind, Kind::Int(_)) => {
                let lost = (number - f64::from(document.dialect().int(text))).abs();
                (lost > 0.0 && lost >= number.abs() / 20.0)
                    .then(|| Flaw::new(&LOST_FRACTION, span, says("not written as a whole number")))?
            }
            _ => return None,
        },
    })
}

fn text_misreading(
    section: Section<'_>,
    field: tdf::Field<'_>,
    known: &Field,
    span: std::ops::Range<usize>,
) -> Option<Flaw> {
    let text = field.value;
    if known.kind == Kind::List && text.contains(&b',') {
        let spaced = section.document.source()[span.clone()]
            .split(|&byte| byte == b',')
            .map(<[u8]>::trim_ascii)
            .filter(|part| !part.is_empty());
        let flaw = Flaw::new(
            &COMMA_IN_LIST,
            span.clone(),
            "the game splits a list only at spaces, so the words with a comma match nothing",
        );
        return Some(if text.contains(&b'\n') || text.contains(&b'/') {
            flaw
        } else {
            flaw.fix(span, spaced.collect::<Vec<_>>().join(&b' '))
        });
    }
    if let Some(limit) = known.most_bytes.filter(|&limit| text.len() > limit) {
        let message =
            format!("the game keeps {limit} characters, and cuts off {}", quote(&section.decode(&text[limit..])));
        return Some(Flaw::new(&LONG_TEXT, span.start + limit..span.end, message));
    }
    let is_single =
        known.kind == Kind::Text && (known.key.ends_with("badtargetcategory") || known.key == "nochasecategory");
    (is_single && text.iter().any(u8::is_ascii_whitespace)).then(|| {
        Flaw::new(
            &SEVERAL_CATEGORIES,
            span,
            format!("the game takes {} for the name of one category, which no unit has", quote(&section.decode(text))),
        )
    })
}
