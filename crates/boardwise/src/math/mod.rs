//! Number theory, exact and modular.

pub mod big;
pub mod binomial;
mod convolution;
pub mod decimal;
mod factorial;
pub mod factoring;
mod fault;
pub mod modular;
mod pfaffian;
pub mod primes;
pub mod quotient;
pub mod ring;

pub use fault::{Fault, Result};

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// log₂ C(n, k), or a little more; for estimating costs.
pub fn log2_binomial(n: f64, k: f64) -> f64 {
    let k = k.min(n - k);
    if k <= 0.0 {
        0.0
    } else {
        k * (n / k).log2() - (n - k) * (-k / n).ln_1p() / std::f64::consts::LN_2
    }
}

/// Runs two jobs, side by side if there are threads to share between them.
fn both<A: Send, B>(
    threads: usize,
    one: impl FnOnce(usize) -> A + Send,
    other: impl FnOnce(usize) -> B,
) -> (A, B) {
    if threads < 2 {
        return (one(1), other(1));
    }
    // Whichever thread gets to it runs it, as the system may refuse a new one.
    let job = std::sync::Mutex::new(Some(one));
    let run = || job.lock().ok()?.take().map(|one| one(threads / 2));
    std::thread::scope(|scope| {
        let helper = std::thread::Builder::new().spawn_scoped(scope, run);
        let other = other(threads - threads / 2);
        let one = match helper {
            Ok(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => run(),
        };
        (one.expect("the job runs exactly once"), other)
    })
}
