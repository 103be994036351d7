//! Telling a file's format by what it declares.

use std::str::FromStr;

use input::{Column, Error};

use super::roads::Roads;
use super::space::Tsp;
use super::{table, tsplib};

impl Roads {
    /// Reads a TSPLIB file of the type `TSP` or `ATSP`, a table of coordinates, or a square matrix.
    /// A table's two coordinates are in `columns`, unless that is empty.
    ///
    /// ```
    /// let roads = domains::tsp::Roads::read("city,x,y\nOslo,0,0\nLund,1.5,2", &[])?;
    /// assert_eq!((roads.distance(1, 2), roads.decimals()), (Some(25), 1));
    /// assert_eq!(roads.name(2), Some("Lund"));
    /// # Ok::<(), domains::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file is malformed, unclear or past a limit.
    pub fn read(text: &str, columns: &[Column]) -> Result<Self, Error> {
        match (tsplib::is_declared(text), columns) {
            (true, []) => tsplib::read(text),
            (true, _) => Err(Error::invalid("TSPLIB fixes its columns, so none can be chosen")),
            (false, [] | [_, _]) => table::read(text, columns),
            (false, _) => Err(Error::columns("a city has two coordinates")),
        }
    }
}

/// As [`Roads::read`]. Costs count in the place that [`Roads::decimals`] gives.
impl FromStr for Tsp {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::on(Roads::read(text, &[])?)
    }
}
