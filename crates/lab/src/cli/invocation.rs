//! Parsing a program's own arguments, and noting those that define the puzzle of a comparison.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, Parser};

use super::Compare;
use crate::io::{Argument, remember_arguments};

pub(super) fn parse<P: Parser>() -> Result<P, clap::Error> {
    let mut command = P::command();
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
    if let Some(arguments) = own_arguments(&command, &matches) {
        remember_arguments(arguments);
    }
    P::from_arg_matches(&matches).map_err(|refusal| refusal.format(&mut command))
}

/// The subcommands and the arguments that are not those of [`Compare`], if there is a comparison.
fn own_arguments(command: &Command, matches: &ArgMatches) -> Option<Vec<Argument>> {
    let levels = std::iter::successors(Some((command, matches)), |(command, matches)| {
        let (name, matches) = matches.subcommand()?;
        Some((command.find_subcommand(name)?, matches))
    });
    let compares = |command: &Command| {
        command.get_groups().any(|group| Some(group.get_id()) == Compare::group_id().as_ref())
    };
    levels.clone().find(|(command, _)| compares(command))?;
    let shared = Compare::augment_args(Command::new(""));
    let is_shared = |arg: &Arg| shared.get_arguments().any(|known| known.get_id() == arg.get_id());
    let mut arguments = Vec::new();
    for (command, matches) in levels {
        let own = command.get_arguments().filter(|arg| !(compares(command) && is_shared(arg)));
        arguments.extend(own.filter_map(|arg| given(arg, matches)));
        let subcommand = matches.subcommand_name().filter(|&name| name != "compare");
        arguments.extend(subcommand.map(|name| (name.into(), Vec::new())));
    }
    Some(arguments)
}

/// Defaults are left out, so that a program can gain a flag and still resume its comparisons.
fn given(arg: &Arg, matches: &ArgMatches) -> Option<Argument> {
    let id = arg.get_id().as_str();
    let mut values = Vec::from_iter(matches.try_get_raw(id).ok()??.map(OsString::from));
    let defaults = arg.get_default_values().iter().map(|value| value.as_os_str());
    if matches.value_source(id) == Some(ValueSource::DefaultValue) || defaults.eq(&values) {
        return None;
    }
    // A switch has no value to tell, unless it counts.
    values.retain(|value| arg.get_action().takes_values() || (value != "true" && value != "false"));
    Some((arg.get_long().map_or_else(|| id.to_uppercase(), |long| format!("--{long}")), values))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[derive(Parser)]
    enum Program {
        Towers {
            discs: u8,
            #[arg(long, default_value_t = 3)]
            pegs: u8,
            #[arg(long)]
            cyclic: bool,
            #[command(flatten)]
            compare: Box<Compare>,
        },
        Other,
    }

    #[test]
    fn only_the_puzzles_own_choices_count() {
        let own = |line: &str| {
            let mut command = Program::command();
            let matches = command.try_get_matches_from_mut(line.split(' ')).unwrap();
            own_arguments(&command, &matches).map(|arguments| format!("{arguments:?}"))
        };
        assert_eq!(own("p other"), None);
        assert_eq!(
            own("p towers 5 --pegs 3 --engines bfs --jobs 2 --timeout 1s").unwrap(),
            r#"[("towers", []), ("DISCS", ["5"])]"#
        );
        assert_eq!(
            own("p towers --cyclic 5 --engines bfs --pegs 4").unwrap(),
            r#"[("towers", []), ("DISCS", ["5"]), ("--pegs", ["4"]), ("--cyclic", [])]"#
        );
    }
}
