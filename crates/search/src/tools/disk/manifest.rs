//! The text that says whose a folder is, and which of its files hold which layer.

use std::fmt::Write;

use twox_hash::XxHash64;

const TITLE: &str = "statewalk search folder ";
const VERSION: &str = "1";

/// One file of states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Part {
    /// The end of its name, and the seed of its checksums.
    pub(super) id: u64,
    pub(super) bytes: u64,
    pub(super) keys: u64,
}

/// Keys in rising order, none twice, through the files in turn.
pub(super) type Set = Vec<Part>;

pub(super) fn keys_in(set: &[Part]) -> u64 {
    set.iter().map(|part| part.keys).sum()
}

pub(super) struct Layer {
    /// Its real states, which under symmetry are more than its keys.
    pub(super) count: u64,
    /// Empty once the search needs it no more.
    pub(super) set: Set,
}

#[derive(Default)]
pub(super) struct Manifest {
    /// What the search is, as a word and its value. Another search with the same may go on from it.
    pub(super) terms: Vec<(String, String)>,
    /// The digest of the program that wrote it, unless the caller vouched for that.
    pub(super) program: Option<u64>,
    pub(super) layers: Vec<Layer>,
    /// The states that a move from the last layer can meet again.
    pub(super) known: Vec<Set>,
    pub(super) has_ended: bool,
}

impl Manifest {
    pub(super) fn parts(&self) -> impl Iterator<Item = &Part> {
        self.layers.iter().map(|layer| &layer.set).chain(&self.known).flatten()
    }

    pub(super) fn write(&self) -> String {
        let files = |set: &Set| -> String {
            set.iter()
                .map(|part| format!(" {:016x}:{}:{}", part.id, part.bytes, part.keys))
                .collect()
        };
        let mut lines = vec![format!("{TITLE}{VERSION}")];
        lines.extend(self.terms.iter().map(|(word, value)| format!("{word} {value}")));
        lines.extend(self.program.map(|program| format!("program {program:016x}")));
        lines.extend(self.layers.iter().map(|at| format!("layer {}{}", at.count, files(&at.set))));
        lines.extend(self.known.iter().map(|set| format!("known{}", files(set))));
        lines.extend(self.has_ended.then(|| "ended".into()));
        let mut text = lines.join("\n") + "\n";
        let checksum = XxHash64::oneshot(0, text.as_bytes());
        let _ = writeln!(text, "checksum {checksum:016x}");
        text
    }

    /// The manifest in `text`, or what is wrong with it.
    pub(super) fn read(text: &str) -> Result<Self, &'static str> {
        let title = text.lines().next().and_then(|line| line.strip_prefix(TITLE));
        match title.ok_or("it is damaged, or is no manifest of a search")? {
            VERSION => Self::parse(text).ok_or("it is damaged"),
            _ => Err("it is damaged, or in the format of a later statewalk"),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let hex = |digits: &str| u64::from_str_radix(digits, 16).ok();
        let (body, checksum) = text.rsplit_once("checksum ")?;
        if hex(checksum.trim_end())? != XxHash64::oneshot(0, body.as_bytes()) {
            return None;
        }
        let part = |file: &str| {
            let [id, bytes, keys] = file.split(':').collect::<Vec<_>>().try_into().ok()?;
            Some(Part { id: hex(id)?, bytes: bytes.parse().ok()?, keys: keys.parse().ok()? })
        };
        let mut manifest = Self::default();
        for line in body.lines().skip(1) {
            let (word, value) = line.split_once(' ').unwrap_or((line, ""));
            let mut values = value.split_whitespace();
            match word {
                "program" => manifest.program = Some(hex(value)?),
                "layer" => manifest.layers.push(Layer {
                    count: values.next()?.parse().ok()?,
                    set: values.map(part).collect::<Option<_>>()?,
                }),
                "known" => manifest.known.push(values.map(part).collect::<Option<_>>()?),
                "ended" => manifest.has_ended = true,
                _ => manifest.terms.push((word.into(), value.into())),
            }
        }
        Some(manifest)
    }

    /// Why a search that would begin as `fresh` cannot go on from this.
    pub(super) fn refusal(&self, fresh: &Self) -> Option<String> {
        let other = self.terms.iter().zip(&fresh.terms).find(|(theirs, ours)| theirs != ours);
        let cause = match other {
            Some(((word, theirs), (_, ours))) => format!(
                "it holds another search, which differs in its {word}: {} there, {ours} here",
                theirs.replace(char::is_control, "\u{fffd}")
            ),
            None if self.terms != fresh.terms => "it holds another search".into(),
            None if fresh.program.is_some() && fresh.program != self.program => {
                "another program wrote it, or another build of this one. If the model is the same, \
                 say so with `trust_rebuilt_program`"
                    .into()
            }
            None => return None,
        };
        Some(format!("{cause}. To begin anew, give another folder"))
    }
}
