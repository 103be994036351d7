//! A refused allocation stops a search, and leaves its engine fit for the next.
#![allow(unsafe_code, reason = "an allocator can only be written with it")]

use std::alloc::{GlobalAlloc, Layout, System};

use search::*;

/// Refuses any block above a megabyte.
struct Stingy;

// SAFETY: every block comes from `System` and returns to it, and null is how an allocator refuses.
unsafe impl GlobalAlloc for Stingy {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        if layout.size() > 1 << 20 { std::ptr::null_mut() } else { unsafe { System.alloc(layout) } }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `alloc` took the block from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Stingy = Stingy;

#[test]
fn a_refused_allocation_is_a_stop() {
    let tree = |last: u64| {
        let children = move |&n: &u64| {
            [2 * n, 2 * n + 1].into_iter().filter(move |&n| n <= last).map(|n| ((), n, 1_u32))
        };
        space(1, children, move |&n| n == last)
            .indexed(last as usize + 1, |&n| n as usize)
            .staged(|&n| n.ilog2() as usize)
    };
    let engines: [&mut dyn Engine<_>; 9] = [
        &mut Bfs::new(),
        &mut Bfs::new().dense(),
        &mut Dijkstra::new(),
        &mut Dijkstra::new().dense(),
        &mut AStar::new(Zero),
        &mut AnytimeAStar::new(Zero, 2.0),
        &mut Beam::new(Zero, usize::MAX),
        &mut Dp::new(),
        &mut Layered::new(),
    ];
    for engine in engines {
        assert_eq!(
            engine.solve(&tree(1 << 30)).unwrap().status(),
            Status::Stopped(StopReason::Allocation)
        );
        assert_eq!(engine.solve(&tree(1 << 10)).unwrap().cost(), Some(10));
    }
}
