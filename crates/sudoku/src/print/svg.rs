//! Pages as SVG.

use std::fmt::Write;

use backtrail_variant::{Paint, Primitive, Stroke};

use super::{Mark, Paper, Text, helvetica};

fn escaped(text: &str) -> String {
    let allowed =
        text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    quick_xml::escape::escape(allowed).into_owned()
}

pub(super) fn write(pages: &[Vec<Mark>], paper: Paper, title: &str) -> String {
    let (width, height) = paper.size();
    let total = height * pages.len() as f32;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{total}pt" viewBox="0 0 {width} {total}" font-family="Helvetica, Arial, sans-serif" stroke-linecap="square">
<title>{}</title>
<rect width="{width}" height="{total}" fill="#ffffff"/>
"##,
        escaped(title)
    );
    for (index, page) in pages.iter().enumerate() {
        let _ =
            writeln!(svg, r#"<g class="page" transform="translate(0 {})">"#, index as f32 * height);
        for mark in page {
            let _ = match mark {
                Mark::Line { from: (x1, y1), to: (x2, y2), width } => {
                    writeln!(
                        svg,
                        r#"<path d="M{x1:.2} {y1:.2}L{x2:.2} {y2:.2}" stroke="black" stroke-width="{width:.2}"/>"#
                    )
                }
                Mark::Figure(primitive) => writeln!(svg, "{}", figure(primitive)),
                Mark::Text(Text { at: (x, y), size, bold, grey, centred, text })
                | Mark::Statement(Text { at: (x, y), size, bold, grey, centred, text }) => {
                    writeln!(
                        svg,
                        r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" fill="rgb({0},{0},{0})"{1}{2}>{3}</text>"#,
                        (grey * 255.0) as u8,
                        if *bold { r#" font-weight="bold""# } else { "" },
                        if *centred { r#" text-anchor="middle""# } else { "" },
                        escaped(text)
                    )
                }
            };
        }
        svg.push_str("</g>\n");
    }
    svg + "</svg>\n"
}

fn colour(paint: Paint) -> String {
    let [red, green, blue] = paint.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn style(stroke: Option<Stroke>, fill: Option<Paint>) -> String {
    let fill = format!(r#"fill="{}""#, fill.map_or("none".into(), colour));
    let Some(Stroke { paint, width, dash }) = stroke else { return fill };
    let dashes = dash.map_or(String::new(), |dash| format!(r#" stroke-dasharray="{dash:.2}""#));
    format!(
        r#"{fill} stroke="{}" stroke-width="{width:.2}" stroke-linecap="round" stroke-linejoin="round"{dashes}"#,
        colour(paint)
    )
}

fn figure(primitive: &Primitive) -> String {
    match *primitive {
        Primitive::Path { ref points, is_closed, stroke, fill } => {
            let points: Vec<_> = points.iter().map(|[x, y]| format!("{x:.2} {y:.2}")).collect();
            let end = if is_closed { "Z" } else { "" };
            format!(r#"<path d="M{}{end}" {}/>"#, points.join("L"), style(stroke, fill))
        }
        Primitive::Circle { centre: [x, y], radius, stroke, fill } => {
            format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}" {}/>"#, style(stroke, fill))
        }
        Primitive::Text { centre: [x, y], size, paint, ref text } => format!(
            r#"<text x="{x:.2}" y="{:.2}" font-size="{size:.2}" fill="{}" text-anchor="middle">{}</text>"#,
            y + helvetica::MIDDLE * size,
            colour(paint),
            escaped(text)
        ),
    }
}
