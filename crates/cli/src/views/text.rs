//! Makes the output of a running program safe to show.

use testpilot_workspace::text::clean;

/// [`clean`], for bytes that arrive in pieces.
#[derive(Default)]
pub struct StreamCleaner {
    /// The start of a character, or of a line ending, whose rest has not arrived.
    unfinished: Vec<u8>,
}

impl StreamCleaner {
    pub fn push(&mut self, bytes: &[u8]) -> String {
        self.unfinished.extend(bytes);
        let cut_short = self.unfinished.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        let held = if self.unfinished.ends_with(b"\r") { 1 } else { cut_short };
        let ready: Vec<u8> = self.unfinished.drain(..self.unfinished.len() - held).collect();
        clean(&String::from_utf8_lossy(&ready).replace("\r\n", "\n"))
    }
}
