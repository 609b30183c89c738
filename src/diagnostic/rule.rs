//! The rules of a checker, and the choice among them.

use serde::Serialize;

use super::Severity;
use crate::error::{Error, Result};
use crate::wording::{quote, suggest};

/// One kind of fault. Its text serves `--explain` and the rules page.
#[derive(Debug, Serialize)]
pub struct Rule {
    /// Names the fault, not the cure.
    pub code: &'static str,
    pub severity: Severity,
    /// False for a rule that is too often wrong, or a matter of taste, and so runs only when selected.
    pub default: bool,
    /// Whether some of its findings come with a repair.
    pub fixable: bool,
    pub finds: &'static str,
    /// What the game does with such data.
    pub effect: &'static str,
}

impl Rule {
    pub const fn new(code: &'static str, severity: Severity, finds: &'static str, effect: &'static str) -> Self {
        Self { code, severity, default: true, fixable: false, finds, effect }
    }

    pub const fn fixable(self) -> Self {
        Self { fixable: true, ..self }
    }

    pub const fn opt_in(self) -> Self {
        Self { default: false, ..self }
    }
}

/// Declares rules as statics, and lists them in `RULES`.
macro_rules! rules {
    ($($name:ident = $code:literal, $severity:ident $(, $option:ident)*: $finds:literal $effect:literal;)*) => {
        $(pub(super) static $name: $crate::diagnostic::Rule =
            $crate::diagnostic::Rule::new($code, $crate::diagnostic::Severity::$severity, $finds, $effect)
                $(.$option())*;)*
        pub(super) static RULES: &[&$crate::diagnostic::Rule] = &[$(&$name),*];
    };
}
pub(crate) use rules;

/// The rules that one run reports.
#[derive(Clone, Debug)]
pub struct RuleChoice(foldhash::HashSet<&'static str>);

impl RuleChoice {
    /// Besides codes and patterns of them, `all` and `default` stand for those rules. No `select` means `default`.
    pub fn new(rules: &[&'static Rule], select: Option<&[String]>, ignore: &[String]) -> Result<Self> {
        let expand = |names: &[String]| -> Result<Vec<&'static str>> {
            let mut codes = Vec::new();
            for name in names.iter().flat_map(|names| names.split(',')).map(|name| name.trim().to_ascii_lowercase()) {
                let pattern = wildmatch::WildMatch::new(&name);
                let is_meant =
                    |rule: &&&Rule| name == "all" || (name == "default" && rule.default) || pattern.matches(rule.code);
                let before = codes.len();
                codes.extend(rules.iter().filter(is_meant).map(|rule| rule.code));
                if codes.len() == before {
                    return Err(Error::Missing(format!(
                        "no rule is called {}{}",
                        quote(&name),
                        suggest(&name, rules.iter().map(|rule| rule.code))
                    )));
                }
            }
            Ok(codes)
        };
        let ignored = expand(ignore)?;
        Ok(Self(
            expand(select.unwrap_or(&["default".to_owned()]))?
                .into_iter()
                .filter(|code| !ignored.contains(code))
                .collect(),
        ))
    }

    pub fn has(&self, code: &str) -> bool {
        self.0.contains(code)
    }
}
