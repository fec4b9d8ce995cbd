//! Makes the report, and the tests to export, from the last snapshot and the history.

mod cases;
mod exported;
mod headline;
mod illustrations;
mod older_python;
mod report;

pub use exported::assemble_tests;
pub use illustrations::illustrate;
pub use report::assemble_report;
