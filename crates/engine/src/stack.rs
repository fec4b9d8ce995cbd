//! Syntax trees are walked and dropped recursively, and a Windows main thread has only 1 MB of stack.

use testpilot_report::Error;

const STACK_BYTES: usize = 128 << 20;

pub fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread.map_err(Error::sandbox)?.join().unwrap_or_else(|_| Err(Error::sandbox("an internal error")))
    })
}
