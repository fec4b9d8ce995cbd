//! Programs under any name, and saved in any way.

mod files;
