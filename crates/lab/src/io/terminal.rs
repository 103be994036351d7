//! Notes and progress on stderr, and text that is safe to show.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::Error;

/// `text` with its control characters escaped, so that it can neither steer a terminal, nor turn
/// the text around it backward, nor break an XML file.
///
/// ```
/// assert_eq!(lab::printable("bär\u{1b}[2J\n"), r"bär\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if is_unprintable(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped.into()
}

pub(super) fn is_unprintable(c: char) -> bool {
    let is_direction_mark = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
    c.is_control()
        || is_direction_mark
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// As [`printable`], for text whose line breaks are meant.
pub(crate) fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// Writes a line to stderr, in place of any progress, with control characters escaped. Unlike
/// `eprintln!`, it does not panic if it cannot.
///
/// ```
/// lab::note(format_args!("skipped {} lines", 2));
/// ```
pub fn note(message: impl Display) {
    clear_progress();
    let _ = writeln!(io::stderr(), "{}", printable_lines(&message.to_string()));
}

/// Writes `text` to stdout as it is.
///
/// ```
/// lab::print("ready\n")?;
/// # Ok::<(), lab::Error>(())
/// ```
///
/// # Errors
///
/// Where `print!` would panic: a closed pipe or a full disk.
pub fn print(text: impl Display) -> Result<(), Error> {
    clear_progress();
    let mut out = io::stdout().lock();
    write!(out, "{text}").and_then(|()| out.flush()).map_err(Error::of_stdout)
}

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

struct Meter {
    bar: Option<ProgressBar>,
    drawn: Option<Instant>,
}

fn meter() -> MutexGuard<'static, Meter> {
    static METER: Mutex<Meter> = Mutex::new(Meter { bar: None, drawn: None });
    METER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows one line of progress, if stderr is a terminal. Call it as often as you like: it draws ten
/// times a second, and never for work that ends sooner.
///
/// ```
/// for done in 0..1000 {
///     lab::progress(format_args!("{done} of 1000 entries"));
/// }
/// ```
pub fn progress(message: impl Display) {
    draw("{spinner} {wide_msg}", &message, 0, 0);
}

/// As [`progress`], with a bar.
pub(crate) fn progress_bar(message: &str, done: u64, total: u64) {
    draw("{msg} {wide_bar} {percent:>3}% {elapsed}", &message, done, total);
}

fn draw(template: &str, message: &dyn Display, done: u64, total: u64) {
    let mut meter = meter();
    if meter.drawn.get_or_insert_with(Instant::now).elapsed() < REDRAW_INTERVAL {
        return;
    }
    meter.drawn = Some(Instant::now());
    let bar = meter.bar.get_or_insert_with(ProgressBar::new_spinner);
    bar.set_style(ProgressStyle::with_template(template).expect("the template is well formed"));
    bar.set_message(printable(&message.to_string()).into_owned());
    bar.update(|state| {
        state.set_len(total);
        state.set_pos(done);
    });
}

pub(crate) fn clear_progress() {
    if let Some(bar) = meter().bar.take() {
        bar.finish_and_clear();
    }
}
