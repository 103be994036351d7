//! The names of a puzzle's engines and heuristics, and how a spelling chooses among them. Nothing
//! here depends on the puzzle's types.

use super::tuning::Tuning;
use crate::error::Error;

/// The number after the colon in an engine's name, with its default.
#[derive(Clone, Copy, Debug)]
pub(super) enum Parameter {
    None,
    Weight(f64),
    Count(usize),
    Factor(usize),
    Number(f64),
}

impl Parameter {
    fn default(self) -> Option<f64> {
        match self {
            Self::None => None,
            Self::Weight(number) | Self::Number(number) => Some(number),
            Self::Count(count) | Self::Factor(count) => Some(count as f64),
        }
    }

    fn read(self, text: Option<&str>) -> Result<f64, &'static str> {
        let Some(text) = text else { return Ok(self.default().unwrap_or(0.0)) };
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        let whole = |least| text.parse::<u32>().ok().filter(|&n| n >= least).map(f64::from);
        match self {
            Self::None => Err("takes no parameter"),
            Self::Weight(_) => number.filter(|&n| n >= 1.0).ok_or("takes a weight of at least 1"),
            Self::Number(_) => number.ok_or("takes a number"),
            Self::Count(_) => whole(1).ok_or("takes a whole number from 1 to 4294967295"),
            Self::Factor(_) => whole(2).ok_or("takes a whole number from 2 to 4294967295"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Needs {
    Nothing,
    Heuristic,
    BothHeuristics,
}

/// A set of the rules by which a model lets engines skip states.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub(crate) dominance: bool,
    pub(crate) symmetry: bool,
}

impl Rules {
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            dominance: self.dominance && other.dominance,
            symmetry: self.symmetry && other.symmetry,
        }
    }
}

/// Of two engines of one name, that of the later origin stays, whichever was added first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Origin {
    BuiltIn,
    User,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) parameter: Parameter,
    pub(super) finds_all: bool,
    pub(super) needs: Needs,
    pub(super) origin: Origin,
}

impl Entry {
    pub(super) fn new(name: &str, finds_all: bool) -> Self {
        let (parameter, needs, origin) = (Parameter::None, Needs::Nothing, Origin::BuiltIn);
        Self { name: name.into(), parameter, finds_all, needs, origin }
    }
}

/// An engine with its settings. Engines and heuristics are places in the menu.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub(super) engine: usize,
    pub(super) parameter: f64,
    pub(super) reopens: bool,
    pub(super) allowed: Rules,
    pub(crate) heuristic: Option<usize>,
    pub(crate) finds_all: bool,
}

#[derive(Default)]
pub(crate) struct Menu {
    pub(super) engines: Vec<Entry>,
    pub(crate) heuristics: Vec<String>,
    pub(crate) default_engines: Vec<String>,
    pub(crate) default_heuristic: Option<String>,
    pub(crate) has_k_best: bool,
    /// The built-in engines that this puzzle has ruled out.
    pub(crate) withdrawn: Vec<&'static str>,
}

impl Menu {
    /// The place that `entry` takes, unless it gives way to another.
    pub(super) fn add_engine(&mut self, entry: Entry) -> Option<usize> {
        let is_rival = |known: &Entry| known.name == entry.name;
        let place = self.engines.iter().position(is_rival).unwrap_or(self.engines.len());
        if self.engines.get(place).is_some_and(|known| known.origin > entry.origin) {
            return None;
        }
        put(&mut self.engines, place, entry);
        Some(place)
    }

    pub(super) fn add_heuristic(&mut self, name: &str) -> usize {
        let known = self.heuristics.iter().position(|known| known == name);
        let place = known.unwrap_or(self.heuristics.len());
        put(&mut self.heuristics, place, name.into());
        place
    }

    fn fitting(&self, must_find_all: bool) -> impl Iterator<Item = (usize, &Entry)> {
        self.engines.iter().enumerate().filter(move |(_, entry)| {
            (entry.finds_all || !must_find_all)
                && (entry.needs == Needs::Nothing || !self.heuristics.is_empty())
                && (entry.origin == Origin::User || !self.withdrawn.contains(&&*entry.name))
        })
    }

