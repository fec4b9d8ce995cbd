//! How much one case may use.

/// About a million turns of a simple loop.
pub const CASE_FUEL: u64 = 2_000_000_000;
pub const RETRY_FACTOR: u64 = 10;
pub const CASE_OUTPUT_BYTES: u64 = 1 << 20;
