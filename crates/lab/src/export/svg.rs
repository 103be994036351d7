//! A picture in which text stays text.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use crate::printable;

/// An SVG picture with no background. Its colours can be read on light and on dark pages.
///
/// ```
/// use lab::Svg;
///
/// let mut svg = Svg::new(100.0, 100.0);
/// svg.markup(format_args!(r#"<circle cx="50" cy="50" r="40" fill="{}"/>"#, Svg::COOL));
/// svg.text(50.0, 50.0, 16.0, "white", "a < b");
/// assert!(svg.to_string().contains(">a &lt; b</text>"));
/// ```
#[derive(Clone, Debug)]
pub struct Svg {
    width: f64,
    height: f64,
    body: String,
    /// The lines under the picture.
    remarks: Vec<String>,
}

const FONT: &str = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const REMARK_SIZE: f64 = 13.0;
const REMARK_HEIGHT: f64 = 22.0;

impl Svg {
    /// Grey, for lines and words.
    pub const INK: &str = "#78828e";
    /// Blue, for starts and for what was explored.
    pub const COOL: &str = "#2f74d8";
    /// Orange, for goals and for the answer.
    pub const WARM: &str = "#dd5a1c";

    /// An empty picture of this size in pixels.
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, body: String::new(), remarks: Vec::new() }
    }

    /// Adds SVG elements as they are. Give a user's words to [`text`](Self::text) instead.
    pub fn markup(&mut self, elements: impl Display) {
        self.body += &format!("{elements}\n");
    }

    /// Adds one line of monospaced text, `size` pixels high and centred on `x` and `y`.
    pub fn text(&mut self, x: f64, y: f64, size: f64, colour: &str, text: impl Display) {
        // Renderers differ on `dominant-baseline`, so the baseline is placed here.
        let (y, text) = (y + 0.35 * size, escape(&text.to_string()));
        self.markup(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{}">{text}</text>"#,
            escape(colour),
        ));
    }

    /// Says that something was left out. It is written under the picture, and `--svg` repeats it on
    /// stderr.
    pub fn remark(&mut self, remark: impl Display) {
        self.remarks.push(remark.to_string());
    }

    pub(super) fn remarks(&self) -> &[String] {
        &self.remarks
    }

    pub(super) fn with_caption(mut self, caption: String) -> Self {
        self.remarks.insert(0, shorten(&caption, 120));
        self
    }
}

pub(super) fn text_width(text: &str, size: f64) -> f64 {
    0.61 * size * printable(text).width() as f64
}

pub(super) fn shorten(text: &str, letters: usize) -> String {
    text.char_indices().nth(letters).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    entities.iter().fold(printable(text).into(), |text, (c, entity)| text.replace(*c, entity))
}

/// The whole file.
impl Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.remarks.iter().map(|remark| text_width(remark, REMARK_SIZE) + 24.0);
        let width = widths.fold(self.width, f64::max).ceil();
        let mut footer = Self::new(width, self.height);
        for remark in &self.remarks {
            footer.text(
                width / 2.0,
                footer.height + REMARK_HEIGHT / 2.0,
                REMARK_SIZE,
                Self::INK,
                remark,
            );
            footer.height += REMARK_HEIGHT;
        }
        let (height, margin) = (footer.height.ceil(), (width - self.width) / 2.0);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(f, r#"viewBox="0 0 {width} {height}" font-family="{FONT}" "#)?;
        writeln!(f, r#"text-anchor="middle" xml:space="preserve">"#)?;
        writeln!(f, r#"<g transform="translate({margin:.0})">"#)?;
        writeln!(f, "{}</g>\n{}</svg>", self.body, footer.body)
    }
}
