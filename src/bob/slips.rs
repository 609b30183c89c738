//! What the author of a pattern may have meant instead.

use super::filter::{Reading, Token, tokens};
use super::paths::{is_root_name, prefixes_of};
use crate::wording::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    WrongStart,
    ForeignSyntax,
    NoExtension,
    OnlyFolder,
    TooShallow,
    OtherExtension,
}

/// A pattern without one slip.
#[derive(Clone, Debug)]
pub struct Guess {
    pub slip: Slip,
    pub pattern: String,
}

impl Guess {
    pub fn tokens(&self) -> Vec<Token> {
        tokens(&self.pattern, Reading::Strict)
    }

    /// Why `written` misses what this guess matches.
    pub fn reason(&self, written: &str) -> String {
        match self.slip {
            Slip::OtherExtension => format!("{} {}", quote(written), self.cause()),
            _ => format!("{} {}; {} would match", quote(written), self.cause(), quote(&self.pattern)),
        }
    }

    /// What is wrong with the pattern as written.
    pub fn cause(&self) -> &'static str {
        match self.slip {
            Slip::WrongStart => "must start at the folder of its rules.bob, without a slash",
            Slip::ForeignSyntax => "is taken letter for letter, but for '*' and '...'",
            Slip::NoExtension => "must match the extension too",
            Slip::OnlyFolder => "names a folder, not the files in it",
            Slip::TooShallow => "does not reach into subfolders",
            Slip::OtherExtension => "is for another extension",
        }
    }
}

/// The likelier come first. `key` is that of the folder in which the pattern is written.
pub fn guesses(written: &str, key: &str) -> Vec<Guess> {
    let pattern = written.replace('\\', "/");
    let mut guesses = Vec::new();
    let mut add = |slip, guess: String| guesses.extend((guess != pattern).then_some(Guess { slip, pattern: guess }));

    let bare = pattern.strip_prefix("./").unwrap_or(&pattern).trim_start_matches('/');
    let is_way_here = |prefix: &&str| {
        let folded = prefix.to_ascii_lowercase();
        let below_root = folded.split_once('/').filter(|(first, _)| is_root_name(first)).map(|(_, rest)| rest);
        below_root == Some(key) || format!("/{key}").ends_with(&format!("/{folded}"))
    };
    let most_folders = key.matches('/').count() + 2;
    let way = prefixes_of(bare).take(most_folders).filter(is_way_here).last().unwrap_or_default();
    add(Slip::WrongStart, bare[way.len()..].to_owned());
    add(
        Slip::ForeignSyntax,
        pattern.trim_matches(['"', '\'', ' ']).replace("**/", "...").replace("**", "...").replace('?', "*"),
    );

    let name = pattern.rsplit('/').next().unwrap_or_default();
    let extension = name.rsplit("...").next().and_then(|tail| tail.rsplit_once('.')).map(|(_, extension)| extension);
    if !pattern.ends_with("...") {
        if extension.is_none() && !name.is_empty() && !name.ends_with('*') {
            add(Slip::NoExtension, format!("{pattern}.*"));
        }
        if extension.is_none() && !name.contains('*') {
            add(Slip::OnlyFolder, format!("{}/...", pattern.trim_end_matches('/')));
        }
    }
    if !pattern.starts_with("...") {
        let folder = &pattern[..pattern.len() - name.len()];
        match name.strip_prefix('*') {
            Some(rest) => add(Slip::TooShallow, format!("{folder}...{rest}")),
            None => add(Slip::TooShallow, format!(".../{pattern}")),
        }
    }
    // Of a pattern that is nothing but an extension, every file would be a near miss.
    if let Some(stem) = extension.map(|extension| &pattern[..pattern.len() - extension.len()])
        && name[..name.len() - (pattern.len() - stem.len())].contains(|letter| !matches!(letter, '.' | '*'))
    {
        add(Slip::OtherExtension, format!("{stem}*"));
    }
    guesses
}
