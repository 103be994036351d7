//! Knowing cheaply whether the call stack has room for one more call of a recurrence.

use std::mem::MaybeUninit;

/// The least room that a call is given.
const MIN_RESERVE: usize = 256 << 10;
/// The least that is added when the room is used up.
const MIN_SEGMENT: usize = 16 << 20;
/// A frame up to this size needs no attention.
const SMALL_FRAME: usize = 16 << 10;

/// An address in the frame of the function that calls this.
#[inline(always)]
pub(super) fn here() -> usize {
    let local = MaybeUninit::<u8>::uninit();
    local.as_ptr().addr()
}

/// The stretch of stack that is in use. It grows toward lower addresses.
///
/// Half of it is kept in reserve, since a call that asks for no other value shows its frame to
/// nobody. Where frames are seen to be large, the reserve is twice the largest.
#[derive(Clone, Copy)]
pub(super) struct Stack {
    top: usize,
    size: usize,
    /// The bytes in use on the earlier stretches.
    earlier: usize,
    /// A call from below this address needs a new stretch.
    floor: usize,
    largest_frame: usize,
    /// Where the call that is running began.
    pub(super) caller: usize,
}

impl Stack {
    /// What is left of the thread's stack.
    #[inline]
    pub(super) fn new() -> Self {
        Self::from_here(0, SMALL_FRAME)
    }

    fn from_here(earlier: usize, largest_frame: usize) -> Self {
        let (top, size) = (here(), stacker::remaining_stack().unwrap_or(0));
        let mut stack = Self { top, size, earlier, floor: 0, largest_frame, caller: top };
        stack.set_floor();
        stack
    }

    fn set_floor(&mut self) {
        let reserve = (self.size / 2).max(MIN_RESERVE).max(2 * self.largest_frame);
        self.floor = self.top.saturating_sub(self.size).saturating_add(reserve);
    }

    /// The bytes in use.
    pub(super) fn bytes(&self) -> usize {
        self.earlier + self.top.saturating_sub(self.caller)
    }

    /// Whether a call may begin at the address `here`, without a closer look.
    #[inline(always)]
    pub(super) fn is_roomy(&self, here: usize) -> bool {
        here >= self.floor && self.caller.wrapping_sub(here) <= SMALL_FRAME
    }

    /// Takes note of the frame that ends at `here`, and gives the size of a new stretch if the next
    /// call needs one.
    pub(super) fn stretch_for(&mut self, here: usize) -> Option<usize> {
        self.largest_frame = self.largest_frame.max(self.caller.saturating_sub(here));
        self.caller = here;
        self.set_floor();
        (here < self.floor).then(|| self.largest_frame.saturating_mul(16).max(MIN_SEGMENT))
    }

    /// The stretch that has just been entered from this one.
    pub(super) fn next(&self) -> Self {
        Self::from_here(self.bytes(), self.largest_frame)
    }

    /// Comes back to an `earlier` stretch, and keeps what was learnt of the frames.
    pub(super) fn return_to(&mut self, earlier: Self) {
        *self = Self { largest_frame: self.largest_frame, ..earlier };
        self.set_floor();
    }
}
