//! Georges' expressions, and a small tree of sheets that is read, edited and read again.

use gamedefs::diagnostic::RuleChoice;
use gamedefs::georges::{self, Given, Sheets};
use gamedefs::table::{Records, Request};

const FILES: [&str; 6] = ["child.t", "parent.t", "t.dfn", "p.dfn", "n.typ", "s.typ"];

pub fn expression(bytes: &[u8]) {
    _ = georges::evaluate_expression(&String::from_utf8_lossy(bytes));
}

/// The files, then a path and the text to put there.
pub fn sheets(bytes: &[u8]) {
    let mut parts = crate::parts(bytes);
    let mut files: Vec<_> =
        FILES.iter().zip(&mut parts).map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect();
    let mut sheets = Sheets::of_files(files.clone()).unwrap();
    let rules: Vec<_> = georges::rules().into_iter().flat_map(|(_, rules)| rules).collect();
    _ = sheets.state().page(&RuleChoice::new(&rules, Some(&["all".to_owned()]), &[]).unwrap());
    let Ok(form) = sheets.state().form(FILES[0]) else { return };
    assert_eq!(form.to_bytes(), files[0].1);
    let forms = sheets.forms_of("t");
    _ = forms.frame(forms.roster(), &Request { columns: Some(vec!["*".to_owned()]), defaults: true });
    drop(forms);

    let [path, text] = [(); 2].map(|()| String::from_utf8_lossy(parts.next().unwrap()).into_owned());
    let edit = match bytes.len() % 3 {
        0 => sheets.assign(form.id, &path, &Given::Raw(text)),
        1 => sheets.insert(form.id, &path, None, &[Given::Value(text.into())]),
        _ => sheets.remove(form.id, &path),
    };
    if edit.is_ok() {
        _ = sheets.changes();
        let edited = sheets.form_at(form.id).unwrap();
        files[0].1 = edited.to_bytes();
        let reread = Sheets::of_files(files).unwrap().state().form(FILES[0]).unwrap();
        assert_eq!(reread.raw(&path).ok(), edited.raw(&path).ok());
    }
}
