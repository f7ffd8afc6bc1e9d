//! Makes glibc give freed memory back, so that the resident size follows the memory budget.
//!
//! By default it raises the size from which it maps blocks up to 32 MiB, and keeps smaller ones in
//! per-thread pools when they are freed. docs/performance.md has the effect.

/// Must come before other threads are started.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub(crate) fn release_freed_memory() {
    // SAFETY: these calls take plain numbers, lock what they change, and leave live blocks alone.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10) };
    // Below this, a stream's buffers would be returned and fetched again for every message.
    unsafe { libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20) };
    // Each pool keeps what its threads have freed, and by default there are eight for each core.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 2) };
    // Not on the blocking pool, whose idle threads take work in turn and so would all stay alive.
    std::thread::spawn(|| {
        loop {
            std::thread::sleep(std::time::Duration::from_secs(1));
            unsafe { libc::malloc_trim(0) };
        }
    });
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn release_freed_memory() {}
