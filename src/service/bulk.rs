//! Reads a problem's bulky fields once for all the calls that repeat them.
//!
//! Those fields are found in the request's bytes, which then are their key in the cache. The request
//! is first decoded without them, since decoding a long list takes as long as reading it. Only if
//! the cache lacks what they give is it decoded whole.

use std::any::Any;
use std::sync::Arc;

use super::failure::Failure;
use crate::solve::cache::{Cache, Key};
use crate::solve::host::{Host, with_checkpoints};

/// The bulky fields of the request that is being read.
#[derive(Clone, Copy)]
pub(crate) enum Bulk<'a> {
    /// They are too short to be worth caching.
    Short,
    /// The decoded request lacks them.
    LeftOut(&'a Cache, &'a [&'a [u8]]),
    Decoded(&'a Cache, &'a [&'a [u8]]),
}

struct Cached<T> {
    value: Arc<T>,
    /// The most memory that reading it took.
    peak_bytes: usize,
}

impl Bulk<'_> {
    pub(crate) fn is_left_out(self) -> bool {
        matches!(self, Self::LeftOut(..))
    }

    /// What `read` gives, which may come from the cache. Beside the bulky fields, it may depend only
    /// on `settings`, and on whatever `is_valid` checks.
    pub(crate) fn read<T: Any + Send + Sync>(
        self,
        settings: &[u8],
        is_valid: impl FnOnce(&T) -> bool,
        read: impl FnOnce(&mut dyn Host) -> Result<T, Failure>,
        host: &mut dyn Host,
    ) -> Result<Arc<T>, Failure> {
        let (Self::LeftOut(cache, fields) | Self::Decoded(cache, fields)) = self else {
            return read(host).map(Arc::new);
        };
        let content = [fields, &[settings]].concat();
        let key = Key::of_content(&content);
        if let Some(cached) = cache.get::<Cached<T>>(&key).filter(|cached| is_valid(&cached.value))
        {
            // The job is charged as if it had read it, so that it meets its limits in the same place.
            host.hold(cached.peak_bytes)?;
            return Ok(cached.value.clone());
        }
        if self.is_left_out() {
            return Err(Failure::NeedsBulk);
        }
        let mut peak_bytes = 0;
        let value = Arc::new(read(&mut with_checkpoints(host, |control, bytes, progress| {
            peak_bytes = peak_bytes.max(bytes);
            control.checkpoint(bytes, progress)
        }))?);
        cache.insert(&key, Arc::new(Cached { value: value.clone(), peak_bytes }), peak_bytes);
        Ok(value)
    }
}
