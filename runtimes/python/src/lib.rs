//! CPython for WASI with pytest: snapshotted, compiled for this target, and embedded. `build/` has the recipe.

mod engine_config;

pub use engine_config::engine_config;

/// The compiled component, compressed with zstd.
pub static COMPONENT: &[u8] = include_bytes!(concat!(env!("RUNTIME_DIR"), "/component.zst"));

static LIBRARY: &[u8] = include_bytes!(concat!(env!("RUNTIME_DIR"), "/library.bin"));

/// One file of the standard library, or of pytest.
pub struct LibraryFile {
    /// Where the guest sees it, without the leading slash.
    pub path: &'static str,
    /// Its size once unpacked.
    pub size: usize,
    start: usize,
    end: usize,
}

impl LibraryFile {
    /// Its content, compressed with zstd.
    pub fn packed(&self) -> &'static [u8] {
        &LIBRARY[self.start..self.end]
    }
}

// Defines COMPONENT_SIZE and COMPONENT_XXH3 (of the unpacked component), and LIBRARY_FILES.
include!(concat!(env!("RUNTIME_DIR"), "/index.rs"));
