//! Comments, which both dialects write alike but allow in different places.

use memchr::{memchr, memmem};

/// What begins at an offset.
pub(super) enum Comment {
    None,
    /// A `//` comment ends before its line feed.
    EndsAt(usize),
    Unclosed,
}

pub(super) fn comment_at(text: &[u8], offset: usize) -> Comment {
    match &text[offset..] {
        [b'/', b'/', rest @ ..] => Comment::EndsAt(offset + 2 + memchr(b'\n', rest).unwrap_or(rest.len())),
        [b'/', b'*', rest @ ..] => {
            memmem::find(rest, b"*/").map_or(Comment::Unclosed, |found| Comment::EndsAt(offset + found + 4))
        }
        _ => Comment::None,
    }
}

/// Overwrites every comment with spaces, as TA does before it parses. Returns where an unclosed one began.
pub(super) fn blank_comments(text: &mut [u8]) -> Option<usize> {
    let mut offset = 0;
    while let Some(found) = memchr(b'/', &text[offset..]) {
        let start = offset + found;
        match comment_at(text, start) {
            Comment::None => offset = start + 1,
            Comment::EndsAt(end) => {
                text[start..end].fill(b' ');
                offset = end;
            }
            Comment::Unclosed => {
                // The game leaves the last byte of the file standing.
                let end = (text.len() - 1).max(start + 2);
                text[start..end].fill(b' ');
                return Some(start);
            }
        }
    }
    None
}
