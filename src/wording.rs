//! Small pieces that many messages share.

/// `. Did you mean 'x'?` if one of the `candidates` is close to `wanted`, else nothing.
pub fn suggest<S: AsRef<str>>(wanted: &str, candidates: impl IntoIterator<Item = S>) -> String {
    nearest(wanted, candidates).map_or_else(String::new, |found| format!(". Did you mean '{}'?", found.as_ref()))
}

/// As [`suggest`]; if no candidate is close, what `list` makes of some of them.
pub fn suggest_or_list<S: AsRef<str>>(
    wanted: &str,
    candidates: impl IntoIterator<Item = S> + Clone,
    list: impl FnOnce(String) -> String,
) -> String {
    Some(suggest(wanted, candidates.clone()))
        .filter(|hint| !hint.is_empty())
        .unwrap_or_else(|| list(some_of(candidates)))
}

/// The candidate that `wanted` is most likely a slip for.
pub fn nearest<S: AsRef<str>>(wanted: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    const LONGEST_NAME: usize = 100;
    if wanted.len() > LONGEST_NAME {
        return None;
    }
    let wanted = wanted.to_ascii_lowercase();
    let allowed = wanted.len().div_ceil(3);
    let scored = candidates.into_iter().filter(|name| name.as_ref().len() <= LONGEST_NAME).filter_map(|candidate| {
        let name = candidate.as_ref().to_ascii_lowercase();
        let distance = strsim::osa_distance(&wanted, &name);
        (distance <= allowed || (wanted.len() >= 4 && name.contains(&wanted))).then_some((distance, candidate))
    });
    scored.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {}", if number == 1 { noun.to_owned() } else { plural(noun) })
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with('e')) {
        Some(stem) => format!("{stem}ies"),
        None => format!("{noun}{}", if noun.ends_with('s') { "es" } else { "s" }),
    }
}

/// `a, b, c`, cut short with a count of the rest if there are many.
pub fn some_of<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    const SHOWN: usize = 20;
    let mut items = items.into_iter();
    let shown: Vec<S> = items.by_ref().take(SHOWN).collect();
    let listed = shown.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => listed,
        rest => format!("{listed} and {rest} more"),
    }
}

/// The start of a user's text, in quotes and on one line.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 50;
    let start: String = text.chars().take(SHOWN).collect();
    format!("'{}{}'", one_line(&start), if start.len() < text.len() { "..." } else { "" })
}

/// A user's text with no control character left to act on a terminal.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for letter in text.chars() {
        // As Python spells them, so that a path typed as "data\buildings" shows its `\b`.
        match letter {
            '\x07'..='\r' => line.extend(['\\', char::from(b"abtnvfr"[letter as usize - 7])]),
            _ if letter.is_control() => line.push_str(&format!("\\x{:02x}", letter as u32)),
            _ => line.push(letter),
        }
    }
    line
}
