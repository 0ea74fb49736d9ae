//! The languages that programs are written in.

/// A programming language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Any edition from 2021.
    Rust,
    /// C++17.
    Cpp,
    /// Python 3.9.
    Python,
}

impl Language {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::Rust, Self::Cpp, Self::Python];

    /// What outlines and the command call it.
    pub fn name(self) -> &'static str {
        ["rust", "cpp", "python"][self as usize]
    }

    /// How the names of its files end.
    pub fn extension(self) -> &'static str {
        ["rs", "cpp", "py"][self as usize]
    }

    /// The language of a name or an extension, in any case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let name = if matches!(&*name, "c++" | "cc" | "cxx") { "cpp" } else { &name };
        Self::ALL.into_iter().find(|known| known.name() == name || known.extension() == name)
    }
}
