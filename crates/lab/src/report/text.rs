//! A report for people.

use std::io::{self, Write};

use indicatif::{HumanBytes, HumanCount};
use search::{Condition, Guarantee, Status};
use unicode_width::UnicodeWidthStr;

use super::{Listing, PathStyle, Report, Role, Steps};
use crate::printable;

/// `guarantee` in words, less what it asks of a heuristic if `known` grants that.
pub(crate) fn guarantee_text(mut guarantee: Guarantee, known: Option<Condition>) -> String {
    if let Guarantee::Optimal(asked)
    | Guarantee::WithinFactor(_, asked)
    | Guarantee::FewestMoves(asked) = &mut guarantee
        && let Some(known) = known
    {
        let mut granted = known.and(Condition::NoNegativeCost);
        if known.includes(Condition::Consistent) {
            granted = granted.and(Condition::Admissible);
        }
        *asked = asked.without(granted);
    }
    guarantee.to_string()
}

impl Report {
    /// The answer in a few words, if there is one. `known` is what holds of the heuristic.
    pub(crate) fn headline(&self, known: Option<Condition>) -> Option<String> {
        let mut line = match (&self.cost, self.guarantee, self.status) {
            (Some(cost), Some(guarantee), _) => {
                format!("{} {cost}, {}", self.notation.names()[0], guarantee_text(guarantee, known))
            }
            (_, _, Status::Unsolvable) => "unsolvable".into(),
            _ => return None,
        };
        match self.count.as_deref().filter(|_| self.cost.is_some()) {
            Some("1") => line += ", 1 path",
            Some(count) => line += &format!(", {count} paths"),
            None => {}
        }
        match self.costs.as_ref().map_or(0, Vec::len) {
            0 => {}
            1 => line += ", the best path",
            ranked => line += &format!(", the {ranked} best paths"),
        }
        if let (Some(note), Status::Solved | Status::Unsolvable) = (&self.note, self.status) {
            line += &format!(": {}", printable(note));
        }
        Some(line)
    }

    pub(crate) fn stop_line(&self) -> Option<String> {
        let Status::Stopped(reason) = self.status else { return None };
        let note = self.note.iter().map(|note| printable(note).into_owned());
        let claim = if self.notation.is_gain { "is worth more" } else { "costs less" };
        let bound = self.lower_bound.iter().map(|bound| format!("no path {claim} than {bound}"));
        Some(note.chain(bound).fold(format!("stopped: {reason}"), |line, more| line + "; " + &more))
    }
}

/// Where and how one report is printed.
pub(crate) struct Text<'a> {
    pub(crate) out: &'a mut dyn Write,
    /// The instance's name, if there are many.
    pub(crate) name: Option<&'a str>,
    pub(crate) style: PathStyle,
    pub(crate) known: Option<Condition>,
    pub(crate) shows_stats: bool,
}

impl Text<'_> {
    pub(crate) fn write(
        &mut self,
        report: &mut Report,
        listing: &mut dyn Listing,
    ) -> io::Result<()> {
        self.named_line(report.headline(self.known))?;
        let (role, word, mut listed) = (listing.role(), report.notation.names()[0], 0);
        if role == Role::Closest {
            self.named_line(report.stop_line())?;
        }
        listing.list(report, &mut |steps, cost| {
            listed += 1;
            let in_columns = self.style == PathStyle::Steps && self.name.is_none();
            if in_columns && listed > 1 {
                writeln!(self.out)?;
            }
            let mut label = String::new();
            match role {
                Role::Solutions => {}
                Role::Ranked if in_columns => self.indented_line(&format!("{word} {cost}:"))?,
                Role::Ranked => label = format!("{word} {cost}: "),
                Role::Closest => self.indented_line(&format!("closest, at {word} {cost}:"))?,
            }
            match self.style {
                _ if in_columns => self.columns(steps),
                PathStyle::States => self.one_line(label, steps.states().collect()),
                PathStyle::Steps | PathStyle::Actions => {
                    self.one_line(label, steps.actions().collect())
                }
            }
        })?;
        if let Some(costs) = report.costs.as_ref().filter(|costs| listed < costs.len()) {
            let costs: Vec<_> = costs.iter().map(ToString::to_string).collect();
            self.one_line(format!("{word}s: "), costs.iter().map(String::as_str).collect())?;
        }
        if role != Role::Closest {
            self.named_line(report.stop_line())?;
        }
        self.end(report)
    }

    /// Prints the statistics, if they are wanted.
    pub(crate) fn end(&mut self, report: &Report) -> io::Result<()> {
        if self.shows_stats {
            let stats = &report.stats;
            let [expanded, generated, stored] =
                [stats.expanded(), stats.generated(), stats.stored()].map(HumanCount);
            let (bytes, time) = (HumanBytes(stats.peak_bytes() as u64), stats.elapsed());
            self.indented_line(&format!(
                "{expanded} expanded, {generated} generated, {stored} stored in {bytes}, {time:.2?}"
            ))?;
        }
        self.out.flush()
    }

    fn named_line(&mut self, line: Option<String>) -> io::Result<()> {
        match (self.name, line) {
            (_, None) => Ok(()),
            (None, Some(line)) => writeln!(self.out, "{line}"),
            (Some(name), Some(line)) => writeln!(self.out, "{}: {line}", printable(name)),
        }
    }

    fn indented_line(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.out, "{}{}", if self.name.is_some() { "  " } else { "" }, printable(line))
    }

    fn one_line(&mut self, label: String, items: Vec<&str>) -> io::Result<()> {
        let separator = if items.iter().any(|item| item.contains(' ')) { ", " } else { " " };
        self.indented_line(&(label + &items.join(separator)))
    }

    fn columns(&mut self, steps: &Steps) -> io::Result<()> {
        let width = steps.actions().map(|action| printable(action).width()).max().unwrap_or(0);
        let margin = " ".repeat(width);
        for (action, state) in steps.iter() {
            let (action, mut lines) = (printable(action), state.lines().map(printable));
            let first = lines.next().unwrap_or_default();
            writeln!(self.out, "{action}{}  {first}", &margin[action.width()..])?;
            for line in lines {
                writeln!(self.out, "{margin}  {line}")?;
            }
            if state.contains('\n') {
                writeln!(self.out)?;
            }
        }
        Ok(())
    }
}
