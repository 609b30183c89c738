//! `gamedefs.tdf`: documents and their sections.

use std::borrow::Cow;
use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyList, PyMapping, PyString};

use super::convert::{Object, from_python, reduce, to_record, to_records};
use super::shared::Shared;
use crate::error::{Result, refuse};
use crate::files::{Encoding, Place};
use crate::tdf::{self, Child, Content, Dialect, DocumentFile, MAX_DEPTH, NodeId, ROOT};
use crate::wording::quote;
use crate::{Error, ta};

/// Whoever holds the document of a section.
#[derive(Clone)]
pub enum Owner {
    Alone(Shared<DocumentFile>),
    /// An unpickled section.
    Copy(Shared<DocumentFile>),
    Mod(Shared<ta::Mod>, u32),
}

/// A mutable mapping from names, in any letter case, to a field's text or else a child section.
#[pyclass(frozen, subclass, mapping, module = "gamedefs.tdf")]
pub struct Section {
    pub owner: Owner,
    pub id: NodeId,
}

/// One TDF, FBI or OTA file: the root section, which can be saved.
#[pyclass(frozen, extends = Section, mapping, module = "gamedefs.tdf")]
pub struct Document(Shared<DocumentFile>);

impl Section {
    fn read<T>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(tdf::Section<'_>, Option<&Place>) -> PyResult<T>,
    ) -> PyResult<T> {
        match &self.owner {
            Owner::Alone(file) | Owner::Copy(file) => {
                let file = file.read(py);
                read(file.document.existing(self.id)?, file.place.as_ref())
            }
            Owner::Mod(game, file) => {
                let game = game.read(py);
                read(game.section(*file, self.id)?, Some(game.place(*file)))
            }
        }
    }

    /// `name` is the child that `edit` works on.
    fn edit<T>(&self, py: Python<'_>, name: &str, edit: impl FnOnce(&mut tdf::Document) -> Result<T>) -> Result<T> {
        match &self.owner {
            Owner::Alone(file) => file.write(py).document.atomically(edit),
            Owner::Copy(_) => refuse!("this is a read-only copy; edit the section that it was made from"),
            Owner::Mod(game, file) => game.write(py).edit_section(*file, self.id, name, edit),
        }
    }

    /// Its text, with the names of its dialect and its encoding.
    fn excerpt<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, &'static str, &'static str)> {
        self.read(py, |section, _| {
            let document = section.document;
            let bytes = if self.id == ROOT { document.to_bytes()? } else { Cow::Owned(document.excerpt(self.id)?) };
            Ok((PyBytes::new(py, &bytes).into_any(), document.dialect().name(), document.encoding().name()))
        })
    }

    fn beside(&self, id: NodeId) -> Self {
        Self { owner: self.owner.clone(), id }
    }

    /// The key's text as `convert` reads it, or else `default`.
    fn converted<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        key: &str,
        convert: impl FnOnce(Dialect, &[u8]) -> Option<T>,
        default: Given<'py>,
        usual_default: T,
    ) -> PyResult<Object<'py>> {
        let value = self.read(py, |section, _| {
            Ok(section.field(key).and_then(|field| convert(section.document.dialect(), field.value)))
        })?;
        match (value, default.0) {
            (None, Some(default)) => Ok(default),
            (value, _) => value.unwrap_or(usual_default).into_bound_py_any(py),
        }
    }
}

/// An argument for which `None` is not the same as leaving it out.
pub struct Given<'py>(Option<Object<'py>>);

impl<'py> FromPyObject<'_, 'py> for Given<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(Some(object.to_owned())))
    }
}

