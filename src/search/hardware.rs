//! Huge pages and prefetching. Large searches are limited by memory latency, not by computation.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};

use bytemuck::Pod;
use memmap2::MmapMut;

pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// A zeroed array that is mapped from the operating system, and unmapped when dropped. A large one
/// uses huge pages, which reduce TLB misses.
pub(crate) struct Pages<T> {
    map: MmapMut,
    used: Range<usize>,
    element: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    pub(crate) fn zeroed(length: usize) -> Self {
        let bytes = length * size_of::<T>();
        let alignment = if bytes >= HUGE_PAGE { HUGE_PAGE } else { 1 };
        // The slack for alignment is never touched, so it takes no memory.
        let map = MmapMut::map_anon(bytes + alignment - 1).expect("the system has address space");
        let start = map.as_ptr().align_offset(alignment);
        // A kernel without huge pages refuses this advice, and ordinary pages work too.
        #[cfg(target_os = "linux")]
        if bytes >= HUGE_PAGE {
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Self { map, used: start..start + bytes, element: PhantomData }
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map[self.used.clone()])
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map[self.used.clone()])
    }
}

/// Starts loading `value` into the cache. docs/performance.md has the gain.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads and writes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
