//! Why an input was refused.

use std::fmt::{self, Display};

/// Input that is refused. It shows as `line N: ` where there is a line, then the cause.
///
/// ```
/// let error = input::Error::expected("a weight", Some("two")).at(2);
/// assert_eq!(error.to_string(), r#"line 2: expected a weight, found "two""#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    line: Option<usize>,
    cause: String,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or describes something that is not modelled.
    Invalid,
    /// The input is past a stated limit, which the message gives.
    Limit,
    /// It is unclear which column holds what. Choosing the columns settles it.
    Columns,
    /// The input lacks a value that its reader can be given instead.
    Missing,
}

impl Error {
    /// A fault of this kind.
    #[cold]
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self { kind, line: None, cause: cause.into() }
    }

    /// Input that is malformed.
    #[cold]
    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    /// Columns that must be chosen.
    #[cold]
    pub fn columns(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Columns, cause)
    }

    /// Something else stands where `what` should.
    #[cold]
    pub fn expected(what: &str, found: Option<&str>) -> Self {
        Self::invalid(format!("expected {what}, found {}", found.map_or("nothing".into(), quote)))
    }

    /// `what` is past its limit.
    #[cold]
    pub fn limit(what: &str, found: impl Display, limit: impl Display) -> Self {
        Self::new(ErrorKind::Limit, format!("{what} is {found}, past the limit of {limit}"))
    }

    /// This fault, on a line counted from 1.
    #[must_use]
    pub fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the text that is at fault, from 1, if the fault lies in one line.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// The user's text in quotes, made short and safe to print.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 24;
    match text.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
