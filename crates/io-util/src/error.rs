//! What can go wrong, and where.
//!
//! A message quotes the input, and the input can hold anything. So every message is escaped and
//! every quote is cut short: an error must stay one readable line, and must not send commands to a
//! terminal.

use std::{fmt, io};

/// The result of reading or writing.
///
/// ```
/// fn double(input: &mut io_util::Scanner) -> io_util::Result<i64> {
///     Ok(2 * input.read::<i64>()?)
/// }
/// assert_eq!(double(&mut "21".into()).unwrap(), 42);
/// ```
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A place in the input.
///
/// ```
/// let mut input = io_util::Scanner::from("1\n  2");
/// let _: (u8, u8) = input.read()?;
/// assert_eq!(input.position(), io_util::Position { line: 2, column: 3 });
/// # Ok::<(), io_util::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// Counted from 1.
    pub line: u64,
    /// Counted from 1, in characters.
    pub column: u64,
}

impl Position {
    /// The place `columns` further along the same line.
    ///
    /// ```
    /// let start = io_util::Position { line: 4, column: 1 };
    /// assert_eq!(start.right(2).column, 3);
    /// ```
    pub fn right(mut self, columns: usize) -> Self {
        self.column += columns as u64;
        self
    }
}

/// Bad input at a [`Position`], or a failure to read or write. It displays as one line.
///
/// `?` also makes one of a failed `str::parse`, which [`run`](crate::run()) reports at the last
/// token.
///
/// ```
/// let error = io_util::Scanner::from("256").read::<u8>().unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "line 1, column 1: expected an integer from 0 to 255, found '256'"
/// );
/// ```
#[derive(Debug)]
// The box keeps a `Result` small enough for registers, which matters on every fast path.
pub struct Error(pub(crate) Box<Cause>);

/// The kinds of error, which `run` tells apart to choose an exit code.
#[derive(Debug)]
pub enum Cause {
    /// Bad input at a known place, and what is wrong with it.
    Input(Position, String),
    /// Text that the solver failed to parse by itself, so its place is not known here.
    Text(String),
    /// A failure to read or to write.
    Io(io::Error),
}

impl Error {
    /// A solver's own complaint about the input at `position`.
    ///
    /// ```
    /// use io_util::{Error, Position};
    /// let error = Error::at(Position { line: 2, column: 5 }, "this edge is a loop");
    /// assert_eq!(error.to_string(), "line 2, column 5: this edge is a loop");
    /// ```
    #[cold]
    pub fn at(position: Position, message: impl fmt::Display) -> Self {
        #[cfg(xtask_quick)]
        crate::failed_read::remember();
        let message = escape(message.to_string().as_bytes());
        Self(Box::new(Cause::Input(position, message)))
    }

    /// Where the input is bad, or `None` for an I/O error or a failed `parse`.
    ///
    /// ```
    /// let error = io_util::Scanner::from("\n x").read::<u8>().unwrap_err();
    /// assert_eq!(error.position().map(|at| (at.line, at.column)), Some((2, 2)));
    /// ```
    pub fn position(&self) -> Option<Position> {
        match *self.0 {
            Cause::Input(position, _) => Some(position),
            _ => None,
        }
    }

    /// The error "expected `what`, found `found`". No token is empty, so an empty `found` stands
    /// for the end of the input.
    #[cold]
    pub(crate) fn expected(at: Position, what: &str, found: &[u8]) -> Self {
        let text = escape(found);
        let found = match text.char_indices().nth(MAX_QUOTE) {
            _ if text.is_empty() => "end of input".into(),
            Some((cut, _)) => format!("'{}...'", &text[..cut]),
            None => format!("'{text}'"),
        };
        #[cfg(xtask_quick)]
        crate::failed_read::remember();
        Self(Box::new(Cause::Input(at, format!("expected {what}, found {found}"))))
    }
}

/// How many characters of a bad token an error shows.
const MAX_QUOTE: usize = 40;

/// Spells out whatever a terminal would obey or hide: a line break as `\n`, and a byte that is not
/// UTF-8 as `\xff`.
pub fn escape(mut bytes: &[u8]) -> String {
    let mut text = String::new();
    // Each round takes a run of valid UTF-8, and then the one invalid byte that ends the run.
    loop {
        let valid = std::str::from_utf8(bytes).map_or_else(|error| error.valid_up_to(), str::len);
        for c in String::from_utf8_lossy(&bytes[..valid]).chars() {
            match c {
                // These are harmless, and leaving them alone makes it safe to escape a text twice.
                '\'' | '"' | '\\' => text.push(c),
                _ => text.extend(c.escape_debug()),
            }
        }
        let Some(invalid) = bytes.get(valid) else { return text };
        text += &invalid.escape_ascii().to_string();
        bytes = &bytes[valid + 1..];
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &*self.0 {
            Cause::Input(at, why) => write!(f, "line {}, column {}: {why}", at.line, at.column),
            Cause::Text(why) => why.fmt(f),
            Cause::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self(Box::new(Cause::Io(error)))
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match *error.0 {
            Cause::Io(error) => error,
            _ => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}
