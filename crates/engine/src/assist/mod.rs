//! A model's reading of the prose, as cases and as solutions. It only proposes, and the sandbox checks each of them.
//!
//! `tasks` chooses what it is asked about. `solutions` has it solve each task from the specification alone, and `cases`
//! believes its other claims only where those solutions agree. `differences` and `properties` look beyond its cases.

mod cases;
mod differences;
mod examined;
mod properties;
mod purposes;
mod solutions;
mod tasks;

pub use cases::{CheckedCases, examine};
pub use differences::{examine_differences, gather_consensus};
pub use examined::Examined;
pub use properties::try_properties;
pub use purposes::intended_tasks;
pub use tasks::specified_tasks;
