//! Tags and elements that NeL passes over.

use foldhash::HashSet;

use crate::diagnostic::{Flaw, rules};
use crate::georges::fault::did_you_mean;
use crate::georges::form_file::{FormFile, Ignored, Reason};
use crate::georges::library::{FileId, Library};
use crate::georges::path;
use crate::wording::quote;

rules! {
    UNKNOWN_NAME = "unknown-name", Warning:
        "A name that the definition lacks."
        "It silently ignores the tag and all that it holds.";
    WRONG_TAG = "wrong-tag", Warning:
        "A value, struct or array that is written as another of these."
        "It skips the tag.";
    REPEATED_NAME = "repeated-name", Warning:
        "A name that a struct or a definition has twice, even through a parent definition."
        "It reads the first and ignores the others.";
    UNREACHABLE_NAME = "unreachable-name", Warning:
        "An element whose name is empty, or has a dot or a square bracket."
        "No path leads to it.";
}

pub fn of_form(library: &Library, file: &FormFile) -> Vec<Flaw> {
    /// Suggestions are slow, and a file may have any number of unknown names.
    const MOST_SUGGESTIONS: usize = 200;
    let flaw = |(number, Ignored { name, span, reason }): (usize, &Ignored)| match *reason {
        Reason::Unknown(definition) => {
            let message = format!("{} has no element {}", library.name(definition), quote(name));
            let help = (number < MOST_SUGGESTIONS).then(|| did_you_mean(name, library.inner(definition).names()));
            Flaw::new(&UNKNOWN_NAME, span.clone(), message).help(help.flatten())
        }
        Reason::WrongTag(tag) => Flaw::new(&WRONG_TAG, span.clone(), format!("{} is read only as {tag}", quote(name))),
        Reason::Repeated { says_the_same } => {
            let message = format!("{} is written twice, and only the first counts", quote(name));
            Flaw::new(&REPEATED_NAME, span.clone(), message).help(says_the_same.then(|| "both say the same".to_owned()))
        }
    };
    file.ignored.iter().enumerate().map(flaw).collect()
}

pub fn of_definition(library: &Library, id: FileId) -> Vec<Flaw> {
    let (Ok(file), Ok(definition)) = (library.definition_file(id), library.gathered(id)) else { return Vec::new() };
    let reached: HashSet<usize> =
        definition.elements.iter().filter(|element| element.file == id).map(|element| element.span.start).collect();
    let unreached = file.elements.iter().filter(|element| !reached.contains(&element.span.start));
    let flaws = unreached.map(|element| match (path::is_reachable(&element.name), quote(&element.name)) {
        (true, name) => {
            Flaw::new(&REPEATED_NAME, element.span.clone(), format!("an earlier element is called {name} too"))
        }
        (false, name) => Flaw::new(&UNREACHABLE_NAME, element.span.clone(), format!("no path can spell {name}")),
    });
    flaws.collect()
}
