//! The finished runs of an earlier comparison, and the files that this one adds to.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt::Display;
use std::path::Path;

use super::row::{Entrant, Key, Point, Row, Trial};
use super::stored::{self, Sheet, inert};
use super::terms;
use crate::io::OutputFile;
use crate::{Compare, Error, note};

/// What `--resume` has read. Nothing is written until all its instances have been checked.
#[derive(Default)]
pub(super) struct Earlier {
    rows: Vec<Row>,
    points: Vec<Point>,
    /// For each name in the rows, the fingerprints that no instance has shown yet.
    awaited: HashMap<String, HashSet<String>>,
    met: HashSet<String>,
}

impl Earlier {
    pub(super) fn read(options: &Compare, terms: &Row) -> Result<Self, Error> {
        let Some(path) = options.csv.as_ref().filter(|_| options.resume) else {
            return Ok(Self::default());
        };
        let (rows, mut awaited) = (stored::read::<Row>(path)?, HashMap::<_, HashSet<_>>::new());
        for row in &rows {
            if row.has_terms()
                && let Some(difference) = terms::difference(&row.setup, &terms.setup)
            {
                return Err(refusal(path, difference));
            }
            awaited.entry(inert(&row.instance)).or_default().insert(row.fingerprint.clone());
        }
        let points = options.curves.as_deref().map_or(Ok(Vec::new()), stored::read)?;
        Ok(Self { rows, points, awaited, met: HashSet::new() })
    }

    pub(super) fn awaits_instances(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Takes note of an instance of this comparison.
    pub(super) fn meet(&mut self, name: &str, fingerprint: &str) {
        let name = inert(name);
        let Some(awaited) = self.awaited.get_mut(&name) else { return };
        awaited.retain(|known| !may_match(known, fingerprint));
        if awaited.is_empty() {
            self.awaited.remove(&name);
        }
        self.met.insert(name);
    }

    /// Drops the rows of the runs that are to be made again, and tells if one held a result.
    fn sift(
        &mut self,
        options: &Compare,
        entrants: &[Entrant],
        terms: &Row,
    ) -> Result<bool, String> {
        let is_planned = |row: &Row| {
            let is_its = |entrant: &Entrant| {
                inert(&entrant.name) == row.engine && inert(&entrant.heuristic) == row.heuristic
            };
            self.met.contains(&inert(&row.instance))
                && row.repeat <= options.repeat
                && entrants.iter().any(is_its)
        };
        for row in &self.rows {
            let (Row { instance, engine, .. }, name) = (row, inert(&row.instance));
            if self.awaited.contains_key(&name) && self.met.contains(&name) {
                return Err(format!("the instance {instance:?} has changed"));
            }
            if let Some(flag) =
                row.limit_passed(terms).filter(|_| is_planned(row) && row.is_finished())
            {
                return Err(format!(
                    "{flag} is lower now, and {engine} went past it on {instance:?}"
                ));
            }
        }
        let is_due =
            |row: &mut Row| is_planned(row) && (!row.is_finished() || row.could_go_further(terms));
        Ok(self.rows.extract_if(.., is_due).filter(Row::is_finished).count() > 0)
    }
}

/// An empty fingerprint is one that is not known.
fn may_match(a: &str, b: &str) -> bool {
    a == b || a.is_empty() || b.is_empty()
}

fn refusal(path: &Path, difference: impl Display) -> Error {
    let advice = "give the same instances and flags, or leave out --resume";
    stored::unresumable(path, &format_args!("{difference}; {advice}"))
}

#[derive(Default)]
pub(super) struct Archive {
    rows: Option<Sheet>,
    curves: Option<Sheet>,
    /// Instances may share a name, and then each takes the next run of its key.
    finished: HashMap<Key, VecDeque<Trial>>,
    kept: usize,
    kept_without_terms: usize,
}

impl Archive {
    pub(super) fn open(
        options: &Compare,
        (entrants, terms): (&[Entrant], &Row),
        mut earlier: Earlier,
        mut files: [Option<OutputFile>; 2],
    ) -> Result<Self, Error> {
        let mut loses_results = !options.resume;
        if let Some(path) = options.csv.as_ref().filter(|_| options.resume) {
            if let Some(stream) = files.iter().flatten().find(|file| file.is_stream()) {
                return Err(stored::unresumable(stream.name(), &"it is not a plain file"));
            }
            loses_results =
                earlier.sift(options, entrants, terms).map_err(|why| refusal(path, why))?;
        }
        // Curves without any row belong to another comparison.
        loses_results |= earlier.rows.is_empty() && !earlier.points.is_empty();
        files.iter_mut().flatten().filter(|_| loses_results).for_each(OutputFile::keep_old);
        let (Earlier { rows, points, .. }, [rows_file, curves_file]) = (earlier, files);

        // A curve is written before its row, so a kill can leave one that no row takes up here.
        let (mut curves, mut kept_points) = (HashMap::<Key, VecDeque<Point>>::new(), Vec::new());
        points
            .into_iter()
            .for_each(|point| curves.entry(point.key()).or_default().push_back(point));
        let mut archive =
            Self { rows: rows_file.map(|file| Sheet::new(file, &rows)), ..Self::default() };
        for row in rows {
            let curve = curves.get_mut(&row.key()).and_then(|points| {
                let last = points.iter().position(|point| point.cost == row.cost)?;
                Some(Vec::from_iter(points.drain(..=last)))
            });
            let end = || Vec::from_iter((!row.cost.is_empty()).then(|| row.point()));
            let trial = Trial { curve: curve.unwrap_or_else(end), row, ..Trial::default() };
            kept_points.extend_from_slice(&trial.curve);
            archive.finished.entry(trial.row.key()).or_default().push_back(trial);
        }
        archive.curves = curves_file.map(|file| Sheet::new(file, &kept_points));
        Ok(archive)
    }

    /// Writes the files if no new run has, so that they hold just what was kept.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        let sheets = [&mut self.curves, &mut self.rows].into_iter().flatten();
        sheets.filter(|_| self.kept > 0).try_for_each(|sheet| sheet.add::<Row>(&[]))
    }

    /// The finished run that `planned` would repeat.
    pub(super) fn take(&mut self, planned: &Row) -> Option<Trial> {
        let trials = self.finished.get_mut(&planned.key())?;
        let is_same = |trial: &Trial| may_match(&trial.row.fingerprint, &planned.fingerprint);
        let trial = trials.remove(trials.iter().position(is_same)?)?;
        self.kept += 1;
        self.kept_without_terms += usize::from(!trial.row.has_terms());
        Some(trial)
    }

    pub(super) fn add(&mut self, trial: &Trial) -> Result<(), Error> {
        self.curves.as_mut().map_or(Ok(()), |sheet| sheet.add(&trial.curve))?;
        self.rows.as_mut().map_or(Ok(()), |sheet| sheet.add(std::slice::from_ref(&trial.row)))
    }

    /// Says what has become of the earlier rows.
    pub(super) fn account(&self) {
        note(format_args!("note: {} of the runs were already finished", self.kept));
        if let unchecked @ 1.. = self.kept_without_terms {
            let why = "they do not record their instance, flags or limits";
            note(format_args!("note: {unchecked} of them were kept unchecked, since {why}"));
        }
        if let others @ 1.. = self.finished.values().map(VecDeque::len).sum::<usize>() {
            note(format_args!("note: {others} other rows stay in the file, and are not counted"));
        }
    }
}
