//! The files that a search can leave: `--dot`, `--trace` and `--svg`.

mod dot;
mod layers;
mod paths_picture;
mod record;
mod scene;
mod svg;
mod trace;

pub(crate) use record::Record;
pub use scene::Scene;
pub use svg::Svg;

use search::StateSpace;

use crate::io::OutputFile;
use crate::report::{Answer, Show};
use crate::{Error, Solve, note};

/// A puzzle's own drawing for `--svg`.
pub(crate) type Picture<'a, S> = dyn Fn(&Scene<'_, S>) -> Svg + 'a;

pub(crate) struct Exports {
    dot: Option<OutputFile>,
    trace: Option<OutputFile>,
    svg: Option<OutputFile>,
}

impl Exports {
    pub(crate) fn open(options: &Solve, is_many: bool) -> Result<Self, Error> {
        let names = [&options.dot, &options.trace, &options.svg];
        if is_many && names.iter().any(|name| name.is_some()) {
            return Err(Error::new("--dot, --trace and --svg show one search: give one instance"));
        }
        let [dot, trace, svg] = OutputFile::open_all(names)?;
        Ok(Self { dot, trace, svg })
    }

    /// A record with room for what these files need, and one more to tell if a cap was passed.
    pub(crate) fn new_record<S: StateSpace>(&self, has_picture: bool) -> Record<S> {
        let room = |file: &Option<OutputFile>, cap| if file.is_some() { cap + 1 } else { 0 };
        let events = room(&self.dot, dot::MAX_EVENTS).max(room(&self.trace, trace::MAX_EVENTS));
        let expansions = if has_picture { room(&self.svg, scene::MAX_EXPANSIONS) } else { 0 };
        Record::new(events, expansions)
    }

    pub(crate) fn write<S: StateSpace>(
        &mut self,
        show: &Show<'_, S>,
        picture: Option<&Picture<'_, S>>,
        space: Option<&S>,
        record: &Record<S>,
        answer: Option<&Answer<S>>,
        caption: String,
    ) -> Result<(), Error> {
        if let Some(file) = &mut self.dot {
            let explored = record.in_words(show, space, answer, dot::MAX_EVENTS);
            file.write(|out| dot::write(out, &explored))?;
            explored.cap_note().inspect(|cap| note(format_args!("note: --dot holds {cap}")));
        }
        if let Some(file) = &mut self.trace {
            let explored = record.in_words(show, space, answer, trace::MAX_EVENTS);
            file.write(|out| trace::write(out, &explored))?;
            explored.cap_note().inspect(|cap| note(format_args!("note: --trace holds {cap}")));
        }
        if let Some(file) = &mut self.svg {
            let svg = match (space, picture, answer) {
                (Some(space), Some(draw), answer) => draw(&Scene::new(space, answer, record)),
                (Some(space), None, Some(Answer::Ranked(paths))) => {
                    let notation = show.notation(Some(space));
                    let row =
                        |at: usize| (notation.amount(&paths[at].cost()), paths[at].states().len());
                    let label =
                        |at: usize, step: usize| (show.state)(space, &paths[at].states()[step]);
                    paths_picture::draw_ranked(paths.len(), notation.names()[0], &row, &label)
                }
                (Some(space), None, Some(answer)) => {
                    let (states, moves) = answer.graph();
                    paths_picture::draw(states.len(), moves, &|at| (show.state)(space, &states[at]))
                }
                _ => Svg::new(0.0, 0.0),
            };
            svg.remarks().iter().for_each(|remark| note(format_args!("note: --svg: {remark}")));
            file.write(|out| write!(out, "{}", svg.with_caption(caption)))?;
        }
        Ok(())
    }
}
