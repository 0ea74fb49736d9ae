//! SVG, with presentation attributes only, so that it looks the same wherever it is shown.

use std::io::{self, Write};

use crate::text::{FONT_SIZE, LINE_HEIGHT, Xml, width};
use crate::{Frame, Look, Shape, Tree};

const MARGIN: f64 = 16.0;
const HEADING_LINE: f64 = 26.0;
const SWATCH: f64 = 26.0;

pub fn write(tree: &Tree, out: &mut impl Write) -> io::Result<()> {
    let layout = tree.layout();
    let entry_width = |meaning: &str| SWATCH + 6.0 + width(meaning) + 18.0;
    let legend_width: f64 = tree.legend.iter().map(|(_, meaning)| entry_width(meaning)).sum();
    let inner = layout.width.max(legend_width).max(width(&tree.title) * 1.2);
    let heading_lines = u8::from(!tree.title.is_empty()) + u8::from(!tree.legend.is_empty());
    let top = MARGIN + f64::from(heading_lines) * HEADING_LINE + 8.0;
    let across = (inner + 2.0 * MARGIN).ceil();
    let down = (top + layout.height + MARGIN).ceil();
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {across} {down}" role="img" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="{FONT_SIZE}" fill="#1c2430">
<title>{name}</title>
<rect width="{across}" height="{down}" fill="#ffffff"/>
<text x="{MARGIN}" y="{baseline}" font-size="14" font-weight="bold">{title}</text>"##,
        name = Xml(if tree.title.is_empty() { &tree.nodes()[0].label } else { &tree.title }),
        title = Xml(&tree.title),
        baseline = MARGIN + 12.0,
    )?;
    let mut x = MARGIN;
    let y = top - HEADING_LINE + 2.0;
    for (look, meaning) in &tree.legend {
        outline(look, Frame { x: x + SWATCH / 2.0, y, width: SWATCH, height: 16.0 }, out)?;
        writeln!(
            out,
            r#"<text x="{:.0}" y="{}">{}</text>"#,
            x + SWATCH + 6.0,
            y + 4.0,
            Xml(meaning)
        )?;
        x += entry_width(meaning);
    }

    let left = MARGIN + (inner - layout.width) / 2.0;
    writeln!(out, r#"<g transform="translate({left:.0} {top})" text-anchor="middle">"#)?;
    writeln!(out, r##"<g stroke="#8a94a3" fill="none">"##)?;
    for (parent, child) in tree.edges() {
        let from = layout.frames[parent];
        let to = layout.frames[child];
        let start = whole(from.y + from.height / 2.0);
        let end = whole(to.y - to.height / 2.0);
        let x1 = whole(from.x);
        let x2 = whole(to.x);
        let bend = end - 15;
        writeln!(out, r#"<path d="M{x1} {start}V{bend}H{x2}V{end}"/>"#)?;
    }
    writeln!(out, "</g>")?;
    for (node, &frame) in tree.nodes().iter().zip(&layout.frames) {
        outline(node.look, frame, out)?;
        let first = frame.y + 4.0 - (node.label.split('\n').count() - 1) as f64 * LINE_HEIGHT / 2.0;
        for (index, line) in node.label.split('\n').enumerate() {
            let x = whole(frame.x);
            let y = whole(first + index as f64 * LINE_HEIGHT);
            writeln!(out, r#"<text x="{x}" y="{y}">{}</text>"#, Xml(line))?;
        }
    }
    writeln!(out, "</g>\n</svg>")
}

/// Whole numbers are sharper on screen, and much quicker to write.
fn whole(length: f64) -> i64 {
    length.round() as i64
}

fn outline(look: &Look, frame: Frame, out: &mut impl Write) -> io::Result<()> {
    let x = whole(frame.x);
    let y = whole(frame.y);
    let across = whole(frame.width);
    let down = whole(frame.height);
    let left = x - across / 2;
    let top = y - down / 2;
    let right = x + across / 2;
    let bottom = y + down / 2;
    let near = left + (across / 8).max(5);
    let far = right - (across / 8).max(5);
    match look.shape {
        Shape::Rectangle => {
            write!(out, r#"<rect x="{left}" y="{top}" width="{across}" height="{down}""#)
        }
        Shape::Rounded => {
            write!(out, r#"<rect x="{left}" y="{top}" width="{across}" height="{down}" rx="7""#)
        }
        Shape::Ellipse => {
            write!(out, r#"<ellipse cx="{x}" cy="{y}" rx="{}" ry="{}""#, across / 2, down / 2)
        }
        Shape::Hexagon => {
            write!(
                out,
                r#"<path d="M{left} {y}L{near} {top}H{far}L{right} {y}L{far} {bottom}H{near}Z""#
            )
        }
        Shape::Diamond => {
            write!(out, r#"<path d="M{left} {y}L{x} {top}L{right} {y}L{x} {bottom}Z""#)
        }
        Shape::Trapezoid => {
            write!(out, r#"<path d="M{left} {bottom}L{near} {top}H{far}L{right} {bottom}Z""#)
        }
    }?;
    let dashes = if look.dashed { r#" stroke-dasharray="4 3""# } else { "" };
    writeln!(out, r#" fill="{}" stroke="{}"{dashes}/>"#, look.fill, look.stroke)
}
