//! Growing vectors so that a refused allocation stops the search instead of aborting the process.

use crate::model::{Halt, StopReason};

#[inline(always)]
#[allow(unsafe_code, reason = "it spares each push a second test, and the code to grow again")]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Halt> {
    let len = items.len();
    if len == items.capacity() {
        enlarge(items)?;
    }
    // SAFETY: there was room for one more, or `enlarge` has made some.
    unsafe {
        items.as_mut_ptr().add(len).write(item);
        items.set_len(len + 1);
    }
    Ok(())
}

/// Pushes `item` if `wanted`, which is hard to predict, and so takes no branch on it.
#[inline(always)]
#[allow(unsafe_code, reason = "`truncate` compiles to that very branch")]
pub(crate) fn push_if<T>(items: &mut Vec<T>, wanted: bool, item: T) -> Result<(), Halt> {
    let len = items.len();
    push(items, item)?;
    if std::mem::needs_drop::<T>() {
        items.truncate(len + usize::from(wanted));
    } else {
        // SAFETY: the vector has `len + 1` items.
        unsafe { items.set_len(len + usize::from(wanted)) };
    }
    Ok(())
}

#[cold]
#[inline(never)]
pub(crate) fn enlarge<T>(items: &mut Vec<T>) -> Result<(), Halt> {
    if items.capacity() == 0 && size_of::<T>() <= 64 {
        // A tiny search spends much of its time here, and this is the allocator's quickest way.
        *items = Vec::with_capacity(16);
        return Ok(());
    }
    let len = items.len();
    // Near the end of the address space, a small step may fit where a doubling does not.
    if reserve(items, step(len, size_of::<T>())).is_ok() {
        Ok(())
    } else {
        reserve(items, len / 8 + 1)
    }
}

/// By how many items of this `size` to grow. Room that is never written costs nothing, while each
/// move within the allocator's heap copies the vector and touches fresh pages.
#[inline(never)]
fn step(len: usize, size: usize) -> usize {
    (if (64 << 10..8 << 20).contains(&(len * size)) { 3 * len } else { len }).max(16)
}

#[inline(never)]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Halt> {
    if items.try_reserve_exact(more).is_ok() { Ok(()) } else { Err(refused()) }
}

#[cold]
#[inline(never)]
fn refused() -> Halt {
    StopReason::Allocation.into()
}

#[inline(never)]
pub(crate) fn append<T>(items: &mut Vec<T>, more: &mut Vec<T>) -> Result<(), Halt> {
    items.try_reserve(more.len()).map_err(|_| StopReason::Allocation)?;
    items.append(more);
    Ok(())
}

#[inline(never)]
pub(crate) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, Halt> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    items.resize(len, item);
    Ok(items)
}

pub(crate) fn collect<T>(from: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Halt> {
    let mut items = Vec::new();
    reserve(&mut items, from.len())?;
    items.extend(from);
    Ok(items)
}

/// The bytes in use. Limits count these and not capacities, which are not resident until they are
/// written, and which differ between a fresh engine and a reused one.
#[inline]
pub(crate) fn bytes<T>(items: &[T]) -> usize {
    size_of_val(items)
}
