//! Forms as a table.
//!
//! Most cells hold a default, and most defaults are shared by many columns. So a row works out only what is written
//! and each distinct default, and a column is its default with the written cells laid over it.

use std::sync::Arc;

use foldhash::HashMap;

use super::NOUN;
use super::columns::{Listed, Outline};
use super::cursor::{Atom, Cursor};
use super::evaluate::Evaluator;
use super::form::Form;
use super::library::FileId;
use super::path::{self, Step};
use crate::error::Result;
use crate::table::{Column, Frame, Named, Request, Sink, Type, Value};
use crate::threads;

const ROWS_PER_BAND: usize = 128;

/// What a column holds where no form writes anything.
enum Filler<'a> {
    Constant(Value<'a>),
    /// A position among the formulas that every row works out.
    Shared(usize),
}

/// The paths of the chosen columns, as a tree.
#[derive(Default)]
struct Branch {
    column: Option<usize>,
    /// Only some forms have it, because it lies in an array or a pointer. It then has no filler.
    is_optional: bool,
    /// Its position in the definition that it usually belongs to, which spares each row a look-up by name.
    usual_place: Option<(FileId, usize)>,
    children: Vec<Branch>,
    by_step: HashMap<Step, usize>,
    steps: Vec<Step>,
}

/// The cells of some adjacent rows.
struct Band<'a> {
    /// By column: the rows that do not hold its filler.
    written: Vec<Vec<(usize, Value<'a>)>>,
    /// By formula, then row.
    shared: Vec<Vec<Value<'a>>>,
}

/// The kinds of value that a column has, one bit for each.
#[derive(Clone, Copy, Default)]
struct Variety(u8);

/// A column may not be taken for the index, and a dot before a path changes nothing.
pub fn column_name(path: &str) -> String {
    if path.trim().eq_ignore_ascii_case(NOUN) { format!(".{path}") } else { path.to_owned() }
}

/// `blank` is the root of a form that writes nothing.
pub fn frame(blank: Cursor<'_>, rows: &[Named], forms: &[Arc<Form>], request: &Request) -> Result<Frame> {
    // Outlining the forms is wasted on paths that the definition alone gives.
    let of_definition = Outline::of(blank, &[]);
    let is_fixed = |path: &String| path::parse(path).is_some_and(|steps| of_definition.atom(&steps).is_some());
    let chosen = match &request.columns {
        Some(wanted) if wanted.iter().all(is_fixed) => of_definition.choose(wanted, NOUN)?,
        Some(wanted) => Outline::of(blank, forms).choose(wanted, NOUN)?,
        None => Outline::of(blank, forms).atoms(false)?,
    };
    Frame::refuse_if_too_large(rows.len(), chosen.len() + 1)?;
    let (root, fillers, shared) = arrange(blank, &chosen, request.defaults);
    let bands = threads::map(forms.chunks(ROWS_PER_BAND).enumerate(), 1, |(number, forms)| {
        let shared_cells = shared.iter().map(|_| Vec::with_capacity(forms.len())).collect();
        let mut band = Band { written: vec![Vec::new(); chosen.len()], shared: shared_cells };
        let mut evaluator = Evaluator::within(None, "");
        for (row, form) in (number * ROWS_PER_BAND..).zip(forms) {
            evaluator.restart(form.cursor(), form.name());
            root.visit(form.cursor(), &mut |column, atom| {
                let value = if request.defaults || atom.is_written() { evaluator.cell(atom) } else { Value::Null };
                band.written[column].push((row, value));
            });
            band.shared.iter_mut().zip(&shared).for_each(|(cells, &atom)| cells.push(evaluator.cell(atom)));
        }
        let variety = |cells: &mut dyn Iterator<Item = &Value<'_>>| cells.fold(Variety::default(), Variety::with);
        let written = band.written.iter().map(|cells| variety(&mut cells.iter().map(|cell| &cell.1)));
        let varieties: Vec<_> = written.chain(band.shared.iter().map(|cells| variety(&mut cells.iter()))).collect();
        (band, varieties)
    });

    let variety = |position: usize| bands.iter().fold(0, |all, (_, varieties)| all | varieties[position].0);
    let column = |(position, ((path, cursor), filler)): (usize, (&Listed<'_>, &Filler<'_>))| {
        let filled = match filler {
            Filler::Constant(value) => Variety::default().with(value).0,
            Filler::Shared(formula) => variety(chosen.len() + formula),
        };
        let declared = cursor.atom().map_or(Type::Text, |atom| atom.of.column_type());
        Variety(variety(position) | filled).column(&column_name(path), declared)
    };
    let columns = chosen.iter().zip(&fillers).enumerate().map(column);
    let columns = [Column::new(NOUN, Type::Reference)].into_iter().chain(columns).collect();
    Frame::build(rows.len(), columns, true, |position, sink| {
        let Some(position) = position.checked_sub(1) else {
            return rows.iter().enumerate().for_each(|(row, named)| sink.set(row, &named.name.as_str().into()));
        };
        match &fillers[position] {
            Filler::Constant(value) => {
                sink.fill(widened(sink, value).as_ref().unwrap_or(value));
                bands
                    .iter()
                    .flat_map(|(band, _)| &band.written[position])
                    .for_each(|(row, value)| put(sink, *row, value));
            }
            Filler::Shared(formula) => {
                for (number, (band, _)) in bands.iter().enumerate() {
                    let mut written = band.written[position].iter().peekable();
                    for (row, default) in (number * ROWS_PER_BAND..).zip(&band.shared[*formula]) {
                        put(sink, row, written.next_if(|cell| cell.0 == row).map_or(default, |cell| &cell.1));
                    }
                }
            }
        }
    })
}