#[pymethods]
impl Section {
    /// The name between the brackets, as written.
    #[getter]
    fn name(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |section, _| Ok(section.decode(section.name()).into_owned()))
    }

    /// The child sections in file order, repeats included.
    #[getter]
    fn sections(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.read(py, |section, _| Ok(section.sections().map(|child| self.beside(child.id)).collect()))
    }

    /// The (key, text) pairs in file order, repeats included.
    #[getter]
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.read(py, |section, _| {
            PyList::new(
                py,
                section
                    .fields()
                    .map(|field| (section.decode(field.key), section.decode(field.value)))
                    .collect::<Vec<_>>(),
            )
        })
    }

    /// The child section that the game finds for this name, or None.
    fn section(&self, py: Python<'_>, name: &str) -> PyResult<Option<Self>> {
        self.read(py, |section, _| Ok(section.section(name).map(|child| self.beside(child.id))))
    }

    /// The key as the game reads a whole number, or `default` (0) if it is absent.
    #[pyo3(signature = (key, default = Given(None)))]
    fn get_int<'py>(&self, py: Python<'py>, key: &str, default: Given<'py>) -> PyResult<Object<'py>> {
        self.converted(py, key, |dialect, text| Some(dialect.int(text)), default, 0)
    }

    /// The key as the game reads a fraction, or `default` (0.0) if it is absent.
    #[pyo3(signature = (key, default = Given(None)))]
    fn get_float<'py>(&self, py: Python<'py>, key: &str, default: Given<'py>) -> PyResult<Object<'py>> {
        self.converted(py, key, |dialect, text| Some(dialect.float(text)), default, 0.0)
    }

    /// The key as the game reads a flag, or `default` (False) if it is absent.
    #[pyo3(signature = (key, default = Given(None)))]
    fn get_bool<'py>(&self, py: Python<'py>, key: &str, default: Given<'py>) -> PyResult<Object<'py>> {
        self.converted(py, key, Dialect::flag, default, false)
    }

    /// The words of the key, or `default` (an empty list) if it is absent.
    #[pyo3(signature = (key, default = Given(None)))]
    fn get_list<'py>(&self, py: Python<'py>, key: &str, default: Given<'py>) -> PyResult<Object<'py>> {
        let encoding = self.read(py, |section, _| Ok(section.document.encoding()))?;
        let words =
            |dialect: Dialect, text: &[u8]| Some(dialect.words(&encoding.decode(text)).map(str::to_owned).collect());
        self.converted(py, key, words, default, Vec::new())
    }

    /// The file, line and column of the field or section of that name.
    fn origin<'py>(&self, py: Python<'py>, key: &str) -> PyResult<Object<'py>> {
        let origin = self.read(py, |section, place| {
            let child = section.get(key).ok_or_else(|| PyKeyError::new_err(key.to_owned()))?;
            Ok(section.document.origin(child.id(), place.map(Place::to_string))?)
        })?;
        to_record(py, "Origin", &origin)
    }

    /// Adds an empty section after the last child, and returns it.
    fn add_section(&self, py: Python<'_>, name: &str) -> PyResult<Self> {
        Ok(self.beside(self.edit(py, name, |document| document.add_section(self.id, name))?))
    }

    /// Lower-case names mapped to texts and dicts, as look-ups see them.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.read(py, |section, _| Ok(pythonize::pythonize(py, &section)?))
    }

    fn __getitem__<'py>(&self, key: &Object<'py>) -> PyResult<Object<'py>> {
        let py = key.py();
        self.read(py, |section, _| match key.extract::<&str>().ok().and_then(|key| section.get(key)) {
            Some(Child::Field(field)) => section.decode(field.value).into_bound_py_any(py),
            Some(Child::Section(child)) => self.beside(child.id).into_bound_py_any(py),
            None => Err(PyKeyError::new_err((key.clone().unbind(),))),
        })
    }

    fn __contains__(&self, key: &Object<'_>) -> PyResult<bool> {
        self.read(key.py(), |section, _| Ok(key.extract().is_ok_and(|key| section.get(key).is_some())))
    }

    fn __setitem__(&self, key: &str, value: &Object<'_>) -> PyResult<()> {
        let content = content(value, 0)?;
        Ok(self.edit(value.py(), key, |document| document.assign(self.id, key, &content))?)
    }

    fn __delitem__(&self, py: Python<'_>, key: &str) -> PyResult<()> {
        let found = self.edit(py, key, |document| document.remove(self.id, key))?;
        if found { Ok(()) } else { Err(PyKeyError::new_err(key.to_owned())) }
    }

    /// Removes a name and returns its text, or a copy of its section.
    #[pyo3(signature = (key, default = Given(None), /))]
    fn pop<'py>(&self, key: &Object<'py>, default: Given<'py>) -> PyResult<Object<'py>> {
        if let (false, Some(default)) = (self.__contains__(key)?, default.0) {
            return Ok(default);
        }
        let (py, mut value) = (key.py(), self.__getitem__(key)?);
        if let Ok(section) = value.cast::<Self>() {
            let (bytes, dialect, encoding) = section.get().excerpt(py)?;
            value = only_section(parse(&bytes, dialect, Some(encoding))?, Owner::Alone).into_bound_py_any(py)?;
        }
        self.__delitem__(py, key.extract()?).map(|()| value)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.read(py, |section, _| PyList::new(py, section.entries().into_iter().map(|(name, _)| name)))?.try_iter()
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.read(py, |section, _| Ok(section.entries().len()))
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import("gamedefs._display")?.call_method1("section_html", (this,))
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let describe = |section: tdf::Section<'_>, place: Option<&Place>| {
            let title = match section.id {
                ROOT => format!("Document{}", place.map_or_else(String::new, |place| format!(" {place}"))),
                _ => format!("Section {}", quote(&section.decode(section.name()))),
            };
            let count = crate::wording::count;
            Ok(format!(
                "<{title}: {}, {}>",
                count(section.fields().count(), "field"),
                count(section.sections().count(), "section")
            ))
        };
        self.read(py, describe).unwrap_or_else(|_| "<Section, removed>".to_owned())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        reduce(py, if self.id == ROOT { "loads" } else { "restore_section" }, self.excerpt(py)?)
    }
}

