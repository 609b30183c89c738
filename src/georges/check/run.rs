//! Gathers the flaws of all files, and turns them into problems and findings.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{names, values};
use crate::diagnostic::{Diagnostic, Finding, Flaw, RuleChoice};
use crate::error::Result;
use crate::files::Encoding;
use crate::georges::fault::{Fault, SAME_FILE_NAME};
use crate::georges::form::Form;
use crate::georges::library::{FileId, Role};
use crate::georges::state::State;
use crate::threads;
use crate::wording::count;

impl State {
    /// Reads every file. Returns the forms that can be loaded, and the faults of all else.
    fn survey(&self) -> (Vec<Arc<Form>>, Vec<Arc<Fault>>) {
        let library = &self.library;
        let schemas: Vec<_> = library.with_role(Role::Definition).chain(library.with_role(Role::Type)).collect();
        library.read(schemas.iter().copied(), |_| {});
        let mut faults: Vec<_> =
            threads::map(schemas, 16, |id| library.schema_fault(id)).into_iter().flatten().collect();
        let ids: Vec<FileId> = threads::map(self.candidates().collect::<Vec<_>>(), 64, |id| {
            (self.is_listed(id) && self.is_form(id)).then_some(id)
        })
        .into_iter()
        .flatten()
        .collect();
        library.read(ids.iter().copied(), |id| _ = library.form(id));
        let mut forms = Vec::new();
        for loaded in threads::map(ids, 64, |id| self.merged(id)) {
            match loaded {
                Ok(form) => forms.push(form),
                Err(fault) => faults.push(fault),
            }
        }
        forms.sort_by_cached_key(|form| (form.generation, form.key()));
        (forms, faults)
    }

    fn flaws_of(&self, faults: Vec<Arc<Fault>>) -> Vec<(FileId, Flaw)> {
        let mut seen = HashSet::default();
        let distinct = faults.into_iter().filter(|fault| seen.insert((fault.file, fault.flaw.span.start)));
        distinct.map(|fault| (fault.file, self.explained(&fault))).collect()
    }

    /// Sorted by file and line.
    fn findings(&self, flaws: Vec<(FileId, Flaw)>) -> Vec<Finding> {
        let mut by_file = BTreeMap::<FileId, Vec<Flaw>>::new();
        flaws.into_iter().for_each(|(file, flaw)| by_file.entry(file).or_default().push(flaw));
        let mut located = threads::map(by_file, 16, |(file, mut flaws)| {
            let (key, shown) = (self.name(file).to_ascii_lowercase(), self.place(file).to_string());
            flaws.iter_mut().for_each(|flaw| flaw.subject = Some(format!("{key}\n{}", flaw.message)));
            let text = self.source_if_any(file).map_or("", |source| &source.text);
            let findings = Finding::locate(flaws, text.as_bytes(), Encoding::UTF_8, &key, &shown);
            (shown, findings)
        });
        located.sort_by(|a, b| a.0.cmp(&b.0));
        located.into_iter().flat_map(|(_, findings)| findings).collect()
    }

    pub(in crate::georges) fn diagnostics(&self, faults: Vec<Arc<Fault>>) -> Vec<Diagnostic> {
        self.findings(self.flaws_of(faults)).into_iter().map(|finding| finding.diagnostic).collect()
    }

    /// What is wrong with the folders themselves.
    pub fn folder_problems(&self) -> Vec<Diagnostic> {
        let library = &self.library;
        let shadowed = library.shadowed.iter().filter_map(|place| {
            let winner = library.find(place.entry.file_name()).filter(|&id| library.is_known(id))?;
            let message = format!("it is not read, because {} has the same name", library.place(winner));
            Some(Diagnostic::new(SAME_FILE_NAME.code, SAME_FILE_NAME.severity, Some(place.to_string()), message))
        });
        let mut problems: Vec<_> = library.problems.iter().cloned().chain(shadowed).collect();
        problems.sort_by(|a, b| a.file.cmp(&b.file));
        problems
    }

    /// Those of the folders, and of the extensions that have been read.
    pub fn problems_so_far(&self) -> Vec<Diagnostic> {
        [self.folder_problems(), self.diagnostics(self.faults_so_far())].concat()
    }

