//! The parser's fast lane: recognises an ordinary `key=value;` in one 64-byte window, without a loop.
//!
//! Anything unusual is declined, and left to the grammar in `parse.rs`.

use fearless_simd::{Simd, prelude::*, u8x64};

use crate::files::Span;

pub(super) const WINDOW: usize = 64;

pub(super) enum Scanned {
    /// The spans are offsets in the text; `end` lies just past the `;`.
    Field { key: Span, value: Span, end: usize },
    /// Something else begins after this many blanks.
    Other { blanks: usize },
}

/// Looks at the `window` that begins at `offset` in the text.
#[inline(always)]
pub(super) fn scan<S: Simd, const SPRING: bool>(simd: S, window: &[u8; WINDOW], offset: usize) -> Scanned {
    let bytes = u8x64::from_slice(simd, window);
    let blanks = bytes.simd_eq(b' ') | bytes.simd_eq(b'\t') | bytes.simd_eq(b'\r') | bytes.simd_eq(b'\n');
    let solid = !blanks.to_bitmask();
    let start = first(solid);
    let equals = first(bytes.simd_eq(b'=').to_bitmask());
    let semicolon = first(bytes.simd_eq(b';').to_bitmask());
    let other = Scanned::Other { blanks: start };
    if semicolon == WINDOW || equals >= semicolon || equals <= start || matches!(window[start], b'[' | b'}' | b'/') {
        return other;
    }

    // In TA a slash may open a comment anywhere; in Spring a line break (LF to CR) is an error.
    let suspect = if SPRING { (bytes - b'\n').simd_le(b'\r' - b'\n') } else { bytes.simd_eq(b'/') };
    if suspect.to_bitmask() & below(semicolon) & !below(start) != 0 {
        return other;
    }
    let key_end = past_last(solid & below(equals));
    let value_start = first(solid & !below(equals + 1));
    let value_end = if SPRING { semicolon } else { past_last(solid & below(semicolon)).max(value_start) };
    if SPRING && (!solid & below(key_end) & !below(start) != 0 || window[value_start % WINDOW] == b'"') {
        return other;
    }
    Scanned::Field {
        key: Span::new(offset + start, offset + key_end),
        value: Span::new(offset + value_start, offset + value_end),
        end: offset + semicolon + 1,
    }
}

#[inline(always)]
fn first(mask: u64) -> usize {
    mask.trailing_zeros() as usize
}

#[inline(always)]
fn past_last(mask: u64) -> usize {
    WINDOW - mask.leading_zeros() as usize
}

#[inline(always)]
fn below(position: usize) -> u64 {
    (1 << position) - 1
}
