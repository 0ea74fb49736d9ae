//! Rebuilds the server when the page changes.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