    fn find(&self, name: &str, must_find_all: bool) -> Option<(usize, &Entry)> {
        self.fitting(must_find_all).find(|(_, entry)| entry.name == name)
    }

    pub(crate) fn engine_names(&self, must_find_all: bool) -> String {
        let spell = |(_, entry): (_, &Entry)| match entry.parameter.default() {
            None => entry.name.clone(),
            Some(number) => format!("{}:{number}", entry.name),
        };
        list(&self.fitting(must_find_all).map(spell).collect::<Vec<_>>())
    }

    pub(crate) fn heuristic_names(&self) -> String {
        list(&self.heuristics)
    }

    /// The engines to use if none is named, the best first. There is at least one.
    pub(crate) fn default_engines(&self, must_find_all: bool) -> Vec<&str> {
        let fits = |name: &&str| self.find(name, must_find_all).is_some();
        // A misspelt default is chosen too, so that it is refused and not passed over.
        let own = self.default_engines.iter().map(String::as_str);
        let own = own.filter(|name| fits(name) || self.find(name, false).is_none());
        let mut names: Vec<_> =
            own.chain(["astar", "dijkstra", "dp"].into_iter().filter(fits)).collect();
        if names.is_empty() {
            let first = self.fitting(must_find_all).chain(self.fitting(false)).next();
            names.push(first.map_or("dp", |(_, entry)| &entry.name));
        }
        names
    }

    /// The engines that stand for a search of the best paths, with and without a heuristic.
    pub(crate) fn ranking_engines(&self) -> Vec<&'static str> {
        ["astar", "dijkstra"].into_iter().filter(|name| self.find(name, false).is_some()).collect()
    }

    /// The engine that `spelling` names, as `NAME[:PARAMETER][@HEURISTIC]`.
    pub(crate) fn choose(
        &self,
        spelling: &str,
        heuristic: Option<&str>,
        tuning: &Tuning,
    ) -> Result<Choice, Error> {
        let (engine, own_heuristic) = split(spelling.trim(), '@');
        let (name, parameter) = split(engine, ':');
        let (engine, entry) = self.find(name, false).ok_or_else(|| {
            let fitting = self.engine_names(false);
            Error::new(format!("no engine {name:?} fits this puzzle; these do: {fitting}"))
        })?;
        let parameter = entry.parameter.read(parameter);
        let parameter =
            parameter.map_err(|rule| Error::new(format!("{spelling:?}: {name} {rule}")))?;
        let heuristic = match entry.needs {
            Needs::Nothing => None,
            _ => Some(self.heuristic(own_heuristic.or(heuristic))?),
        };
        let allowed = Rules { dominance: !tuning.no_dominance, symmetry: !tuning.no_symmetry };
        let (reopens, finds_all) = (!tuning.no_reopening, entry.finds_all);
        Ok(Choice { engine, parameter, reopens, allowed, heuristic, finds_all })
    }

    /// The place of the heuristic of that name, or else of the default one.
    pub(crate) fn heuristic(&self, name: Option<&str>) -> Result<usize, Error> {
        let name = name.or(self.default_heuristic.as_deref());
        let found = self.heuristics.iter().position(|known| name.is_none_or(|name| known == name));
        found.ok_or_else(|| {
            let (name, known) = (name.unwrap_or_default(), self.heuristic_names());
            Error::new(format!("there is no heuristic {name:?}; this puzzle has {known}"))
        })
    }

    pub(crate) fn heuristic_name(&self, choice: &Choice) -> Option<&str> {
        choice.heuristic.map(|place| self.heuristics[place].as_str())
    }
}

/// Replaces the item at `place`, or adds one at the end.
pub(super) fn put<T>(items: &mut Vec<T>, place: usize, item: T) {
    match items.get_mut(place) {
        Some(known) => *known = item,
        None => items.push(item),
    }
}

fn split(text: &str, mark: char) -> (&str, Option<&str>) {
    text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
}

fn list(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
