//! The table that all threads share, from positions to what is known of their nimbers.
//!
//! Keys are whole positions, so no answer rests on a hash. Each entry is a sequence lock that
//! nobody waits for: a reader that meets a writer learns nothing, and a writer that loses a race
//! drops its knowledge. The table may thus forget, but is never wrong.
//!
//! A load or a store touches one bucket, of one to five cache lines.
//!
//! Tested by `racing_threads_never_read_a_torn_or_foreign_entry` and `resizing_keeps_every_entry`.

#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering, fence};

use memmap2::{MmapMut, MmapRaw};

use super::bits::Bits;
use super::cpu::Cpu;
use super::knowledge::Knowledge;
use crate::game::fault::{Fault, Result};

const WORD_BYTES: usize = size_of::<AtomicU64>();
const LINE_WORDS: usize = 8;

/// An entry's first word. From the low end: the knowledge, the position's size in 8 bits, and a
/// version in 32 that is odd while the key is being written.
#[derive(Clone, Copy, PartialEq)]
struct Header(u64);

impl Header {
    const UNUSED: Self = Self(0);
    const LARGEST_SIZE: u32 = 255;
    const VERSION_STEP: u64 = 1 << 32;

    #[inline(always)]
    fn knowledge(self) -> Knowledge {
        Knowledge::read_from(self.0)
    }

    #[inline(always)]
    fn with(self, knowledge: Knowledge) -> Self {
        Self(knowledge.written_to(self.0))
    }

    /// Orders entries by size first: a small position is cheap to work out again.
    #[inline(always)]
    fn worth(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn is_locked(self) -> bool {
        self.0 & Self::VERSION_STEP != 0
    }

    #[inline(always)]
    fn locked(self) -> Self {
        Self(self.0.wrapping_add(Self::VERSION_STEP))
    }

    /// The header of the position that takes this one's place, once the lock is released.
    #[inline(always)]
    fn successor(self, size: u32, knowledge: Knowledge) -> Self {
        let version = self.0.wrapping_add(2 * Self::VERSION_STEP) & !(Self::VERSION_STEP - 1);
        let size = u64::from(size.min(Self::LARGEST_SIZE)) << Knowledge::BITS;
        Self(version | size | knowledge.written_to(0))
    }
}

/// Words that start with a header and a key.
#[derive(Clone, Copy)]
struct Entry<'a, const W: usize>(&'a [AtomicU64]);

impl<const W: usize> Entry<'_, W> {
    const WORDS: usize = 1 + W;

    /// The key, which a writer may have torn.
    #[inline(always)]
    fn peek_key(self) -> Bits<W> {
        Bits::from_fn(
            #[inline(always)]
            |word| self.0[word + 1].load(Ordering::Relaxed),
        )
    }

    /// The header and the key, unless a writer is at work.
    #[inline(always)]
    fn read(self) -> Option<(Header, Bits<W>)> {
        let header = Header(self.0[0].load(Ordering::Acquire));
        let key = self.peek_key();
        // Pairs with the fence in `replace`: whoever saw part of a new key also sees its lock.
        fence(Ordering::Acquire);
        let is_whole = !header.is_locked() && self.0[0].load(Ordering::Relaxed) == header.0;
        is_whole.then_some((header, key))
    }

    #[inline(always)]
    fn swap_header(self, old: Header, new: Header) -> bool {
        self.0[0].compare_exchange(old.0, new.0, Ordering::AcqRel, Ordering::Relaxed).is_ok()
    }

    /// Gives the entry to another position, unless its header is no longer `old`.
    #[inline(always)]
    fn replace(self, old: Header, key: Bits<W>, knowledge: Knowledge) -> bool {
        debug_assert!(!old.is_locked());
        if !self.swap_header(old, old.locked()) {
            return false;
        }
        fence(Ordering::Release);
        for word in 0..W {
            self.0[word + 1].store(key.0[word], Ordering::Relaxed);
        }
        self.0[0].store(old.successor(key.len(), knowledge).0, Ordering::Release);
        true
    }
}

pub struct Table<const W: usize> {
    /// Raw, because threads write to it through a shared reference.
    memory: MmapRaw,
    buckets: usize,
}

impl<const W: usize> Table<W> {
    /// Whole cache lines, with room for at least three entries.
    const BUCKET_WORDS: usize = match W {
        1 => LINE_WORDS,
        2..=4 => 2 * LINE_WORDS,
        _ => 5 * LINE_WORDS,
    };
    const BUCKET_BYTES: usize = Self::BUCKET_WORDS * WORD_BYTES;
    /// Entries in a bucket.
    const WAYS: usize = Self::BUCKET_WORDS / Entry::<W>::WORDS;

