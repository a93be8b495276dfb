//! When to send a failed request again.

use crate::{Failure, FailureKind};

const MAX_RETRIES: u32 = 3;
const FIRST_WAIT_MS: u32 = 500;
/// A visitor is watching: past this, showing the failure beats waiting.
const LONGEST_WAIT_MS: u32 = 30_000;

/// The retries of one request.
#[derive(Clone, Debug, Default)]
pub struct Backoff {
    retries: u32,
}

impl Backoff {
    /// How long to wait before the next attempt, or `None` to give up. `jitter` is a random number from 0 to 1.
    pub fn next_wait_ms(&mut self, failure: &Failure, jitter: f64) -> Option<u32> {
        // Ollama can be started, but not in the next few seconds.
        if !failure.retryable || failure.kind == FailureKind::OllamaNotRunning || self.retries >= MAX_RETRIES {
            return None;
        }
        let doubled = FIRST_WAIT_MS << self.retries;
        self.retries += 1;
        let early = ((f64::from(doubled / 4) * jitter) as u32).min(doubled / 4);
        Some(failure.retry_after_ms.unwrap_or(doubled - early)).filter(|wait| *wait <= LONGEST_WAIT_MS)
    }
}
