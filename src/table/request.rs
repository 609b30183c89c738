//! Which columns a caller wants.

use foldhash::{HashSet, HashSetExt};

use crate::error::{Error, Result};
use crate::wording::{quote, suggest};

#[derive(Clone, Debug)]
pub struct Request {
    /// Names and patterns in any letter case; none for the table's usual columns.
    pub columns: Option<Vec<String>>,
    /// Whether an absent cell holds the game's default, or null.
    pub defaults: bool,
}

impl Request {
    /// The names of the columns to give, each once.
    ///
    /// Patterns choose among the `present` columns. A plain name may also be one of the `others`, which hold only
    /// defaults.
    pub fn choose<'a>(&self, present: &[&'a str], others: &[&'a str]) -> Result<Vec<&'a str>> {
        let Some(columns) = &self.columns else { return Ok(present.to_vec()) };
        let all: HashSet<&str> = present.iter().chain(others).copied().collect();
        let (mut chosen, mut seen) = (Vec::new(), HashSet::new());
        for wanted in columns {
            let folded = wanted.to_ascii_lowercase();
            let mut found: Vec<&str> = all.get(&**wanted).or_else(|| all.get(&*folded)).copied().into_iter().collect();
            for names in [present, others] {
                if found.is_empty() {
                    let pattern = wildmatch::WildMatch::new(&folded);
                    found.extend(names.iter().filter(|name| pattern.matches(&name.to_ascii_lowercase())));
                }
            }
            if found.is_empty() {
                let hint = suggest(&folded, present.iter().chain(others));
                return Err(Error::Missing(format!("no column matches {}{hint}", quote(wanted))));
            }
            chosen.extend(found.into_iter().filter(|&name| seen.insert(name)));
        }
        Ok(chosen)
    }
}

pub fn is_pattern(text: &str) -> bool {
    text.contains(['*', '?'])
}

/// `*` stands for any text and `?` for one character.
pub fn matches_pattern(pattern: &str, name: &str) -> bool {
    wildmatch::WildMatch::new(pattern).matches(name)
}
