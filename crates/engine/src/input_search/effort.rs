//! How long a search goes on.

/// Bounded by counts and fuel, so that every machine finds the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Effort {
    pub targets: usize,
    pub(super) rounds: usize,
    pub(super) inputs_per_round: usize,
    pub(super) shrinking_rounds: usize,
    /// Inputs that may run out of fuel before a target is given up.
    pub(super) stuck_inputs: usize,
}

impl Effort {
    /// For every run.
    pub const QUICK: Self = Self { targets: 25, rounds: 4, inputs_per_round: 24, shrinking_rounds: 5, stuck_inputs: 3 };
    /// For one function, beside a model's far longer wait, and for code that rests on answers alone.
    pub const MODERATE: Self = Self { rounds: 8, stuck_inputs: 10, ..Self::THOROUGH };
    /// For cases that are to be kept.
    pub const THOROUGH: Self =
        Self { targets: 200, rounds: 40, inputs_per_round: 64, shrinking_rounds: 30, stuck_inputs: 40 };
}
