//! What the app remembers between runs. `store` reads and writes the files, and the others say what is in each.

pub mod answers;
pub mod assignment;
pub mod consent;
pub mod drafts;
pub mod exports;
pub mod history;
pub mod materials;
pub mod settings;
pub mod store;
