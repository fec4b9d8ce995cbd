//! The sandbox's promises, tested with real Python through the public API. One binary, since each links the runtime.

mod cache;
mod files;
mod guest;
mod isolation;
mod like_native_python;
mod limits;
mod processors;
