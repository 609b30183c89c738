//! A tree for the browser page.

use foldhash::HashMap;

use super::book::RulesFile;
use super::survey::{Outcome, Survey};
use super::syntax::Entry;
use super::{Rule, Tree};
use crate::diagnostic::RuleChoice;
use crate::error::Result;
use crate::page::{Link, Node, Page, PageFile};
use crate::table::{Column, Request, Rows, Type, Value};
use crate::wording::count;

/// By [`Home::shown`](super::rule::Home::shown), the position of each `rules.bob` on the page.
type Positions<'a> = HashMap<&'a str, usize>;

impl Tree {
    pub fn page(&self, choice: &RuleChoice) -> Result<Page> {
        let top = self.setup.folder.path.canonicalize().unwrap_or_else(|_| self.setup.folder.path.clone());
        let mut page = Page {
            title: top.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            summary: format!("{} for {}", count(self.rule_count(), "rule"), count(self.file_count(), "file")),
            folders: vec![self.setup.folder.shown.clone()],
            ..Page::default()
        };
        let mut positions = Positions::default();
        for file in self.book.files.values() {
            positions.insert(&file.home.shown, page.add_file(file.home.entry.name.clone(), rule_nodes(file)));
        }

        // Files fall into groups with equal results, which each section divides further.
        let (mut groups, mut group_of_file) = (vec![Vec::<usize>::new()], vec![0; self.file_count()]);
        let (mut results, mut reach) = (Vec::<Node>::new(), HashMap::default());
        for section in self.sections() {
            let survey = self.survey(&section);
            let (mut known, mut of_outcome) = (HashMap::default(), Vec::new());
            for outcome @ Outcome { chain, settings, files, .. } in &survey.outcomes {
                for &rule in chain {
                    *reach.entry(survey.ladder.rules[rule as usize].id).or_default() += *files as i64;
                }
                of_outcome.push(chain.last().map(|winner| {
                    *known.entry((winner, settings)).or_insert_with(|| {
                        results.push(result_node(&section, &survey, outcome, &positions));
                        results.len() - 1
                    })
                }));
            }
            let (mut divided, mut numbers) = (Vec::new(), HashMap::default());
            for (group, &outcome) in group_of_file.iter_mut().zip(&survey.of_file) {
                let result = of_outcome[outcome as usize];
                *group = *numbers.entry((*group, result)).or_insert_with(|| {
                    divided.push(groups[*group].iter().copied().chain(result).collect());
                    divided.len() - 1
                });
            }
            groups = divided;
        }
        let first_tree = page.trees.len();
        page.trees.extend(groups.iter().map(|group| match &group[..] {
            [] => vec![Node { name: "No rule applies to this file.".to_owned(), ..Node::default() }],
            _ => group.iter().map(|&result| results[result].clone()).collect(),
        }));
        let paths = self.files().into_iter().zip(group_of_file);
        page.files.extend(paths.map(|(path, group)| PageFile { path, tree: first_tree + group }));

        let rules: Vec<Rule> = self.book.rules().collect();
        let row = |rule: &Rule| {
            let files = Value::Int(reach.get(&rule.id).copied().unwrap_or(0));
            [rule.place().into(), rule.header().into(), rule.filter_text().into(), files]
        };
        let text = |name| Column::new(name, Type::Text);
        let columns = [text("rule"), text("section"), text("filter"), Column::new("files", Type::Int)];
        let frame =
            Rows::new(columns, rules.iter().map(row).collect()).frame(&Request { columns: None, defaults: true })?;
        page.add_table("rules", &frame, |row, column, _| (column == "rule").then(|| link(&positions, &rules[row], 0)));
        page.add_findings(self.check(choice), |path| positions.get(path).copied());
        Ok(page)
    }
}

fn link(positions: &Positions<'_>, rule: &Rule, row: usize) -> Link {
    Link(positions[&*rule.home.shown], rule.line + row)
}

fn rule_nodes(file: &RulesFile) -> Vec<Node> {
    let of_rule = |rule: Rule| {
        let of_entry = |entry: &Entry| Node {
            name: entry.key.text.clone(),
            line: rule.line + entry.row,
            value: Some(entry.value.text.clone()),
            remark: (!entry.is_in_force).then(|| "a later copy of this key wins".to_owned()),
            ..Node::default()
        };
        let (name, children) = (rule.header(), rule.text.entries.iter().map(of_entry).collect());
        Node { name: name[1..name.len() - 1].to_owned(), line: rule.line, children, ..Node::default() }
    };
    file.rules().map(of_rule).collect()
}

/// Some rule must apply.
fn result_node(section: &str, survey: &Survey, outcome: &Outcome, positions: &Positions<'_>) -> Node {
    let winner = &survey.ladder.rules[outcome.chain[outcome.chain.len() - 1] as usize];
    let of_setting = |&setting| {
        let property = survey.ladder.property(setting);
        Node {
            name: property.key.to_owned(),
            value: Some(property.text().to_owned()),
            link: Some(link(positions, property.rule, property.entry.row)),
            remark: Some(property.place()),
            ..Node::default()
        }
    };
    let state = if outcome.settings.is_empty() { "matched, empty; " } else { "" };
    Node {
        name: section.to_owned(),
        link: Some(link(positions, winner, 0)),
        remark: Some(format!("{state}the rule at {} wins", winner.place())),
        children: outcome.settings.iter().map(of_setting).collect(),
        ..Node::default()
    }
}
