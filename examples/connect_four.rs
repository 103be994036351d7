//! The positions of Connect Four after each number of plies, counted on disk. The space is directed
//! and has no index, and from ply 16 on a layer has hundreds of millions of positions.
//!
//! `cargo run --release --example connect_four -- FOLDER PLIES`. Stop it at any time: the same
//! command goes on from the last finished ply.

use std::error::Error;
use std::path::Path;

use search::{Disk, Limits, StateSpace};

const COLUMNS: u32 = 7;
/// The bits of a column: six cells, and one above them.
const STRIDE: u32 = 7;
const COLUMN: u64 = (1 << STRIDE) - 1;
const BOTTOM: u64 = ((1 << (COLUMNS * STRIDE)) - 1) / COLUMN;

/// In a position, each column has a one for each disc of the player to move, a zero for each of the
/// other's, and a one on top of them.
struct ConnectFour;

fn column(position: u64, at: u32) -> u64 {
    position >> (at * STRIDE) & COLUMN
}

fn occupied(position: u64) -> u64 {
    (0..COLUMNS).map(|at| ((1 << column(position, at).ilog2()) - 1) << (at * STRIDE)).sum()
}

fn mirror(position: u64) -> u64 {
    (0..COLUMNS).fold(0, |mirrored, at| mirrored << STRIDE | column(position, at))
}

fn has_four(discs: u64) -> bool {
    [1, STRIDE - 1, STRIDE, STRIDE + 1].into_iter().any(|step| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step) != 0
    })
}

impl StateSpace for ConnectFour {
    type State = u64;
    /// The column that a disc is dropped in.
    type Action = u32;
    type Cost = u8;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [BOTTOM]
    }

    fn is_goal(&self, &position: &u64) -> bool {
        has_four(occupied(position) & !position)
    }

    fn successors(&self, &position: &u64, mut emit: impl FnMut(u32, u64, u8)) {
        if self.is_goal(&position) {
            return;
        }
        let passed = position ^ occupied(position);
        for at in 0..COLUMNS {
            let height = column(position, at).ilog2();
            if height < STRIDE - 1 {
                // The top one rises, and leaves a zero: the disc of the player who has just moved.
                emit(at, passed + (1 << (at * STRIDE + height)), 1);
            }
        }
    }

    fn stage(&self, &position: &u64) -> Option<usize> {
        Some(occupied(position).count_ones() as usize)
    }

    fn canonical(&self, &position: &u64) -> Option<u64> {
        Some(position.min(mirror(position)))
    }

    fn class_size(&self, &position: &u64) -> Option<u64> {
        Some(if position == mirror(position) { 1 } else { 2 })
    }
}

fn count(
    folder: &Path,
    plies: usize,
    report: impl FnMut(usize, u64),
) -> Result<search::Status, search::Error> {
    let limits = Limits::none().with_memory(512 << 20).with_census_depth(plies);
    let disk = Disk::new(folder, "Connect Four", ()).staged().with_symmetry();
    Ok(disk.count_with(&ConnectFour, &limits, None, report)?.status())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().ok_or("give a folder for the layers, and a number of plies")?;
    let plies = arguments.next().map_or(Ok(12), |plies| plies.to_string_lossy().parse())?;
    let status = count(folder.as_ref(), plies, |ply, count| println!("{ply:>2} {count:>14}"))?;
    println!("{status}");
    Ok(())
}

/// The counts are A212693 in the On-Line Encyclopedia of Integer Sequences.
#[test]
fn the_first_eight_plies_have_the_published_counts() {
    let (folder, mut counts) = (tempfile::tempdir().unwrap(), Vec::new());
    count(folder.path(), 8, |_, count| counts.push(count)).unwrap();
    assert_eq!(counts, [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]);
}

#[test]
#[ignore = "slow"]
fn the_first_ten_plies_have_the_published_counts() {
    let (folder, mut counts) = (tempfile::tempdir().unwrap(), Vec::new());
    count(folder.path(), 10, |_, count| counts.push(count)).unwrap();
    assert_eq!(counts, [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623]);
}
