//! Values that fail, or that do not fit their type.

use std::ops::Range;

use foldhash::HashSet;

use crate::diagnostic::{Flaw, rules};
use crate::georges::cursor::{Atom, Cursor};
use crate::georges::evaluate::{Evaluated, Evaluator};
use crate::georges::fault::{OVER_LIMIT, did_you_mean};
use crate::georges::form::Form;

use crate::georges::library::FileId;
use crate::georges::number;
use crate::georges::types::Kind;
use crate::georges::walk::{Scope, walk, walk_pruned};
use crate::table::Value;
use crate::wording::{count, quote};

rules! {
    FAILING_FORMULA = "failing-formula", Error:
        "A value that cannot be worked out: no number, an unknown name, a division by zero or a cycle."
        "It gives no value and does not fall back to the default. A cycle of labels crashes it.";
    WRONG_TYPE = "wrong-type", Warning:
        "A fraction for a whole number, or other text for a flag or a colour."
        "It drops the fraction; reading the flag or the colour fails.";
    OUT_OF_BOUNDS = "out-of-bounds", Warning:
        "A number outside the Min and Max of its type, or a negative one for an unsigned type."
        "It takes the number; only the editor knows the bounds.";
    NOT_A_LABEL = "not-a-label", Warning:
        "A text that is neither a label nor the value of one, where the editor offers only labels."
        "It takes the text as it stands.";
    LOST_BACKSLASH = "lost-backslash", Warning:
        "A backslash before a letter or digit, as in a Windows path."
        "It drops the backslash.";
}

/// A value that fails in some form.
pub struct Failing {
    pub path: String,
    /// Where its text stands, which may be in a parent, a definition or a type.
    pub file: FileId,
    pub span: Range<usize>,
    pub message: String,
    is_knock_on: bool,
}

/// One for each text that fails, and the number of values that do. A number with no default is absent, not failing.
pub fn failing(form: &Form) -> Result<(Vec<Failing>, usize), Box<Flaw>> {
    let (mut evaluator, mut found, mut seen, mut total) = (form.evaluator(), Vec::new(), HashSet::default(), 0);
    let walked = walk_pruned([Some(form.cursor()), None], Scope::All, |path, [cursor, _]| {
        if let Some(atom) = cursor.and_then(Cursor::atom).filter(|atom| !atom.text.is_empty())
            && let Err(failure) = evaluator.atom(atom)
        {
            let (file, span) = atom.location();
            total += 1;
            if (found.is_empty() || !failure.is_knock_on()) && seen.insert((file, span.start)) {
                let message = format!("{} has no value: {}", quote(atom.text), failure.reason);
                // A value that fails only because another does is kept until that one turns up.
                found.pop_if(|last: &mut Failing| last.is_knock_on);
                found.push(Failing { path: path.to_owned(), file, span, message, is_knock_on: failure.is_knock_on() });
            }
        }
        let defaults = cursor.and_then(Cursor::distinct_defaults);
        defaults.is_none_or(|mut defaults| defaults.any(|atom| evaluator.atom(atom).is_err()))
    });
    walked.map(|()| (found, total)).map_err(|limit| Box::new(Flaw::new(&OVER_LIMIT, 0..0, limit.to_string())))
}

impl Failing {
    /// At its text.
    pub fn flaw(&self, form: &Form) -> Flaw {
        let help = (self.file != form.id).then(|| format!("it is needed for {} of {}", quote(&self.path), form.name()));
        Flaw::new(&FAILING_FORMULA, self.span.clone(), &self.message).help(help)
    }

    /// In the form, standing for all of its `total` failing values.
    pub fn summary(&self, form: &Form, total: usize) -> Flaw {
        let span = if self.file == form.id { self.span.clone() } else { form.root.span.range() };
        let message =
            format!("{} cannot be worked out. At {}, {}", count(total, "value"), quote(&self.path), self.message);
        Flaw::new(&FAILING_FORMULA, span, message)
    }
}

