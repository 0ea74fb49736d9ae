//! Pages as SVG.

use std::fmt::Write;

use backtrail_search::{Control, Outcome};
use backtrail_variant::{Paint, Point, Primitive, Stroke};

use crate::Paper;
use crate::font::{MIDDLE, Weight};
use crate::mark::{Anchor, Line, Mark, Style};
use crate::page::Pages;

fn escaped(text: &str) -> String {
    let allowed =
        text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    quick_xml::escape::escape(allowed).into_owned()
}

pub fn write(pages: &Pages, control: &Control) -> Outcome<String> {
    let Paper { width, height } = pages.book.paper;
    let total = height * pages.plan.pages.len() as f32;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{total}pt" viewBox="0 0 {width} {total}" font-family="'DejaVu Sans Condensed', Helvetica, Arial, sans-serif" stroke-linecap="square">
<title>{}</title>
<rect width="{width}" height="{total}" fill="#ffffff"/>
"##,
        escaped(&pages.book.title)
    );
    for (index, marks) in pages.iter().enumerate() {
        control.proceed()?;
        let _ =
            writeln!(svg, r#"<g class="page" transform="translate(0 {})">"#, index as f32 * height);
        for mark in marks {
            match mark {
                Mark::Line(line) => write_line(line, [0.0; 2], &mut svg),
                Mark::Grid(corner, ruling) => {
                    ruling.lines().for_each(|line| write_line(line, corner, &mut svg))
                }
                Mark::Text { at, anchor, style, text } => {
                    write_text(&text, at, anchor, style, &mut svg)
                }
                Mark::Symbols { baseline, style, symbols } => {
                    for (x, text) in symbols {
                        write_text(&text, [x, baseline], Anchor::Middle, style, &mut svg);
                    }
                }
                Mark::Figure(primitive) => _ = writeln!(svg, "{}", figure(&primitive)),
            }
        }
        svg.push_str("</g>\n");
    }
    Ok(svg + "</svg>\n")
}

fn write_line(Line { from, to, width }: Line, [left, top]: Point, svg: &mut String) {
    let [[x1, y1], [x2, y2]] = [from, to].map(|[x, y]| [left + x, top + y]);
    let _ = writeln!(
        svg,
        r#"<path d="M{x1:.2} {y1:.2}L{x2:.2} {y2:.2}" stroke="black" stroke-width="{width:.2}"/>"#
    );
}

fn write_text(text: &str, [x, y]: Point, anchor: Anchor, style: Style, svg: &mut String) {
    let Style { size, weight, grey } = style;
    let weight = if weight == Weight::Bold { r#" font-weight="bold""# } else { "" };
    let anchor = match anchor {
        Anchor::Left => "",
        Anchor::Middle => r#" text-anchor="middle""#,
        Anchor::Right => r#" text-anchor="end""#,
    };
    let _ = writeln!(
        svg,
        r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" fill="rgb({grey},{grey},{grey})"{weight}{anchor}>{}</text>"#,
        escaped(text)
    );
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
            y + MIDDLE * size,
            colour(paint),
            escaped(text)
        ),
    }
}
