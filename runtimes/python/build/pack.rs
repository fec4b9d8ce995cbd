//! Writes the files that `src/lib.rs` embeds.

use std::fmt::Write;
use std::fs;
use std::path::Path;

const ZSTD_LEVEL: i32 = 6;

pub fn write(component: &[u8], library: &Path, out: &Path) -> crate::Result<()> {
    fs::write(out.join("component.zst"), zstd::bulk::compress(component, ZSTD_LEVEL)?)?;
    let mut index = format!("pub const COMPONENT_SIZE: usize = {};\n", component.len());
    writeln!(index, "pub const COMPONENT_XXH3: u64 = {};", xxhash_rust::xxh3::xxh3_64(component))?;

    // Each file is compressed alone, so that an import unpacks only what it reads.
    let mut packed = Vec::new();
    index.push_str("pub static LIBRARY_FILES: &[LibraryFile] = &[\n");
    for file in crate::files_under(library)? {
        let path = file.strip_prefix(library)?.to_string_lossy().replace('\\', "/");
        let content = fs::read(&file)?;
        let (size, start) = (content.len(), packed.len());
        packed.extend(zstd::bulk::compress(&content, ZSTD_LEVEL)?);
        writeln!(index, "LibraryFile {{ path: {path:?}, size: {size}, start: {start}, end: {} }},", packed.len())?;
    }
    index.push_str("];\n");
    fs::write(out.join("library.bin"), packed)?;
    Ok(fs::write(out.join("index.rs"), index)?)
}
