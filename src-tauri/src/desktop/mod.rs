//! What the operating system shows and tells: the window, its menus and dialogs, and the log.

pub mod dialogs;
pub mod logging;
pub mod menu;
pub mod signal;
pub mod window;
