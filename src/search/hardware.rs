//! Huge pages and prefetching. Large searches wait on memory more than they compute.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};

use bytemuck::Pod;
use memmap2::MmapMut;

pub const HUGE_PAGE: usize = 2 << 20;

/// A zeroed array mapped from the system, and returned to it when dropped. Where it is large
/// enough it lies on huge pages, which spare a random access its walk of the page tables.
pub struct Pages<T> {
    map: MmapMut,
    used: Range<usize>,
    element: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(length: usize) -> Self {
        let bytes = length * size_of::<T>();
        let alignment = if bytes >= HUGE_PAGE { HUGE_PAGE } else { 1 };
        // The slack for alignment is never touched, so it takes no memory.
        let map = MmapMut::map_anon(bytes + alignment - 1).expect("the system has address space");
        let start = map.as_ptr().align_offset(alignment);
        // Only advice: a kernel without huge pages refuses it, and small ones serve.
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
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads and writes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
