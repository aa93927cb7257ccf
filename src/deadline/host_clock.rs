//! The clock under `--cfg certoku_host_clock`: a function that the host of a WebAssembly module supplies.

use std::time::Duration;

#[expect(unsafe_code, reason = "an import can only be declared so; this one takes no pointer")]
#[link(wasm_import_module = "certoku")]
unsafe extern "C" {
    /// A clock that never goes back, such as `performance.now`.
    safe fn milliseconds() -> f64;
}

/// As much of the standard `Instant` as a deadline needs.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Instant(Duration);

impl Instant {
    pub(super) fn now() -> Self {
        Self(Duration::try_from_secs_f64(milliseconds() / 1000.0).unwrap_or_default())
    }

    pub(super) fn checked_add(self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }

    pub(super) fn saturating_duration_since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
