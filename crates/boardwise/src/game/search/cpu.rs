//! The few operations that special instructions speed up, chosen at run time.
//!
//! `every_width_and_processor_agrees_with_the_plain_mex` runs each kind that the machine has.
#![allow(unsafe_code, reason = "the vector-instruction edge")]

/// For each of 32 vertices, the vertices it leaves free, a byte at a time: `[byte][vertex]`.
pub type Planes = [[u8; 32]; 4];

pub trait Cpu: Copy + Send + Sync {
    /// Calls `work` from a function compiled for this processor. What is inlined there gains.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// The bits of `value` under `mask`, packed together.
    fn pack(self, value: u64, mask: u64) -> u64;

    /// For each vertex, how many of `free` it leaves free.
    fn sizes(self, planes: &Planes, free: u32) -> [u8; 32];

    /// The vertices whose size is below `bound`.
    fn below(self, sizes: &[u8; 32], bound: u8) -> u32;

    fn prefetch<T>(self, _: &T) {}

    /// Sets the bits of `other`. Both have the same multiple of four words.
    #[inline(always)]
    fn set(self, words: &mut [u64], other: &[u64]) {
        for index in 0..words.len() {
            words[index] |= other[index];
        }
    }

    /// Likewise clears them.
    #[inline(always)]
    fn clear(self, words: &mut [u64], other: &[u64]) {
        for index in 0..words.len() {
            words[index] &= !other[index];
        }
    }
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn pack(self, value: u64, mask: u64) -> u64 {
        let mut packed = 0;
        let mut left = value & mask;
        while left != 0 {
            let below_lowest = !left & (left - 1);
            packed |= 1 << (mask & below_lowest).count_ones();
            left &= left - 1;
        }
        packed
    }

    #[inline(always)]
    fn sizes(self, planes: &Planes, free: u32) -> [u8; 32] {
        let free = free.to_le_bytes();
        std::array::from_fn(|vertex| {
            (0..4).map(|byte| (planes[byte][vertex] & free[byte]).count_ones() as u8).sum()
        })
    }

    #[inline(always)]
    fn below(self, sizes: &[u8; 32], bound: u8) -> u32 {
        (0..32).fold(0, |set, vertex| set | u32::from(sizes[vertex] < bound) << vertex)
    }
}

#[cfg(target_arch = "x86_64")]
pub use x86::X86;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Cpu, Planes};

    /// Proof that the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT, and if `WIDE`, AVX-512.
    #[derive(Clone, Copy)]
    pub struct X86<const WIDE: bool>(());

    impl<const WIDE: bool> X86<WIDE> {
        pub fn detect() -> Option<Self> {
            let found = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt");
            let is_wide = is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512bw");
            (found && (is_wide || !WIDE)).then_some(Self(()))
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[inline(never)]
    fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw")]
    #[inline(never)]
    fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn vector(quad: [u64; 4]) -> __m256i {
        // SAFETY: both are 32 bytes, of which any pattern is valid.
        unsafe { std::mem::transmute(quad) }
    }

    #[inline(always)]
    fn quad(vector: __m256i) -> [u64; 4] {
        // SAFETY: as above.
        unsafe { std::mem::transmute(vector) }
    }

    impl<const WIDE: bool> Cpu for X86<WIDE> {
        #[inline(always)]
        fn run<T>(self, work: impl FnOnce() -> T) -> T {
            // SAFETY: `self` proves the features.
            unsafe { if WIDE { with_avx512(work) } else { with_avx2(work) } }
        }

        #[inline(always)]
        fn pack(self, value: u64, mask: u64) -> u64 {
            // SAFETY: `self` proves BMI2.
            unsafe { _pext_u64(value, mask) }
        }

        #[inline(always)]
        fn sizes(self, planes: &Planes, free: u32) -> [u8; 32] {
            // SAFETY: `self` proves AVX2; each load and the result are exactly 32 bytes.
            unsafe {
                // A shuffle looks up how many bits each half of a byte has.
                let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                    0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                ));
                let nibble = _mm256_set1_epi8(0x0F);
                let mut total = _mm256_setzero_si256();
                for byte in 0..4 {
                    let plane = _mm256_loadu_si256(planes[byte % 4].as_ptr().cast());
                    let free_byte = _mm256_set1_epi8((free >> (8 * byte)) as i8);
                    let left = _mm256_and_si256(plane, free_byte);
                    let low = _mm256_and_si256(left, nibble);
                    let high = _mm256_and_si256(_mm256_srli_epi16(left, 4), nibble);
                    let low_count = _mm256_shuffle_epi8(ones, low);
                    let high_count = _mm256_shuffle_epi8(ones, high);
                    total = _mm256_add_epi8(total, _mm256_add_epi8(low_count, high_count));
                }
                std::mem::transmute::<__m256i, [u8; 32]>(total)
            }
        }

        #[inline(always)]
        fn below(self, sizes: &[u8; 32], bound: u8) -> u32 {
            // SAFETY: `self` proves AVX2, and the load is exactly 32 bytes.
            unsafe {
                let sizes = _mm256_loadu_si256(sizes.as_ptr().cast());
                _mm256_movemask_epi8(_mm256_cmpgt_epi8(_mm256_set1_epi8(bound as i8), sizes)) as u32
            }
        }

        // Left to itself, the compiler takes these a word at a time.
        #[inline(always)]
        fn set(self, words: &mut [u64], other: &[u64]) {
            let (quads, others) = (words.as_chunks_mut::<4>().0, other.as_chunks::<4>().0);
            for index in 0..quads.len() {
                // SAFETY: `self` proves AVX2.
                let union = unsafe { _mm256_or_si256(vector(quads[index]), vector(others[index])) };
                quads[index] = quad(union);
            }
        }

        #[inline(always)]
        fn clear(self, words: &mut [u64], other: &[u64]) {
            let (quads, others) = (words.as_chunks_mut::<4>().0, other.as_chunks::<4>().0);
            for index in 0..quads.len() {
                // SAFETY: `self` proves AVX2.
                let left =
                    unsafe { _mm256_andnot_si256(vector(others[index]), vector(quads[index])) };
                quads[index] = quad(left);
            }
        }

        #[inline(always)]
        fn prefetch<T>(self, place: &T) {
            // SAFETY: a prefetch reads nothing, and SSE is part of x86-64.
            unsafe { _mm_prefetch(std::ptr::from_ref(place).cast(), _MM_HINT_T0) }
        }
    }
}
