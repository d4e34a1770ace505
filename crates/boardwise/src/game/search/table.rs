//! The table that all threads share. Keys are whole positions, so no answer rests on a hash.

use std::sync::atomic::{AtomicU64, Ordering, fence};

use memmap2::MmapMut;

use super::bits::Bits;
use super::cpu::Cpu;
use crate::game::fault::{Fault, Result};

/// What is known of a position's nimber: its value, or some that it is not.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Knowledge(u32);

impl Knowledge {
    const EXACT: u32 = 1 << 23;

    pub fn is(nimber: u32) -> Self {
        Self(Self::EXACT | nimber)
    }

    /// Too large a nimber to note is simply forgotten.
    pub fn is_not(nimber: u32) -> Self {
        Self(if nimber < 23 { 1 << nimber } else { 0 })
    }

    #[inline(always)]
    pub fn nimber(self) -> Option<u32> {
        self.0.checked_sub(Self::EXACT)
    }

    #[inline(always)]
    pub fn has(self, nimber: u32) -> Option<bool> {
        match self.nimber() {
            Some(known) => Some(known == nimber),
            None => (self.0 & Self::is_not(nimber).0 != 0).then_some(false),
        }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        if self.0.max(other.0) >= Self::EXACT {
            Self(self.0.max(other.0))
        } else {
            Self(self.0 | other.0)
        }
    }
}

// An entry is a header and a key. The header holds the knowledge, the position's size, and a
// version that is odd while the key is being written: a sequence lock.
const KNOWLEDGE: u64 = (1 << 24) - 1;
const SIZE_SHIFT: u32 = 24;
const VERSION: u64 = 1 << 32;

pub struct Table<const W: usize> {
    memory: MmapMut,
    buckets: usize,
}

impl<const W: usize> Table<W> {
    /// Words in a bucket: whole cache lines.
    const BUCKET: usize = if W == 1 {
        8
    } else if W <= 4 {
        16
    } else {
        40
    };
    const WAYS: usize = Self::BUCKET / (W + 1);

    pub fn new(bytes: usize) -> Result<Self> {
        let buckets = (bytes / 8 / Self::BUCKET).max(1);
        let memory =
            MmapMut::map_anon(buckets * Self::BUCKET * 8).map_err(|_| Fault::NoMemory { bytes })?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, buckets })
    }

    pub fn bytes(&self) -> usize {
        self.memory.len()
    }

    pub fn capacity(&self) -> usize {
        self.buckets * Self::WAYS
    }

    #[inline(always)]
    #[allow(unsafe_code, reason = "memory from the operating system")]
    fn bucket(&self, index: usize) -> &[AtomicU64] {
        // SAFETY: the map is page-aligned, zeroed, writable, and only ever used as these atomics.
        let words: &[AtomicU64] = unsafe {
            std::slice::from_raw_parts(self.memory.as_ptr().cast(), self.memory.len() / 8)
        };
        &words[index * Self::BUCKET..][..Self::BUCKET]
    }

    #[inline(always)]
    fn home(&self, key: Bits<W>) -> &[AtomicU64] {
        self.bucket(((u128::from(key.hash()) * self.buckets as u128) >> 64) as usize)
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, key: Bits<W>) {
        let bucket = self.home(key);
        for line in 0..Self::BUCKET / 8 {
            cpu.prefetch(&bucket[8 * line]);
        }
    }

    #[inline(always)]
    fn key(entry: &[AtomicU64]) -> Bits<W> {
        Bits::from_fn(
            #[inline(always)]
            |word| entry[word + 1].load(Ordering::Relaxed),
        )
    }

    /// The header and the key, unless a writer is at work.
    #[inline(always)]
    fn read(entry: &[AtomicU64]) -> Option<(u64, Bits<W>)> {
        let header = entry[0].load(Ordering::Acquire);
        let key = Self::key(entry);
        fence(Ordering::Acquire);
        (header & VERSION == 0 && entry[0].load(Ordering::Relaxed) == header)
            .then_some((header, key))
    }

    #[inline(always)]
    pub fn get(&self, key: Bits<W>) -> Knowledge {
        // A first look without branches finds the only entry worth reading with care.
        let (bucket, mut found) = (self.home(key), 0);
        for way in 1..Self::WAYS {
            found = std::hint::select_unpredictable(
                Self::key(&bucket[way * (W + 1)..]) == key,
                way,
                found,
            );
        }
        match Self::read(&bucket[found * (W + 1)..]) {
            Some((header, stored)) if stored == key => Knowledge((header & KNOWLEDGE) as u32),
            _ => Knowledge::default(),
        }
    }

    /// Adds knowledge, in place of the smallest position if need be; a lost race only forgets.
    /// Says whether an empty entry was taken.
    #[inline(always)]
    pub fn put(&self, key: Bits<W>, knowledge: Knowledge) -> bool {
        let swap = |entry: &[AtomicU64], old, new| {
            entry[0].compare_exchange(old, new, Ordering::AcqRel, Ordering::Relaxed).is_ok()
        };
        let mut smallest: Option<(&[AtomicU64], u64)> = None;
        for entry in self.home(key).chunks_exact(W + 1) {
            let Some((header, stored)) = Self::read(entry) else { continue };
            if stored == key {
                let known = Knowledge((header & KNOWLEDGE) as u32).and(knowledge);
                swap(entry, header, header & !KNOWLEDGE | u64::from(known.0));
                return false;
            }
            if smallest.is_none_or(|(_, least)| (header as u32) < least as u32) {
                smallest = Some((entry, header));
            }
        }
        let Some((entry, old)) =
            smallest.filter(|&(entry, old)| swap(entry, old, old.wrapping_add(VERSION)))
        else {
            return false;
        };
        fence(Ordering::Release);
        entry[1..].iter().zip(key.0).for_each(|(place, word)| place.store(word, Ordering::Relaxed));
        let version = old.wrapping_add(2 * VERSION) & !(VERSION - 1);
        entry[0].store(
            version | u64::from(key.len().min(255)) << SIZE_SHIFT | u64::from(knowledge.0),
            Ordering::Release,
        );
        old == 0
    }

    /// The same knowledge in a table of another size.
    pub fn resized(&self, bytes: usize, threads: usize) -> Result<Self> {
        let (larger, share) = (Self::new(bytes)?, self.buckets.div_ceil(threads));
        let copy = |start: usize| {
            let entries = (start..self.buckets.min(start + share))
                .flat_map(|index| self.bucket(index).chunks_exact(W + 1));
            for (header, key) in entries.filter_map(Self::read).filter(|&(header, _)| header != 0) {
                larger.put(key, Knowledge((header & KNOWLEDGE) as u32));
            }
        };
        std::thread::scope(|scope| {
            for start in (0..self.buckets).step_by(share) {
                if std::thread::Builder::new().spawn_scoped(scope, move || copy(start)).is_err() {
                    copy(start);
                }
            }
        });
        Ok(larger)
    }
}
