//! The entries of a certificate so far, which the provers share. Each position is written once.

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use rustc_hash::FxHashSet;

use super::bits::Bits;
use crate::game::fault::{Fault, Result};

/// Enough that threads seldom meet, and that one's growth needs little memory.
const SHARDS: usize = 64;

pub struct Ledger<'a, const W: usize> {
    shards: [Mutex<FxHashSet<[u64; W]>>; SHARDS],
    out: Mutex<&'a mut (dyn Write + Send)>,
    entries: AtomicU64,
    bytes: AtomicU64,
    most_bytes: u64,
}

impl<'a, const W: usize> Ledger<'a, W> {
    /// A key, its tag, and a share of the slots that a set keeps empty.
    const BYTES_PER_KEY: usize = (8 * W + 1) * 8 / 7 + 1;

    pub fn new(out: &'a mut (dyn Write + Send), most_bytes: u64) -> Self {
        Self {
            shards: std::array::from_fn(|_| Mutex::default()),
            out: Mutex::new(out),
            entries: 0.into(),
            bytes: 0.into(),
            most_bytes,
        }
    }

    fn shard(&self, key: Bits<W>) -> MutexGuard<'_, FxHashSet<[u64; W]>> {
        self.shards[key.hash() as usize % SHARDS].lock().expect("no prover panics with a lock")
    }

    pub fn has(&self, key: Bits<W>) -> bool {
        self.shard(key).contains(&key.0)
    }

    /// The shard stays locked until the entry is written, so that none that relies on it comes first.
    pub fn add(&self, key: Bits<W>, entry: &str) -> Result<()> {
        let mut shard = self.shard(key);
        let room = shard.capacity();
        if !shard.insert(key.0) {
            return Ok(());
        }
        let grown = ((shard.capacity() - room) * Self::BYTES_PER_KEY) as u64;
        if self.bytes.fetch_add(grown, Relaxed) + grown > self.most_bytes {
            return Err(Fault::NoMemoryToCertify);
        }
        self.entries.fetch_add(1, Relaxed);
        Ok(self.out.lock().expect("no prover panics with a lock").write_all(entry.as_bytes())?)
    }

    pub fn entries(&self) -> u64 {
        self.entries.load(Relaxed)
    }
}
