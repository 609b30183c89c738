//! The names that Windows does not take for an ordinary file or folder.

/// Whether Windows refuses this part of a path, changes it, or takes it for a device, a drive or a stream.
pub fn is_special_on_windows(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    part.ends_with(['.', ' '])
        || part.contains(|letter: char| letter < ' ' || r#"<>:"\|?*"#.contains(letter))
        || matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || port.is_some_and(|number| number.chars().count() == 1 && number.chars().all(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::is_special_on_windows;

    #[test]
    fn only_what_windows_would_misread_is_special() {
        for name in ["AUX.fbi", "nul .tar.gz", "com9", "LPT\u{b2}", "a.", "a ", "..", "c:a", "a\\b", "a?", "a\tb"] {
            assert!(is_special_on_windows(name), "{name}");
        }
        for name in ["auxiliary.fbi", "com", "com10", "armcom1.fbi", "a.con", "big blast.tdf", "caf\u{e9}"] {
            assert!(!is_special_on_windows(name), "{name}");
        }
    }
}
