//! A labelled tree, its layout, and the files that show it.

mod dot;
mod graphml;
mod layout;
mod svg;
mod text;
mod tree;
mod wrap;

use std::io::{self, Write};

pub use layout::{Frame, Layout};
pub use tree::{Look, Node, Property, Shape, Tree};
pub use wrap::wrap;

/// A file format for a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A picture for browsers and documents.
    Svg,
    /// Graphviz, which lays the tree out itself.
    Dot,
    /// GraphML as yEd writes it, with shapes, labels and positions.
    Graphml,
}

impl Tree {
    /// Writes the diagram. `out` should be buffered.
    pub fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Svg => svg::write(self, out),
            Format::Dot => dot::write(self, out),
            Format::Graphml => graphml::write(self, out),
        }
    }
}
