//! The settings of a search on disk, and its two questions.

use std::hash::{BuildHasher, BuildHasherDefault, Hash};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use twox_hash::XxHash64;

use super::folder::program;
use super::layers::{Job, Report, Search, Shape};
use super::manifest::Manifest;
use super::model::{Keyed, Rules, digest};
use super::packed::{MAX_BYTES, Packed, state_of, words};
use super::progress::DiskProgress;
use crate::model::{Error, Halt, StateSpace, Undirected};
use crate::run::{
    Budget, Condition, Engine, Guarantee, Limits, MAX_THREADS, Observer, Outcome, SolutionOf,
    refuse_thread_count, replay,
};
use crate::tools::census::{Layers, Tally};

/// A census, and an [`Engine`] for the [fewest moves](Guarantee::FewestMoves), that keep their
/// layers in a folder. The states must be [`Packed`].
///
/// It stays within the limit on memory, or 1 GiB if there is none, and needs 1 MiB a thread. After a
/// stop, a kill or a power cut, the same call goes on from the last finished layer. It does not
/// begin a layer that the limit on expansions would cut short. An observer sees only progress.
///
/// ```
/// use search::{Disk, Engine, space};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let folder = folder.path();
/// let size = 1000;
/// let dial = space(1, |&n: &u32| [("add 1", (n + 1) % size, 1), ("double", 2 * n % size, 1)], |&n| n == 100);
///
/// assert_eq!(Disk::new(folder.join("count"), "dial", size).count(&dial)?.total(), 1000);
/// assert_eq!(Disk::new(folder.join("path"), "dial", size).solve(&dial)?.cost(), Some(8));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Failures
///
/// | What | Result |
/// |---|---|
/// | the folder holds another search, or one is running there | [`Error::File`], naming the folder |
/// | a file is damaged or missing | [`Error::File`], naming the file |
/// | the disk is full | a stop, [`DiskFull`](crate::StopReason::DiskFull) |
/// | a move breaks a rule that the search relies on | [`Error::OneWay`] or [`Error::StageSkipped`] |
/// | a state does not come back from its bytes, or a setting is out of range | [`Error::Setting`] |
///
/// A panic in the model reaches the caller.
pub struct Disk<S: StateSpace> {
    folder: PathBuf,
    name: String,
    data: u64,
    trusts_program: bool,
    threads: usize,
    max_bytes: u64,
    rules: Rules<S>,
    progress: Box<dyn Fn(DiskProgress) + Send + Sync>,
}

impl<S: StateSpace<State: Packed> + Sync> Disk<S> {
    /// A search in `folder`, which is made if it is missing, on one thread a core.
    ///
    /// `data` is all that the model's moves depend on beside its code: a size, a map, or `()`. A
    /// later search takes over the folder only if it has the same `name`, `data`, starts and moves
    /// near the starts, asks the same question under the same rules, and is the same program.
    pub fn new(folder: impl Into<PathBuf>, name: impl Into<String>, data: impl Hash) -> Self {
        Self {
            folder: folder.into(),
            name: name.into(),
            data: BuildHasherDefault::<XxHash64>::new().hash_one(data),
            trusts_program: false,
            threads: std::thread::available_parallelism()
                .map_or(1, NonZeroUsize::get)
                .min(MAX_THREADS),
            max_bytes: u64::MAX,
            rules: Rules {
                canonical: None,
                class_size: |_, _| Some(1),
                stage: |_, _| None,
                is_undirected: false,
                checks_ways_back: true,
            },
            progress: Box::new(|_| {}),
        }
    }

    /// Goes on from a folder that another build of the program wrote. You vouch that the moves and
    /// the bytes of the states are the same, so put a version of the model in the data.
    #[must_use]
    pub fn trust_rebuilt_program(self) -> Self {
        Self { trusts_program: true, ..self }
    }

    /// Runs on up to this many threads, from 1 to 1024. Answers do not depend on it.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Takes the disk for full when the files of states would pass this many bytes.
    #[must_use]
    pub fn with_max_bytes(self, max_bytes: u64) -> Self {
        Self { max_bytes, ..self }
    }

    /// Calls `show` on the calling thread, at each step and every 20 ms within it.
    #[must_use]
    pub fn with_progress(self, show: impl Fn(DiskProgress) + Send + Sync + 'static) -> Self {
        Self { progress: Box::new(show), ..self }
    }

    /// Looks for known states in the last two layers, instead of all. It checks that each move can
    /// be undone, for which it asks for the moves of the state that the move leads to.
    #[must_use]
    pub fn undirected(mut self) -> Self
    where
        S: Undirected,
    {
        self.rules.is_undirected = true;
        self
    }

    /// As [`undirected`](Self::undirected) without the check, which is slow where states have many
    /// moves. If a move cannot be undone, counts may be wrong, and the search may never end.
    #[must_use]
    pub fn undirected_unchecked(mut self) -> Self
    where
        S: Undirected,
    {
        self.rules.checks_ways_back = false;
        self.undirected()
    }