/// A value, or a mapping of them for a whole section.
fn content(object: &Object<'_>, depth: usize) -> PyResult<Content> {
    if let Ok(section) = object.cast::<Section>() {
        return section.get().read(object.py(), |section, _| Ok(Content::of(section)));
    }
    let is_scalar = object.is_instance_of::<PyString>() || object.is_instance_of::<pyo3::types::PyInt>();
    let Some(mapping) = (!is_scalar).then(|| object.cast::<PyMapping>().ok()).flatten() else {
        return Ok(Content::Text(from_python(object)?.to_written()?));
    };
    if depth > MAX_DEPTH {
        return Err(Error::Refused(format!("sections cannot be nested more than {MAX_DEPTH} deep")).into());
    }
    let child = |item: Object<'_>| {
        let (name, value): (String, Object<'_>) = item.extract()?;
        Ok((name, content(&value, depth + 1)?))
    };
    Ok(Content::Section(mapping.items()?.iter().map(child).collect::<PyResult<_>>()?))
}

impl Document {
    fn wrap(file: DocumentFile) -> PyClassInitializer<Self> {
        let file = Shared::new(file);
        PyClassInitializer::from(Section { owner: Owner::Alone(file.clone()), id: ROOT }).add_subclass(Self(file))
    }
}

#[pymethods]
impl Document {
    #[new]
    #[pyo3(signature = (dialect = "ta", encoding = None))]
    fn new(dialect: &str, encoding: Option<&str>) -> PyResult<PyClassInitializer<Self>> {
        Ok(Self::wrap(tdf::Document::empty(dialect.parse()?, Encoding::named(encoding)?).into()))
    }

    /// The file that it came from, or None.
    #[getter]
    fn path(&self, py: Python<'_>) -> Option<PathBuf> {
        self.0.read(py).shown()
    }

    /// 'ta' or 'spring'.
    #[getter]
    fn dialect(&self, py: Python<'_>) -> &'static str {
        self.0.read(py).document.dialect().name()
    }

    /// What the game would trip over although it was read as meant, such as a byte-order mark.
    #[getter]
    fn problems<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let problems =
            self.0.read_detached(py, |file| file.document.problems(|| file.place.as_ref().map(Place::to_string)));
        to_records(py, "Diagnostic", &problems)
    }