/// The tree of the paths, each column's filler, and the distinct defaults that differ from form to form.
fn arrange<'a>(blank: Cursor<'a>, chosen: &[Listed<'a>], defaults: bool) -> (Branch, Vec<Filler<'a>>, Vec<Atom<'a>>) {
    let (mut root, mut shared, mut by_address) = (Branch::default(), Vec::new(), HashMap::default());
    let filler = |(column, (path, _)): (usize, &Listed<'a>)| {
        let (mut branch, mut place) = (&mut root, Some(blank));
        for step in path::parse(path).unwrap_or_default() {
            let usual_place = match (&step, place.and_then(Cursor::definition)) {
                (Step::Field(name), Some(definition)) => {
                    definition.position(name).map(|position| (definition.id, position))
                }
                _ => None,
            };
            place = place.and_then(|place| place.step(&step));
            branch = branch.child(step);
            branch.usual_place = usual_place;
            branch.is_optional = place.is_none();
        }
        branch.column = Some(column);
        match place.and_then(Cursor::atom).filter(|_| defaults) {
            None => Filler::Constant(Value::Null),
            Some(atom) if !atom.is_computed() => Filler::Constant(Evaluator::within(None, "").cell(atom)),
            Some(atom) => {
                let address = std::ptr::from_ref(atom.formula.unlabelled(atom.of)).addr();
                Filler::Shared(*by_address.entry(address).or_insert_with(|| {
                    shared.push(atom);
                    shared.len() - 1
                }))
            }
        }
    };
    let fillers = chosen.iter().enumerate().map(filler).collect();
    (root, fillers, shared)
}

impl Branch {
    fn child(&mut self, step: Step) -> &mut Self {
        let position = *self.by_step.entry(step).or_insert_with_key(|step| {
            self.steps.push(step.clone());
            self.children.push(Self::default());
            self.children.len() - 1
        });
        &mut self.children[position]
    }

    /// Calls `found` for each chosen atom below that may differ from its column's filler.
    fn visit<'a>(&self, cursor: Cursor<'a>, found: &mut impl FnMut(usize, Atom<'a>)) {
        if let Some((column, atom)) = self.column.and_then(|column| Some((column, cursor.atom()?))) {
            return found(column, atom);
        }
        let definition = cursor.definition();
        for (step, branch) in self.steps.iter().zip(&self.children) {
            let child = match (branch.usual_place, definition) {
                (Some((usual, position)), Some(own)) if own.id == usual => Some(cursor.field_at(own, position)),
                _ => cursor.step(step),
            };
            if let Some(child) = child.filter(|child| child.node.is_some() || branch.is_optional) {
                branch.visit(child, found);
            }
        }
    }
}

impl Variety {
    const NULL: u8 = 1;
    const FLAG: u8 = 2;
    const INT: u8 = 4;
    const FLOAT: u8 = 8;
    const TEXT: u8 = 16;

    fn with(self, value: &Value<'_>) -> Self {
        Self(
            self.0
                | match value {
                    Value::Null => Self::NULL,
                    Value::Bool(_) => Self::FLAG,
                    Value::Int(_) => Self::INT,
                    Value::Float(_) => Self::FLOAT,
                    Value::Text(_) => Self::TEXT,
                },
        )
    }

    /// The declared type, unless that would lose a value.
    fn column(self, name: &str, declared: Type) -> Column {
        let needed =
            [(Self::FLAG, Type::Flag), (Self::INT, Type::Int), (Self::FLOAT, Type::Float), (Self::TEXT, Type::Text)];
        let kind =
            needed.into_iter().filter(|(bit, _)| self.0 & bit != 0).map(|(_, kind)| kind).fold(declared, Type::max);
        Column::new(name, kind).nullable(self.0 & Self::NULL != 0)
    }
}

/// What a column that had to be widened holds for a value of a narrower type.
#[inline(always)]
fn widened(sink: &Sink<'_>, value: &Value<'_>) -> Option<Value<'static>> {
    match (sink, value) {
        (Sink::Texts(_), Value::Bool(flag)) => Some(flag.to_string().into()),
        (Sink::Texts(_), Value::Int(_) | Value::Float(_)) => Some(value.to_string().into()),
        (Sink::Ints(..), Value::Bool(flag)) => Some(Value::Int(i64::from(*flag))),
        _ => None,
    }
}

#[inline(always)]
fn put(sink: &mut Sink<'_>, row: usize, value: &Value<'_>) {
    match widened(sink, value) {
        Some(wider) => sink.set(row, &wider),
        None => sink.set(row, value),
    }
}
