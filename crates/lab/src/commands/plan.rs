//! From the flags of a search to an engine, and what it is to find.

use super::job::Job;
use crate::catalog::{Choice, Menu, Question, Resources};
use crate::{Error, Solve, note};

pub(super) struct Plan<'a> {
    pub(super) choice: Choice,
    pub(super) question: Question<'a>,
    /// With `--closest`, the engines that may be used, the best last, until one has been found able.
    untried: Vec<(&'a str, Choice)>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        menu: &'a Menu,
        options: &'a Solve,
        all_by_default: bool,
        has_distance: bool,
    ) -> Result<Self, Error> {
        let demands_all = options.demands_all();
        let mut wants_all =
            demands_all || (all_by_default && !options.one && options.best.is_none());
        let names = match options.engine.as_deref() {
            named if options.best.is_some() => vec![ranking_engine(menu, named)?],
            Some(name) => vec![name],
            None => menu.default_engines(wants_all),
        };
        let heuristic = options.heuristic.as_deref();
        let choose = |name| menu.choose(name, heuristic, &options.tuning);
        let (choice, mut untried) = (choose(names[0])?, Vec::new());
        if options.closest {
            if menu.heuristics.is_empty() && !has_distance {
                return Err(Error::new("--closest needs a heuristic, and this puzzle has none"));
            }
            for &name in names.iter().rev() {
                let Ok(mut choice) = choose(name) else { continue };
                if choice.heuristic.is_none() && !has_distance {
                    choice.heuristic = Some(menu.heuristic(heuristic)?);
                }
                untried.push((name, choice));
            }
        }
        if wants_all && !choice.finds_all {
            let (name, able) = (names[0], menu.engine_names(true));
            let problem = format!("{name} finds only one path; these engines find all: {able}");
            if demands_all {
                return Err(Error::new(problem));
            }
            note(format_args!("note: {problem}"));
            wants_all = false;
        }
        let (wants_closest, max_cost) = (options.closest, options.max_cost.as_deref());
        let question = Question { wants_all, best: options.best, wants_closest, max_cost };
        Ok(Self { choice, question, untried })
    }

    /// Makes the engine ready for `job`. Only one that has been made can say if it keeps paths.
    pub(super) fn prepare(
        &mut self,
        job: &mut dyn Job,
        resources: &Resources,
    ) -> Result<(), search::Error> {
        let mut refusal = None;
        while let Some(&(name, choice)) = self.untried.last() {
            job.select(choice);
            job.prepare(resources)?;
            let Some(why) = job.refusal_of_closest() else {
                self.untried.clear();
                return Ok(());
            };
            refusal.get_or_insert(format!("--closest does not work with {name}: {why}"));
            self.untried.pop();
        }
        refusal.map_or_else(|| job.prepare(resources), |why| Err(search::Error::Setting(why)))
    }
}

/// `--best` runs many searches of its own. The engine only says whether they follow a heuristic.
fn ranking_engine<'a>(menu: &Menu, named: Option<&'a str>) -> Result<&'a str, Error> {
    let able = menu.ranking_engines();
    match (named.map(str::trim), able.first()) {
        _ if !menu.has_k_best => {
            Err(Error::new("--best needs the engine k-best, which this puzzle lacks"))
        }
        (_, None) => Err(Error::new("--best needs a bound on the value, and this puzzle has none")),
        (None, Some(first)) => Ok(first),
        (Some(name), _) if able.iter().any(|able| name.split('@').next() == Some(able)) => Ok(name),
        (Some(name), _) => Err(Error::new(format!(
            "--best cannot be used with --engine {name}: it ranks paths only with {}",
            able.join(" or ")
        ))),
    }
}