/// The numbers out of bounds that [`misfits`] does not see: defaults, and formulas as they come out in this form.
pub fn breaches(form: &Form) -> Vec<(FileId, Flaw)> {
    fn breach<'a>(atom: Atom<'a>, evaluator: &mut Evaluator<'a>) -> Option<String> {
        let has_bounds = atom.of.min.is_some() || atom.of.max.is_some() || atom.of.kind == Kind::UnsignedInt;
        let is_meant =
            has_bounds && atom.of.kind.is_numeric() && atom.is_bounded() && (atom.is_computed() || !atom.is_written());
        match is_meant.then(|| evaluator.atom(atom))? {
            Ok(Evaluated::Number(number)) => atom.of.breach(number, None),
            _ => None,
        }
    }
    let (mut evaluator, mut flaws, mut seen) = (form.evaluator(), Vec::new(), HashSet::default());
    _ = walk_pruned([Some(form.cursor()), None], Scope::All, |path, [cursor, _]| {
        if let Some(atom) = cursor.and_then(Cursor::atom)
            && let Some(message) = breach(atom, &mut evaluator)
            && let (file, span) = atom.location()
            && seen.insert((file, span.start))
        {
            let help = (file != form.id).then(|| format!("it is the value of {} in {}", quote(path), form.name()));
            flaws.push((file, Flaw::new(&OUT_OF_BOUNDS, span, message).help(help)));
        }
        let defaults = cursor.and_then(Cursor::distinct_defaults);
        defaults.is_none_or(|mut defaults| defaults.any(|atom| breach(atom, &mut evaluator).is_some()))
    });
    flaws
}

/// Of the values that the form itself writes.
pub fn misfits(form: &Form) -> Vec<Flaw> {
    let (mut evaluator, mut flaws) = (form.evaluator(), Vec::new());
    _ = walk(form.cursor(), Scope::Written, |_, cursor| {
        let own = cursor.is_in(form.id).then(|| cursor.atom()).flatten().filter(Atom::is_written);
        flaws.extend(own.and_then(|atom| misfit(atom, &mut evaluator)));
    });
    flaws
}

fn misfit<'a>(atom: Atom<'a>, evaluator: &mut Evaluator<'a>) -> Option<Flaw> {
    let (of, value) = (atom.of, evaluator.atom(atom).ok().filter(|_| atom.of.label(atom.text).is_none())?);
    let flaw = |rule, message| Some(Flaw::new(rule, atom.location().1, message));
    let not_a_label = || {
        let help = did_you_mean(atom.text, of.label_names());
        flaw(&NOT_A_LABEL, format!("{} is not a label of {}", quote(atom.text), of.name)).map(|flaw| flaw.help(help))
    };
    let is_literal = atom.formula.is_plain();
    match value {
        Evaluated::Number(number) => match of.breach(number, None) {
            Some(breach) => flaw(&OUT_OF_BOUNDS, breach),
            None if is_literal && of.kind.is_whole() && number.fract() != 0.0 => flaw(
                &WRONG_TYPE,
                format!("{} is a fraction, and {} holds whole numbers", Value::Float(number), of.name),
            ),
            None if is_literal && of.is_closed() && of.label_of_number(number).is_none() => not_a_label(),
            None => None,
        },
        Evaluated::Text(text) if of.is_flag => number::flag(&text)
            .map_or_else(|| flaw(&WRONG_TYPE, format!("{} is neither true nor false", quote(&text))), |_| None),
        Evaluated::Text(text) if of.kind == Kind::Color && number::colour(&text).is_none() => {
            flaw(&WRONG_TYPE, format!("{} is not a colour such as 255,128,0", quote(&text)))
        }
        Evaluated::Text(text) if loses_backslash(atom.text) => {
            flaw(&LOST_BACKSLASH, format!("{} is read as {}", quote(atom.text), quote(&text)))
        }
        Evaluated::Text(text) => {
            // Many lists leave out the `None` that is their default.
            let is_known = text == of.default.text || of.labels.iter().any(|label| label.value == text);
            (is_literal && of.is_closed() && !is_known && !text.is_empty()).then(not_a_label)?
        }
    }
}

fn loses_backslash(text: &str) -> bool {
    let mut letters = text.chars();
    while letters.any(|letter| letter == '\\') {
        if letters.next().is_some_and(char::is_alphanumeric) {
            return true;
        }
    }
    false
}
