//! Total War's `rules.bob`.
