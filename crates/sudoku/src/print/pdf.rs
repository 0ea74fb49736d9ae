//! Pages as PDF.
//!
//! Text is set in Helvetica, which every viewer has. A title that Helvetica's encoding cannot hold
//! is drawn as outlines from DejaVu Sans instead.

use backtrail_variant::{Paint, Primitive, Stroke};
use encoding_rs::WINDOWS_1252;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

use super::{Mark, Paper, Text, Unprintable, helvetica};

/// Regular, then bold.
const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

/// How far along its tangents a quarter of a circle has its control points, as a share of the radius.
const KAPPA: f32 = 0.5523;

pub(super) fn write(
    pages: &[Vec<Mark>],
    paper: Paper,
    title: &str,
) -> Result<Vec<u8>, Unprintable> {
    let (mut pdf, mut ids, (width, height)) = (Pdf::new(), Ref::new(1), paper.size());
    let (tree, fonts) = (ids.bump(), [ids.bump(), ids.bump()]);
    pdf.catalog(ids.bump()).pages(tree);
    pdf.document_info(ids.bump()).title(TextStr(title)).producer(TextStr("Backtrail"));
    for (font, name) in fonts.into_iter().zip(FONTS) {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut kids = Vec::new();
    for marks in pages {
        let (id, content) = (ids.bump(), ids.bump());
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
        page.resources().fonts().pairs(FONTS.into_iter().zip(fonts));
        page.finish();
        pdf.stream(content, &paint(marks, height)?.finish());
        kids.push(id);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    let mut bytes = pdf.finish();
    bytes.push(b'\n');
    Ok(bytes)
}

/// PDF measures from the bottom of the page, which is `height` high.
fn paint(marks: &[Mark], height: f32) -> Result<Content, Unprintable> {
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for mark in marks {
        match mark {
            &Mark::Line { from, to, width } => {
                content.set_line_width(width).move_to(from.0, height - from.1);
                content.line_to(to.0, height - to.1).stroke();
            }
            Mark::Text(Text { at: (x, y), size, bold, grey, centred, text }) => {
                content.set_fill_gray(*grey);
                if text.chars().all(is_settable) {
                    let back = if *centred { helvetica::width(text, *size) / 2.0 } else { 0.0 };
                    set(&mut content, text, (x - back, height - y), *size, *bold);
                } else {
                    let origin = (*x, height - y);
                    outline(text, *size, Pen { content: &mut content, origin, at: (0.0, 0.0) })?;
                }
            }
            Mark::Statement(Text { at: (x, y), size, bold, grey, text, .. }) => {
                content.set_fill_gray(*grey);
                let text = text.replace(|char| !is_settable(char), "?");
                set(&mut content, &text, (*x, height - y), *size, *bold);
            }
            Mark::Figure(primitive) => {
                content.save_state();
                figure(&mut content, primitive, height);
                content.restore_state();
            }
        }
    }
    Ok(content)
}

fn is_settable(char: char) -> bool {
    !WINDOWS_1252.encode(char.encode_utf8(&mut [0; 4])).2
}

fn set(content: &mut Content, text: &str, (x, y): (f32, f32), size: f32, bold: bool) {
    content.begin_text().set_font(FONTS[usize::from(bold)], size);
    content.next_line(x, y).show(Str(&WINDOWS_1252.encode(text).0)).end_text();
}

fn figure(content: &mut Content, primitive: &Primitive, height: f32) {
    let shares = |paint: &Paint| paint.rgb().map(|channel| f32::from(channel) / 255.0);
    let (stroke, fill) = match primitive {
        Primitive::Path { stroke, fill, .. } | Primitive::Circle { stroke, fill, .. } => {
            (*stroke, *fill)
        }
        Primitive::Text { paint, .. } => (None, Some(*paint)),
    };
    if let Some([red, green, blue]) = fill.as_ref().map(shares) {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(Stroke { paint, width, dash }) = stroke {
        let [red, green, blue] = shares(&paint);
        content.set_stroke_rgb(red, green, blue).set_line_width(width).set_dash_pattern(dash, 0.0);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    }
    match *primitive {
        Primitive::Text { centre: [x, y], size, ref text, .. } => {
            let at =
                (x - helvetica::width(text, size) / 2.0, height - y - helvetica::MIDDLE * size);
            return set(content, text, at, size, false);
        }
        Primitive::Path { ref points, is_closed, .. } => {
            content.move_to(points[0][0], height - points[0][1]);
            for [x, y] in &points[1..] {
                content.line_to(*x, height - y);
            }
            if is_closed {
                content.close_path();
            }
        }
        Primitive::Circle { centre: [x, y], radius, .. } => {
            let y = height - y;
            content.move_to(x + radius, y);
            // Each quarter runs from the end of a radius to the end of the next.
            for [across, up] in [[radius, 0.0], [0.0, radius], [-radius, 0.0], [0.0, -radius]] {
                let first = [x + across - KAPPA * up, y + up + KAPPA * across];
                let second = [x - up + KAPPA * across, y + across + KAPPA * up];
                content.cubic_to(first[0], first[1], second[0], second[1], x - up, y + across);
            }
            content.close_path();
        }
    }
    match (stroke, fill) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.stroke(),
        (None, _) => content.fill_nonzero(),
    };
}

fn outline(text: &str, size: f32, mut pen: Pen) -> Result<(), Unprintable> {
    let (font, size) =
        (FontRef::new(dejavu::sans::bold()).expect("the font is built in"), Size::new(size));
    for char in text.chars() {
        // These scripts run from right to left or join their letters, which takes a shaper.
        let needs_shaping = ('\u{590}'..'\u{10a0}').contains(&char);
        let glyph = font.charmap().map(char).filter(|_| !needs_shaping).ok_or(Unprintable(char))?;
        if let Some(outline) = font.outline_glyphs().get(glyph) {
            outline.draw(size, &mut pen).map_err(|_| Unprintable(char))?;
        }
        pen.origin.0 +=
            font.glyph_metrics(size, LocationRef::default()).advance_width(glyph).unwrap_or(0.0);
    }
    pen.content.fill_nonzero();
    Ok(())
}

struct Pen<'a> {
    content: &'a mut Content,
    /// Of the glyph, on the page.
    origin: (f32, f32),
    /// Within the glyph.
    at: (f32, f32),
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.content.move_to(self.origin.0 + x, self.origin.1 + y);
        self.at = (x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.content.line_to(self.origin.0 + x, self.origin.1 + y);
        self.at = (x, y);
    }

    /// PDF has only cubic curves.
    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let towards = |end: f32, control: f32| (end + 2.0 * control) / 3.0;
        self.curve_to(
            towards(self.at.0, cx),
            towards(self.at.1, cy),
            towards(x, cx),
            towards(y, cy),
            x,
            y,
        );
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (left, base) = self.origin;
        self.content.cubic_to(left + x1, base + y1, left + x2, base + y2, left + x, base + y);
        self.at = (x, y);
    }

    fn close(&mut self) {
        self.content.close_path();
    }
}
