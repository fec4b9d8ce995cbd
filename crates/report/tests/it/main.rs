//! The catalogues against each other and against the source, and how a message is put into words and stored.

mod catalogues;
mod entries;
mod messages;
mod source;