    /// One for each file that cannot be loaded, and for each form with values that fail.
    pub fn problems(&self) -> Vec<Diagnostic> {
        let (forms, faults) = self.survey();
        let summaries = threads::map(&forms, 8, |form| match values::failing(form) {
            Ok((failing, total)) => failing.first().map(|first| (form.id, first.summary(form, total))),
            Err(limit) => Some((form.id, *limit)),
        });
        let flaws = self.flaws_of(faults).into_iter().chain(summaries.into_iter().flatten()).collect();
        self.folder_problems()
            .into_iter()
            .chain(self.findings(flaws).into_iter().map(|found| found.diagnostic))
            .collect()
    }

    /// If the load named single files or a part of a tree, only those are checked.
    pub fn check(&self, choice: &RuleChoice) -> Result<Vec<Finding>> {
        let (library, (mut forms, mut faults)) = (&self.library, self.survey());
        faults.iter().find(|fault| fault.is_stale()).map_or(Ok(()), |fault| Err(self.error(fault)))?;
        let is_meant = |id: FileId| library.focus.is_empty() || library.focus.contains(&id) || id >= library.len();
        forms.retain(|form| is_meant(form.id));
        faults.retain(|fault| is_meant(fault.file));
        let mut flaws = self.flaws_of(faults);
        for id in library.with_role(Role::Definition).filter(|&id| is_meant(id)) {
            flaws.extend(names::of_definition(library, id).into_iter().map(|flaw| (id, flaw)));
        }
        let of_form = |form: &Arc<Form>| {
            let own = names::of_form(library, &form.file).into_iter().chain(values::misfits(form));
            let mut flaws: Vec<_> = own.map(|flaw| (form.id, flaw)).collect();
            if choice.has(values::OUT_OF_BOUNDS.code) {
                flaws.extend(values::breaches(form));
            }
            match choice.has(values::FAILING_FORMULA.code).then(|| values::failing(form)) {
                Some(Ok((failing, _))) => flaws.extend(failing.iter().map(|one| (one.file, one.flaw(form)))),
                Some(Err(limit)) => flaws.push((form.id, *limit)),
                None => {}
            }
            flaws
        };
        // A text that fails for many forms is reported once.
        let mut seen = HashSet::default();
        let found = threads::map(&forms, 8, of_form).into_iter().flatten();
        flaws.extend(found.filter(|(file, flaw)| seen.insert((*file, flaw.span.start, flaw.rule.code))));
        flaws.retain(|(_, flaw)| choice.has(flaw.rule.code));

        let whole =
            self.folder_problems().into_iter().filter(|problem| choice.has(&problem.code) && library.focus.is_empty());
        let whole = whole.map(|problem| {
            let name = crate::georges::library::key_of(problem.file.as_deref().unwrap_or_default());
            Finding::whole(problem, &name)
        });
        Ok(whole.chain(self.findings(flaws)).collect())
    }
}

/// Keeps the first of each finding that recurs word for word, and counts the others in its help.
///
/// An element that left a definition, or a label that left a type, is one fault however many forms still write it.
pub fn fold_repeats(mut findings: Vec<Finding>) -> Vec<Finding> {
    const FEWEST_FOLDED: usize = 4;
    let mut counts = HashMap::<String, (usize, usize)>::default();
    // Each file that is refused keeps its own line.
    let may_fold =
        |found: &&Finding| crate::georges::fault::RULES.iter().all(|rule| rule.code != found.diagnostic.code);
    for Finding { diagnostic, .. } in findings.iter().filter(may_fold) {
        counts.entry(diagnostic.message.clone()).or_default().0 += 1;
    }
    findings.retain_mut(|Finding { diagnostic, .. }| {
        let Some((total, seen)) = counts.get_mut(&diagnostic.message).filter(|(total, _)| *total >= FEWEST_FOLDED)
        else {
            return true;
        };
        *seen += 1;
        if *seen == 1 {
            let others =
                format!("the same in {}; select {} to list them", count(*total - 1, "other place"), diagnostic.code);
            diagnostic.help = Some(diagnostic.help.take().map_or(others.clone(), |help| format!("{help} ({others})")));
        }
        *seen == 1
    });
    findings
}
