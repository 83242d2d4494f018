//! Rules: the kinds of mistake that diagnostics report.

/// A kind of mistake, with a stable name.
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    name: &'static str,
    doc_lines: &'static str,
}

impl Rule {
    #[doc(hidden)]
    pub const fn new(name: &'static str, doc_lines: &'static str) -> Self {
        Self { name, doc_lines }
    }

    /// The stable name, such as `operand-type`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What the rule demands and how to meet it, in Markdown. The first line is a summary.
    pub fn explanation(&self) -> String {
        let lines = self.doc_lines.lines().map(|line| line.strip_prefix(' ').unwrap_or(line));
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// Declares rules, and a list `ALL` of them. A rule's doc comment is its explanation.
///
/// ```
/// spirula_base::rules! {
///     /// An id is used but never defined.
///     UNDEFINED_ID = "undefined-id";
/// }
/// assert_eq!(ALL[0].explanation(), "An id is used but never defined.");
/// ```
#[macro_export]
macro_rules! rules {
    ($($(#[doc = $doc:literal])+ $constant:ident = $name:literal;)*) => {
        $(
            $(#[doc = $doc])+
            pub const $constant: &$crate::Rule = &$crate::Rule::new($name, concat!($($doc, "\n"),+));
        )*
        /// Every rule that is declared here.
        pub const ALL: &[&$crate::Rule] = &[$($constant),*];
    };
}
