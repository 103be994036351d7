//! A whole program for a puzzle whose instances are written into it.

use std::ffi::OsString;
use std::fmt::Display;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use search::StateSpace;

use super::Lab;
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
            let (task, batch) = self.parse(std::env::args_os().collect(), instances)?;
            self.run_to_stdout(&task, batch)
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
        let words = std::iter::once("lab").chain(arguments.split_whitespace());
        let (task, batch) = self.parse(words.map(Into::into).collect(), instances)?;
        let mut printed = Vec::new();
        let exit = commands::run(&self.puzzle, &task, batch, &mut printed)?;
        Ok((exit, String::from_utf8_lossy(&printed).into_owned()))
    }

    fn parse<'b>(
        &self,
        words: Vec<OsString>,
        instances: impl IntoIterator<Item = (impl Display, S)>,
    ) -> Result<(Task, Batch<'b, S>), Error>
    where
        S: 'b,
    {
        let mut instances: Vec<_> =
            instances.into_iter().map(|(name, space)| Instance::new(name, space)).collect();
        let names: Vec<_> = instances.iter().map(|instance| instance.name.as_str()).collect();
        let catalog = &self.puzzle.catalog.menu;
        let (names, engines) = (names.join(", "), catalog.engine_names(false));
        let choices = format!(
            "Instances: {names}\nEngines: {engines}\nHeuristics: {}",
            catalog.heuristic_names()
        );
        let (task, wanted) = parse_arguments(words, choices).map_err(Error::of_usage)?;

        let is_known = |name: &&String| instances.iter().any(|instance| instance.name == **name);
        if let Some(unknown) = wanted.iter().find(|name| !is_known(name)) {
            return Err(Error::new(match unknown.as_str() {
                "compare" => "`compare` must come before every flag".into(),
                _ => format!("there is no instance {unknown:?}; there are {names}"),
            }));
        }
        instances.retain(|instance| wanted.is_empty() || wanted.contains(&instance.name));
        let batch = match <[_; 1]>::try_from(instances) {
            Ok([instance]) => Batch::one(instance),
            Err(instances) => Batch::many(instances.into_iter().map(Ok)),
        };
        Ok((task, batch))
    }
}

fn parse_arguments(
    words: Vec<OsString>,
    choices: String,
) -> clap::error::Result<(Task, Vec<String>)> {
    let command = Arguments::command()
        .mut_subcommand("compare", |compare| compare.after_help(&choices))
        .after_help(choices);
    let arguments = Arguments::from_arg_matches(&command.try_get_matches_from(words)?)?;
    Ok(match arguments.command {
        Some(Command::Compare { instances, compare }) => (compare.into(), instances),
        None => (arguments.solve.into(), arguments.instances),
    })
}
