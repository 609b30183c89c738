//! Findings as text, for people and for tools.

use std::str::FromStr;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Finding, Severity};
use crate::error::{Error, Result, refuse};
use crate::wording::{count, one_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// With the line of source.
    Full,
    Concise,
    Json,
    /// Commands that GitHub Actions turns into annotations.
    Github,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "full" => Self::Full,
            "concise" => Self::Concise,
            "json" => Self::Json,
            "github" => Self::Github,
            _ => refuse!("unknown format '{name}'; it is 'full', 'concise', 'json' or 'github'"),
        })
    }
}

pub fn render(findings: &[Finding], format: Format, has_colour: bool) -> String {
    let each = |render: &(dyn Fn(&Finding) -> String + Sync)| {
        crate::threads::map(findings, 64, |finding| render(finding) + "\n").concat()
    };
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    match format {
        Format::Full => each(&|finding| full(finding, &renderer) + "\n") + &summary(findings) + "\n",
        Format::Concise => each(&|finding| concise(&finding.diagnostic)) + &summary(findings) + "\n",
        Format::Github => each(&|finding| github(&finding.diagnostic)),
        Format::Json => {
            let diagnostics: Vec<_> = findings.iter().map(|finding| &finding.diagnostic).collect();
            serde_json::to_string_pretty(&diagnostics).expect("diagnostics are plain data") + "\n"
        }
    }
}

fn summary(findings: &[Finding]) -> String {
    let number = |severity| findings.iter().filter(|finding| finding.diagnostic.severity == severity).count();
    let counts =
        [Severity::Error, Severity::Warning, Severity::Note].into_iter().filter(|&severity| number(severity) > 0);
    let counts: Vec<String> = counts.map(|severity| count(number(severity), severity.name())).collect();
    match findings.iter().filter(|finding| finding.is_fixable).count() {
        _ if counts.is_empty() => "Nothing found.".to_owned(),
        0 => format!("Found {}.", counts.join(", ")),
        fixable => format!("Found {}; {fixable} can be fixed.", counts.join(", ")),
    }
}

fn full(Finding { diagnostic, snippet, .. }: &Finding, renderer: &Renderer) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let path = one_line(diagnostic.file.as_deref().unwrap_or_default());
    let mut group = Group::with_title(level.primary_title(one_line(&diagnostic.message)).id(&*diagnostic.code));
    group = match snippet {
        Some((line, marked)) => group.element(
            Snippet::source(line)
                .line_start(diagnostic.line)
                .path(path)
                .annotation(AnnotationKind::Primary.span(marked.clone())),
        ),
        None => group.element(Origin::path(path)),
    };
    renderer.render(&[group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(one_line(help))))])
}

fn concise(Diagnostic { code, severity, file, line, column, message, .. }: &Diagnostic) -> String {
    one_line(&format!(
        "{}:{line}:{column}: {} [{code}] {message}",
        file.as_deref().unwrap_or_default(),
        severity.name()
    ))
}

fn github(Diagnostic { code, severity, file, line, column, message, help }: &Diagnostic) -> String {
    // These escapes keep a file's text from ending the command or starting another.
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file =
        data(file.as_deref().unwrap_or_default().trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
    let level = if *severity == Severity::Note { "notice" } else { severity.name() };
    let text = help.as_ref().map_or_else(|| message.clone(), |help| format!("{message}\n{help}"));
    format!("::{level} title={code},file={file},line={line},col={column}::{}", data(&text))
}
