//! GraphML with yEd's extensions for shapes, labels and positions.

use std::io::{self, Write};

use crate::text::{FONT_SIZE, Xml};
use crate::{Shape, Tree};

const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:y="http://www.yworks.com/xml/graphml" xsi:schemaLocation="http://graphml.graphdrawing.org/xmlns http://www.yworks.com/xml/schema/graphml/1.1/ygraphml.xsd">
  <key attr.name="Description" attr.type="string" for="graph" id="d0"/>
  <key for="node" id="d1" yfiles.type="nodegraphics"/>
  <key for="edge" id="d2" yfiles.type="edgegraphics"/>"#;

pub fn write(tree: &Tree, out: &mut impl Write) -> io::Result<()> {
    let layout = tree.layout();
    writeln!(out, "{HEAD}")?;
    for (key, property) in tree.properties.iter().enumerate() {
        let name = Xml(property.name);
        writeln!(out, r#"  <key attr.name="{name}" attr.type="string" for="node" id="p{key}"/>"#)?;
    }
    writeln!(out, r#"  <graph edgedefault="directed" id="G">"#)?;
    writeln!(out, r#"    <data key="d0">{}</data>"#, Xml(&tree.title))?;
    for (index, (node, frame)) in tree.nodes().iter().zip(&layout.frames).enumerate() {
        let shape = match node.look.shape {
            Shape::Rectangle => "rectangle",
            Shape::Rounded => "roundrectangle",
            Shape::Ellipse => "ellipse",
            Shape::Hexagon => "hexagon",
            Shape::Diamond => "diamond",
            Shape::Trapezoid => "trapezoid",
        };
        write!(out, r#"    <node id="n{index}">"#)?;
        for (key, property) in tree.properties.iter().enumerate() {
            if let Some(value) = property.values.get(index).filter(|value| !value.is_empty()) {
                write!(out, r#"<data key="p{key}" xml:space="preserve">{}</data>"#, Xml(value))?;
            }
        }
        // yEd renders a label that starts with this tag, unless something invisible precedes it.
        let is_html = node.label.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("<html>"));
        writeln!(
            out,
            r#"<data key="d1"><y:ShapeNode><y:Geometry height="{}" width="{}" x="{}" y="{}"/><y:Fill color="{}" transparent="false"/><y:BorderStyle color="{}" type="{}" width="1.0"/><y:NodeLabel alignment="center" autoSizePolicy="content" fontFamily="Monospaced" fontSize="{FONT_SIZE}" modelName="internal" modelPosition="c" visible="true">{}{}</y:NodeLabel><y:Shape type="{shape}"/></y:ShapeNode></data></node>"#,
            frame.height as i64,
            frame.width as i64,
            (frame.x - frame.width / 2.0).round() as i64,
            (frame.y - frame.height / 2.0).round() as i64,
            node.look.fill,
            node.look.stroke,
            if node.look.dashed { "dashed" } else { "line" },
            if is_html { "\u{200b}" } else { "" },
            Xml(&node.label),
        )?;
    }
    for (parent, child) in tree.edges() {
        writeln!(
            out,
            r##"    <edge id="e{child}" source="n{parent}" target="n{child}"><data key="d2"><y:PolyLineEdge><y:LineStyle color="#8a94a3" type="line" width="1.0"/><y:Arrows source="none" target="standard"/></y:PolyLineEdge></data></edge>"##
        )?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}
