//! Graphviz's DOT.

use std::io::{self, Write};

use crate::text::Dot;
use crate::{Shape, Tree};

pub fn write(tree: &Tree, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "digraph tree {{")?;
    writeln!(
        out,
        r#"  graph [ordering=out, labelloc=t, fontname=monospace, label="{}"];"#,
        Dot(&tree.title)
    )?;
    writeln!(
        out,
        "  node [fontname=monospace, fontsize=11, height=0.3];\n  edge [arrowhead=none];"
    )?;
    for (index, node) in tree.nodes().iter().enumerate() {
        let (shape, rounded) = match node.look.shape {
            Shape::Rectangle => ("box", ""),
            Shape::Rounded => ("box", ",rounded"),
            Shape::Ellipse => ("ellipse", ""),
            Shape::Hexagon => ("hexagon", ""),
            Shape::Diamond => ("diamond", ""),
            Shape::Trapezoid => ("trapezium", ""),
        };
        let dashed = if node.look.dashed { ",dashed" } else { "" };
        writeln!(
            out,
            r#"  n{index} [label="{}", shape={shape}, style="filled{rounded}{dashed}", fillcolor="{}", color="{}"];"#,
            Dot(&node.label),
            node.look.fill,
            node.look.stroke
        )?;
    }
    tree.edges().try_for_each(|(parent, child)| writeln!(out, "  n{parent} -> n{child};"))?;
    writeln!(out, "}}")
}
