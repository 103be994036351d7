//! A whole program for a puzzle whose instances are written into it.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use search::StateSpace;

use super::{Lab, to_stdout};
use crate::catalog::Menu;
use crate::cli::supervise;
use crate::commands::{self, Batch};
use crate::{Compare, Error, Exit, Instance, Solve, Task};

/// Solves the instances of a puzzle with any engine
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The instances to solve [default: all]
    instances: Vec<String>,
    #[command(flatten)]
    solve: Solve,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Runs several engines on each instance
    Compare {
        /// The instances to run them on [default: all]
        instances: Vec<String>,
        #[command(flatten)]
        compare: Compare,
    },
}

/// # Running as a whole program
impl<S: StateSpace, K, const E: u64> Lab<'_, S, K, E> {
    /// The whole of a program's `main`. It solves the instances that the command line names, or
    /// else all of them, and has the subcommand `compare`. The [crate] has an example.
    pub fn main(self, instances: impl IntoIterator<Item = (impl Display, S)>) -> ExitCode {
        supervise(|| {
            let mut instances = named(instances);
            to_stdout(&mut |out| self.run_as_told(None, std::mem::take(&mut instances), out))
        })
    }

    /// Does what [`main`](Self::main) does with these arguments, which are split at white space,
    /// and returns what it would print on stdout. It is meant for tests.
    ///
    /// # Errors
    ///
    /// What `main` would report as an error, and the text of `--help`.
    pub fn capture(
        self,
        arguments: &str,
        instances: impl IntoIterator<Item = (impl Display, S)>,
    ) -> Result<(Exit, String), Error> {
        let mut printed = Vec::new();
        let exit = self.run_as_told(Some(arguments), named(instances), &mut printed)?;
        Ok((exit, String::from_utf8_lossy(&printed).into_owned()))
    }

    /// Follows these `arguments`, or else those of the program.
    fn run_as_told(
        &self,
        arguments: Option<&str>,
        mut instances: Vec<Instance<S>>,
        out: &mut dyn Write,
    ) -> Result<Exit, Error> {
        let names: Vec<_> = instances.iter().map(|instance| instance.name.clone()).collect();
        parse(arguments, &names, &self.puzzle.catalog.menu, &mut |task, wanted| {
            instances.retain(|instance| wanted.is_empty() || wanted.contains(&instance.name));
            let is_many = instances.len() != 1;
            let mut batch = Batch::many(std::mem::take(&mut instances).into_iter().map(Ok));
            batch.is_many = is_many;
            commands::run(&self.puzzle, task, &mut batch, out)
        })
    }
}

fn named<S>(instances: impl IntoIterator<Item = (impl Display, S)>) -> Vec<Instance<S>> {
    instances.into_iter().map(|(name, space)| Instance::new(name, space)).collect()
}

/// Gives `run` the task, and those of the instances' `names` that are asked for.
fn parse(
    arguments: Option<&str>,
    names: &[String],
    menu: &Menu,
    run: &mut dyn FnMut(&Task, &[String]) -> Result<Exit, Error>,
) -> Result<Exit, Error> {
    let words: Vec<OsString> = match arguments {
        Some(given) => {
            ["lab"].into_iter().chain(given.split_whitespace()).map(Into::into).collect()
        }
        None => std::env::args_os().collect(),
    };
    let (listed, engines, heuristics) =
        (names.join(", "), menu.engine_names(false), menu.heuristic_names());
    let choices = format!("Instances: {listed}\nEngines: {engines}\nHeuristics: {heuristics}");
    let command = Arguments::command()
        .mut_subcommand("compare", |compare| compare.after_help(&choices))
        .after_help(choices);
    let matches = command.try_get_matches_from(words).map_err(Error::of_usage)?;
    let arguments = Arguments::from_arg_matches(&matches).map_err(Error::of_usage)?;
    let (task, wanted) = match arguments.command {
        Some(Command::Compare { instances, compare }) => (compare.into(), instances),
        None => (arguments.solve.into(), arguments.instances),
    };
    match wanted.iter().find(|name| !names.contains(name)).map(String::as_str) {
        None => run(&task, &wanted),
        Some("compare") => Err(Error::new("`compare` must come before every flag")),
        Some(unknown) => {
            Err(Error::new(format!("there is no instance {unknown:?}; there are {listed}")))
        }
    }
}
