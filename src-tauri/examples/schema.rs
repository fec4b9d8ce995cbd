//! Prints the JSON Schema of all that crosses to the page. `cargo xtask types` turns it into TypeScript.

fn main() {
    println!("{:#}", testpilot_app::schema());
}
