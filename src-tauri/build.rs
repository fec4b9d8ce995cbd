fn main() -> std::io::Result<()> {
    // The pages are embedded from here. An empty folder lets clippy and the tests run before `npm run build` has.
    std::fs::create_dir_all("../ui/dist")?;
    println!("cargo::rerun-if-changed=../ui/dist");
    tauri_build::build();
    Ok(())
}