    pub fn new(bytes: usize) -> Result<Self> {
        let buckets = (bytes / Self::BUCKET_BYTES).max(1);
        let memory = MmapMut::map_anon(buckets * Self::BUCKET_BYTES)
            .map(MmapRaw::from)
            .map_err(|_| Fault::NoMemory { bytes })?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, buckets })
    }

    pub fn bytes(&self) -> usize {
        self.memory.len()
    }

    /// How many entries a table of this size has room for.
    pub fn capacity(bytes: usize) -> usize {
        bytes / Self::BUCKET_BYTES * Self::WAYS
    }

    #[inline(always)]
    #[allow(unsafe_code, reason = "memory from the operating system")]
    fn bucket(&self, index: usize) -> &[AtomicU64] {
        let start = self.memory.as_mut_ptr().cast::<AtomicU64>();
        // SAFETY: the map is page-aligned, zeroed, writable, and lives as long as `self`. The
        // pointer comes from no reference, and the memory is only ever used as these atomics.
        let words = unsafe { std::slice::from_raw_parts(start, self.memory.len() / WORD_BYTES) };
        &words[index * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS]
    }

    /// The one bucket that may hold `key`.
    #[inline(always)]
    fn home(&self, key: Bits<W>) -> &[AtomicU64] {
        // Scales the hash to the number of buckets, without a division.
        let index = (u128::from(key.hash()) * self.buckets as u128) >> u64::BITS;
        self.bucket(index as usize)
    }

    #[inline(always)]
    fn entry(bucket: &[AtomicU64], way: usize) -> Entry<'_, W> {
        Entry(&bucket[way * Entry::<W>::WORDS..])
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, key: Bits<W>) {
        let bucket = self.home(key);
        for line in 0..Self::BUCKET_WORDS / LINE_WORDS {
            cpu.prefetch(&bucket[LINE_WORDS * line]);
        }
    }

    #[inline(always)]
    pub fn get(&self, key: Bits<W>) -> Knowledge {
        let bucket = self.home(key);
        // A first look without branches finds the only entry worth reading with care.
        let mut found = 0;
        for way in 1..Self::WAYS {
            found = select_unpredictable(Self::entry(bucket, way).peek_key() == key, way, found);
        }
        match Self::entry(bucket, found).read() {
            Some((header, stored)) if stored == key => header.knowledge(),
            _ => Knowledge::default(),
        }
    }

    /// Adds knowledge, in place of the smallest position if need be; a lost race only forgets.
    /// Says whether an unused entry was taken.
    #[inline(always)]
    pub fn put(&self, key: Bits<W>, knowledge: Knowledge) -> bool {
        debug_assert!(!key.is_empty(), "the empty key marks an unused entry");
        let mut smallest: Option<(Entry<W>, Header)> = None;
        for words in self.home(key).chunks_exact(Entry::<W>::WORDS) {
            let entry = Entry(words);
            let Some((header, stored)) = entry.read() else { continue };
            if stored == key {
                entry.swap_header(header, header.with(header.knowledge().and(knowledge)));
                return false;
            }
            if smallest.is_none_or(|(_, least)| header.worth() < least.worth()) {
                smallest = Some((entry, header));
            }
        }
        let Some((entry, old)) = smallest else { return false };
        entry.replace(old, key, knowledge) && old == Header::UNUSED
    }

    /// The same knowledge in a table of another size, as far as its buckets have room.
    pub fn resized(&self, bytes: usize, threads: usize) -> Result<Self> {
        let resized = Self::new(bytes)?;
        let share = self.buckets.div_ceil(threads);
        let copy_share = |start: usize| {
            for index in start..self.buckets.min(start + share) {
                for (key, knowledge) in self.entries_of(index) {
                    resized.put(key, knowledge);
                }
            }
        };
        std::thread::scope(|scope| {
            for start in (0..self.buckets).step_by(share) {
                let helper =
                    std::thread::Builder::new().spawn_scoped(scope, move || copy_share(start));
                if helper.is_err() {
                    copy_share(start);
                }
            }
        });
        Ok(resized)
    }

    /// All that it knows, if no thread is writing.
    pub fn entries(&self) -> impl Iterator<Item = (Bits<W>, Knowledge)> {
        (0..self.buckets).flat_map(|index| self.entries_of(index))
    }

    #[inline(always)]
    fn entries_of(&self, bucket: usize) -> impl Iterator<Item = (Bits<W>, Knowledge)> {
        let slots = self.bucket(bucket).chunks_exact(Entry::<W>::WORDS);
        let used =
            slots.filter_map(|words| Entry(words).read().filter(|read| read.0 != Header::UNUSED));
        used.map(|(header, key)| (key, header.knowledge()))
    }
}
