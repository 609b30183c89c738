//! Narrows down where two sections differ, so that a diff need not convert every value.

use super::{Child, Section};

impl Section<'_> {
    /// Lower-case, dotted keys, with repeats. Any key that is not among them has the same text in both sections.
    pub fn keys_that_may_differ(self, other: Section<'_>) -> Vec<String> {
        let mut keys = Vec::new();
        if self.document.encoding() != other.document.encoding() {
            self.children().for_each(|child| all_keys(self, child, "", &mut keys));
        }
        differing_keys(self, other, "", &mut keys);
        keys
    }
}

fn differing_keys(ours: Section<'_>, theirs: Section<'_>, prefix: &str, keys: &mut Vec<String>) {
    let (mut own, mut other) = (ours.children(), theirs.children());
    loop {
        match (own.next(), other.next()) {
            (None, None) => return,
            (Some(Child::Field(a)), Some(Child::Field(b))) if a.key == b.key => {
                keys.extend((a.value != b.value).then(|| format!("{prefix}{}", ours.fold(a.key))));
            }
            (Some(Child::Section(a)), Some(Child::Section(b))) if a.name() == b.name() => {
                differing_keys(a, b, &format!("{prefix}{}.", ours.fold(a.name())), keys);
            }
            // Something was added, removed or moved. Only what both end with is beyond doubt.
            (first, other_first) => {
                let (mut own, mut other): (Vec<_>, Vec<_>) =
                    (first.into_iter().chain(own).collect(), other_first.into_iter().chain(other).collect());
                while own.last().zip(other.last()).is_some_and(|(&a, &b)| is_same(a, b)) {
                    own.pop();
                    other.pop();
                }
                own.into_iter().for_each(|child| all_keys(ours, child, prefix, keys));
                return other.into_iter().for_each(|child| all_keys(theirs, child, prefix, keys));
            }
        }
    }
}

/// A section may be uncovered by the removal of an earlier one of its name, so only fields count as beyond doubt.
fn is_same(a: Child<'_>, b: Child<'_>) -> bool {
    a.as_field().zip(b.as_field()).is_some_and(|(a, b)| (a.key, a.value) == (b.key, b.value))
}

fn all_keys(parent: Section<'_>, child: Child<'_>, prefix: &str, keys: &mut Vec<String>) {
    let key = format!("{prefix}{}", parent.fold(child.name()));
    match child {
        Child::Field(_) => keys.push(key),
        Child::Section(section) => {
            section.children().for_each(|inner| all_keys(section, inner, &format!("{key}."), keys))
        }
    }
}
