//! Makes the report, and the tests to export, from the last snapshot and the history.

mod cases;
mod exported;
mod headline;
mod older_python;
mod report;

pub use exported::assemble_tests;
pub use report::assemble_report;