    /// Looks for known states in no earlier layer, if all starts are in one stage.
    #[must_use]
    pub fn staged(mut self) -> Self {
        self.rules.stage = S::stage;
        self
    }

    /// Keeps one state of each class. A census still counts real states, and must start from whole
    /// classes, as [`Census::with_symmetry`](crate::Census::with_symmetry) must.
    #[must_use]
    pub fn with_symmetry(mut self) -> Self {
        self.rules.canonical = Some(S::canonical);
        self.rules.class_size = S::class_size;
        self
    }

    /// Counts the states at each number of moves from the starts. Goals and costs play no part.
    ///
    /// # Errors
    ///
    /// A [failure](Self#failures). A stop is [`Error::Stopped`].
    pub fn count(&self, space: &S) -> Result<Layers<S::State>, Error> {
        self.count_with(space, &Limits::none(), None, |_, _| {})?.complete()
    }

    /// Counts under `limits`, and calls `report(distance, count)` for each layer, those of earlier
    /// calls first. If it stops, [`Outcome::best`] has the finished layers, but no farthest states
    /// if the folder has gone past the limit on depth.
    ///
    /// # Errors
    ///
    /// A [failure](Self#failures).
    pub fn count_with(
        &self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
        report: impl FnMut(usize, u64),
    ) -> Result<Outcome<Layers<S::State>, S::Cost>, Error> {
        Tally::run(space, limits, observer, report, |budget, tally| {
            let mut add = |count, keys: &[u64]| {
                tally.add(count, keys.chunks(words::<S::State>()).map(state_of))
            };
            let model = Keyed::new(space, &self.rules, false);
            self.run(&model, true, budget, &mut |search| search.count(&mut add))
        })
    }

    fn run(
        &self,
        model: &Keyed<'_, S>,
        is_census: bool,
        budget: &mut Budget<'_, S>,
        question: &mut dyn FnMut(&mut Search<'_, '_>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        const { assert!(S::State::BYTES <= MAX_BYTES, "a state on disk has up to 256 bytes") };
        let (threads, has_symmetry) = (self.threads, self.rules.canonical.is_some());
        refuse_thread_count(threads)?;
        let starts = &model.starts()?;
        if has_symmetry && is_census {
            model.refuse_partial_classes(starts)?;
        }
        let (shape, kind) = match (model.is_staged, self.rules.is_undirected) {
            (true, _) => (Shape::Staged, "staged"),
            (_, true) => (Shape::Undirected, "undirected"),
            _ => (Shape::Directed, "directed"),
        };
        let terms = [
            ("name", format!("\"{}\"", self.name.escape_debug())),
            ("question", if is_census { "census" } else { "path" }.into()),
            ("rules", format!("{kind}{}", if has_symmetry { ", symmetry" } else { "" })),
            ("states", format!("{} bytes", S::State::BYTES)),
            ("data", format!("{:016x}", self.data)),
            ("starts", format!("{:016x}", digest(0, starts))),
            ("moves", format!("{:016x}", model.probe(starts)?)),
        ];
        let fresh = Manifest {
            terms: terms.map(|(word, value)| (word.into(), value)).into(),
            program: (!self.trusts_program).then(program).transpose()?,
            ..Manifest::default()
        };
        let (words, limits) = (words::<S::State>(), budget.limits());
        let (path, max_bytes) = (&*self.folder, self.max_bytes);
        let mut watch = |report: Report| {
            budget.count(report.expanded, report.generated);
            let (stats, layer, bytes) = (budget.stats(), report.layer, report.bytes_on_disk);
            let rate = stats.expanded() as f64 / stats.elapsed().as_secs_f64().max(1e-9);
            (self.progress)(DiskProgress { layer, rate, bytes });
            budget.check(report.usage)
        };
        Job { model, words, starts, shape, has_symmetry, path, max_bytes, threads, limits }
            .run(fresh, &mut watch, question)
    }
}

impl<S: StateSpace<State: Packed> + Sync> Engine<S> for Disk<S> {
    fn search(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        let (model, mut found) = (Keyed::new(space, &self.rules, true), None);
        self.run(&model, false, budget, &mut |search| search.find_path().map(|keys| found = keys))?;
        let Some(keys) = found else { return Ok(None) };
        let path: Vec<S::State> = keys.rchunks(words::<S::State>()).map(state_of).collect();
        let guarantee = match self.rules.canonical {
            Some(_) => Guarantee::FewestMoves(Condition::Symmetry),
            None => Guarantee::FewestMoves(Condition::Always),
        };
        let is_on_path = |at: usize, _, state: &S::State| model.stored(state.clone()) == path[at];
        replay(space, path.len(), guarantee, &is_on_path).map(Some)
    }
}

debug_fields!([S: StateSpace] Disk<S>, folder, name);
