//! `rules.bob`: its grammar and filters, and a tree of two such files.

use gamedefs::bob::{self, Position, RuleDraft, TableOptions, Tree};
use gamedefs::diagnostic::RuleChoice;
use gamedefs::table::Request;

const FILES: [&str; 5] = ["rules.bob", "a/rules.bob", "a/d/rules.bob", "a/b.c", "a/d/b_e.c"];

/// Two files, then a filter and a path.
pub fn tree(bytes: &[u8]) {
    let [top, below, filter, path] = crate::parts(bytes).take(4).collect::<Vec<_>>()[..] else { unreachable!() };
    if let Ok(passages) = bob::parse(top) {
        assert_eq!(passages.iter().flat_map(|passage| passage.bytes.clone()).collect::<Vec<_>>(), top);
    }
    assert_eq!(bob::passes(filter, path), bob::passes(&filter.to_ascii_uppercase(), path));

    let mut tree =
        Tree::load(&crate::folder_with(FILES.into_iter().zip([top, below, &[], &[], &[]])), None, None).unwrap();
    let [filter, path] = [filter, path].map(|text| String::from_utf8_lossy(text).into_owned());
    let (patterns, properties) = (bob::split_filter(&filter), vec![("Key".to_owned(), path)]);
    let to = |folder: &str| Position { folder: Some(folder.into()), ..Position::default() };
    let draft = RuleDraft { section: "Model".to_owned(), inherits: true, patterns, properties };
    _ = tree.add_rule(&to("a"), &draft);
    for id in tree.rule_ids().into_iter().take(2) {
        _ = tree.set_properties(id, &draft.properties);
        _ = tree.move_rule(id, &to(["", "a", "a/d"][bytes.len() % 3]), true);
    }
    for section in tree.sections() {
        _ = tree.frame(&section, TableOptions::default(), &Request { columns: None, defaults: true });
    }
    let rules: Vec<_> = bob::rules().into_iter().flat_map(|(_, rules)| rules).collect();
    tree.page(&RuleChoice::new(&rules, Some(&["all".to_owned()]), &[]).unwrap()).unwrap();
    tree.explain(FILES[4].as_ref(), None).unwrap();
    _ = tree.changes().to_string();
    // A save reads its files back first, and refuses if they say anything else.
    tree.save().unwrap();
}