    /// The file with its edits. Without any, these are the very bytes that were read.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.0.read(py).document.to_bytes()?))
    }

    /// Writes the document to `path`, or else over its own file unless that has changed since it was read.
    #[pyo3(signature = (path = None))]
    fn save(&self, py: Python<'_>, path: Option<PathBuf>) -> PyResult<()> {
        Ok(self.0.write_detached(py, |file| file.save(path.as_deref()))?)
    }
}

/// Reads one file. `dialect` is 'ta' or 'spring'; the text is Windows-1252 unless `encoding` names another.
#[pyfunction]
#[pyo3(signature = (path, dialect = "ta", encoding = None))]
pub fn load_document(py: Python<'_>, path: PathBuf, dialect: &str, encoding: Option<&str>) -> PyResult<Py<Document>> {
    let (dialect, encoding) = (dialect.parse()?, Encoding::named(encoding)?);
    Py::new(py, Document::wrap(py.detach(|| DocumentFile::load(&path, dialect, encoding))?))
}

/// Parses text or bytes, as `load` parses a file.
#[pyfunction]
#[pyo3(signature = (text, dialect = "ta", encoding = None))]
pub fn loads(text: &Object<'_>, dialect: &str, encoding: Option<&str>) -> PyResult<Py<Document>> {
    Py::new(text.py(), Document::wrap(parse(text, dialect, encoding)?))
}

fn parse(text: &Object<'_>, dialect: &str, encoding: Option<&str>) -> PyResult<DocumentFile> {
    // Letting go of the interpreter costs more than parsing a small file.
    const LARGE_TEXT_BYTES: usize = 1 << 16;
    let (dialect, encoding) = (dialect.parse()?, Encoding::named(encoding)?);
    let bytes = match text.cast::<PyString>() {
        Ok(text) if text.to_str()?.starts_with('\u{feff}') => text.to_str()?.into(),
        Ok(text) => encoding.encode(text.to_str()?)?.into_owned(),
        Err(_) => match text.extract::<Cow<'_, [u8]>>() {
            Ok(bytes) => bytes.into_owned(),
            Err(_) => return Err(PyTypeError::new_err("loads() takes str or bytes; to read a file, use load()")),
        },
    };
    let is_large = bytes.len() > LARGE_TEXT_BYTES;
    let parse = || tdf::Document::parse(bytes, dialect, encoding);
    let parsed = if is_large { text.py().detach(parse) } else { parse() };
    Ok(parsed.map_err(|error| Error::Parse(vec![*error]))?.into())
}

/// Reads each .tdf, .fbi and .ota file below a folder, in parallel, into a dict by relative path.
#[pyfunction]
#[pyo3(signature = (path, dialect = "ta", encoding = None))]
pub fn load_dir<'py>(
    py: Python<'py>,
    path: PathBuf,
    dialect: &str,
    encoding: Option<&str>,
) -> PyResult<Bound<'py, PyDict>> {
    let (dialect, encoding) = (dialect.parse()?, Encoding::named(encoding)?);
    let documents = PyDict::new(py);
    for file in py.detach(|| tdf::load_dir(&path, dialect, encoding))? {
        let name = file.place.as_ref().map(|place| PyString::new(py, &place.entry.name));
        documents.set_item(name, Bound::new(py, Document::wrap(file))?)?;
    }
    Ok(documents)
}

#[pyfunction]
pub fn restore_section(text: &Object<'_>, dialect: &str, encoding: &str) -> PyResult<Section> {
    Ok(only_section(parse(text, dialect, Some(encoding))?, Owner::Copy))
}

fn only_section(file: DocumentFile, owner: fn(Shared<DocumentFile>) -> Owner) -> Section {
    let id = file.document.root().sections().next().map_or(ROOT, |section| section.id);
    Section { owner: owner(Shared::new(file)), id }
}
