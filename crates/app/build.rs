//! Rebuilds the server when a file is added to the page.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
