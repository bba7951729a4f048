//! Memory for large tables that are read all over.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// The size of a huge page on most systems.
const HUGE_PAGE: usize = 2 << 20;

/// A fixed number of items. Once they fill a huge page the system is asked to use those, since with small
/// pages much of the time of a scattered look-up goes in translating its address.
pub(crate) enum Pages<T> {
    Small(Box<[T]>),
    Huge(MmapMut),
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(count: usize) -> Pages<T> {
        let bytes = count * size_of::<T>();
        match (bytes >= HUGE_PAGE).then(|| MmapMut::map_anon(bytes)) {
            Some(Ok(memory)) => {
                #[cfg(target_os = "linux")]
                let _ = memory.advise(memmap2::Advice::HugePage);
                Pages::Huge(memory)
            }
            _ => Pages::Small(vec![T::zeroed(); count].into()),
        }
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Pages<T> {
        Pages::Small(Box::default())
    }
}

impl<T: Pod> Clone for Pages<T> {
    fn clone(&self) -> Pages<T> {
        let mut copy = Pages::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Pages::Small(items) => items,
            Pages::Huge(memory) => bytemuck::cast_slice(memory),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Pages::Small(items) => items,
            Pages::Huge(memory) => bytemuck::cast_slice_mut(memory),
        }
    }
}
