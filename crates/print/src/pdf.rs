//! Pages as PDF. What is grey is written as grey, so that a printer uses black ink alone for it.

use backtrail_search::Control;
use backtrail_variant::{Point, Primitive};
use krilla::color::{luma, rgb};
use krilla::destination::XyzDestination;
use krilla::geom::{self, Path, PathBuilder, Rect, Size, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::{Metadata, PageLayout};
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, SerializeSettings};

use crate::font::{MIDDLE, Weight};
use crate::mark::{Anchor, BLACK, Line, Mark, Ruling, Style};
use crate::page::Pages;
use crate::{Paper, PrintError};

/// How far along its tangents a quarter of a circle has its control points, as a share of the radius.
const KAPPA: f32 = 0.5523;

pub fn write(pages: &Pages, control: &Control) -> Result<Vec<u8>, PrintError> {
    let mut document =
        Document::new_with(SerializeSettings { enable_tagging: false, ..Default::default() });
    let Paper { width, height } = pages.book.paper;
    let size = Size::from_wh(width, height).expect("paper has a size");
    let settings = PageSettings::new(size).with_trim_box(Rect::from_xywh(0.0, 0.0, width, height));
    let font = |weight: Weight| Font::new(weight.file().into(), 0).expect("the font is built in");
    let mut painter =
        Painter { fonts: [Weight::Regular, Weight::Bold].map(font), grids: Vec::new() };
    for marks in pages.iter() {
        control.proceed()?;
        let mut page = document.start_page_with(settings.clone());
        let mut surface = page.surface();
        marks.iter().for_each(|mark| painter.paint(mark, &mut surface));
    }
    describe(&mut document, pages);
    let mut bytes = document
        .finish()
        .map_err(|error| PrintError::Refused(format!("cannot write the PDF: {error:?}")))?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// There is no date in it, so the same book has the same bytes.
fn describe(document: &mut Document, pages: &Pages) {
    let mut metadata = Metadata::new().title(pages.book.plain_title()).producer("Backtrail".into());
    if pages.book.is_bound() {
        let starts_on_the_left = pages.plan.pages.start.is_multiple_of(2);
        metadata = metadata.page_layout(if starts_on_the_left {
            PageLayout::TwoPageLeft
        } else {
            PageLayout::TwoPageRight
        });
        let mut outline = Outline::new();
        for section in &pages.plan.sections {
            let index = section.pages.start - pages.plan.pages.start;
            let start = XyzDestination::new(index, geom::Point::from_xy(0.0, 0.0));
            outline.push_child(OutlineNode::new(section.label().into(), start));
        }
        document.set_outline(outline);
    }
    document.set_metadata(metadata);
}

struct Painter {
    fonts: [Font; 2],
    /// The lines of each kind of grid are in the file once.
    grids: Vec<(Ruling, Graphic)>,
}

impl Painter {
    fn paint(&mut self, mark: &Mark, surface: &mut Surface) {
        match *mark {
            Mark::Line(line) => draw_line(line, surface),
            Mark::Grid([left, top], ruling) => {
                let graphic = self.grid(ruling, surface);
                surface.push_transform(&Transform::from_translate(left, top));
                surface.draw_graphic(graphic);
                surface.pop();
            }
            Mark::Text { at: [x, y], anchor, style, ref text } => {
                let text = settable(text, style.weight);
                let start = match anchor {
                    Anchor::Left => x,
                    Anchor::Middle => x - style.width(&text) / 2.0,
                    Anchor::Right => x - style.width(&text),
                };
                self.set(&[(start, &text)], y, style, [style.grey; 3], surface);
            }
            Mark::Symbols { baseline, style, ref symbols } => {
                let pieces: Vec<_> = symbols
                    .iter()
                    .map(|(x, text)| (x - style.width(text) / 2.0, &**text))
                    .collect();
                self.set(&pieces, baseline, style, [style.grey; 3], surface);
            }
            Mark::Figure(Primitive::Text { centre: [x, y], size, paint, ref text }) => {
                let style = Style::regular(size, BLACK);
                let text = settable(text, style.weight);
                self.set(
                    &[(x - style.width(&text) / 2.0, &text)],
                    y + MIDDLE * size,
                    style,
                    paint.rgb(),
                    surface,
                );
            }
            Mark::Figure(Primitive::Path { ref points, is_closed, stroke, fill }) => {
                draw_figure(polyline(points, is_closed), stroke, fill, surface)
            }
            Mark::Figure(Primitive::Circle { centre, radius, stroke, fill }) => {
                draw_figure(circle(centre, radius), stroke, fill, surface)
            }
        }
    }

    fn grid(&mut self, ruling: Ruling, surface: &mut Surface) -> Graphic {
        if let Some((_, graphic)) = self.grids.iter().find(|(known, _)| *known == ruling) {
            return graphic.clone();
        }
        let mut builder = surface.stream_builder();
        let mut inner = builder.surface();
        ruling.lines().for_each(|line| draw_line(line, &mut inner));
        inner.finish();
        let graphic = Graphic::new(builder.finish(), false);
        self.grids.push((ruling, graphic.clone()));
        graphic
    }

    /// Sets pieces of text, each from its own x, as one run of glyphs.
    fn set(
        &self,
        pieces: &[(f32, &str)],
        baseline: f32,
        style: Style,
        colour: [u8; 3],
        surface: &mut Surface,
    ) {
        let Some(&(start, _)) = pieces.first() else { return };
        let mut text = String::new();
        let mut glyphs: Vec<KrillaGlyph> = Vec::new();
        let mut x = start;
        for &(piece_start, piece) in pieces {
            if let Some(last) = glyphs.last_mut() {
                // Whole thousandths of the size are exact enough, and short to write.
                let gap = ((piece_start - x) / style.size * 1000.0).round() / 1000.0;
                last.x_advance += gap;
                x += gap * style.size;
            }
            for (char, glyph) in
                piece.chars().filter_map(|char| Some((char, style.weight.glyph(char)?)))
            {
                let range = text.len()..text.len() + char.len_utf8();
                glyphs.push(KrillaGlyph::new(
                    GlyphId::new(glyph.id),
                    glyph.advance,
                    0.0,
                    0.0,
                    0.0,
                    range,
                    None,
                ));
                text.push(char);
                x += glyph.advance * style.size;
            }
        }
        surface.set_stroke(None);
        surface.set_fill(Some(Fill { paint: ink(colour), ..Fill::default() }));
        let at = geom::Point::from_xy(rounded(start), rounded(baseline));
        surface.draw_glyphs(
            at,
            &glyphs,
            self.fonts[style.weight as usize].clone(),
            &text,
            style.size,
            false,
        );
    }
}

/// A setter's label is printed even if the font lacks some of it.
fn settable(text: &str, weight: Weight) -> String {
    text.replace(|char| weight.glyph(char).is_none(), "?")
}

fn rounded(points: f32) -> f32 {
    (points * 100.0).round() / 100.0
}

fn ink([red, green, blue]: [u8; 3]) -> Paint {
    if red == green && green == blue {
        luma::Color::new(red).into()
    } else {
        rgb::Color::new(red, green, blue).into()
    }
}

fn draw_line(Line { from, to, width }: Line, surface: &mut Surface) {
    let Some(path) = polyline(&[from, to], false) else { return };
    surface.set_fill(None);
    surface.set_stroke(Some(Stroke {
        paint: ink([BLACK; 3]),
        width,
        line_cap: LineCap::Square,
        ..Stroke::default()
    }));
    surface.draw_path(&path);
}

fn draw_figure(
    path: Option<Path>,
    stroke: Option<backtrail_variant::Stroke>,
    fill: Option<backtrail_variant::Paint>,
    surface: &mut Surface,
) {
    let Some(path) = path else { return };
    surface.set_fill(fill.map(|fill| Fill { paint: ink(fill.rgb()), ..Fill::default() }));
    surface.set_stroke(stroke.map(|stroke| Stroke {
        paint: ink(stroke.paint.rgb()),
        width: stroke.width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: stroke.dash.map(|dash| StrokeDash { array: vec![dash, dash], offset: 0.0 }),
        ..Stroke::default()
    }));
    surface.draw_path(&path);
}

fn polyline(points: &[Point], is_closed: bool) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(rounded(x), rounded(y));
    rest.iter().for_each(|&[x, y]| path.line_to(rounded(x), rounded(y)));
    if is_closed {
        path.close();
    }
    path.finish()
}

fn circle([x, y]: Point, radius: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(rounded(x + radius), rounded(y));
    // Each quarter runs from the end of a radius to the end of the next.
    for [across, down] in [[radius, 0.0], [0.0, radius], [-radius, 0.0], [0.0, -radius]] {
        let first = [x + across - KAPPA * down, y + down + KAPPA * across].map(rounded);
        let second = [x - down + KAPPA * across, y + across + KAPPA * down].map(rounded);
        let end = [x - down, y + across].map(rounded);
        path.cubic_to(first[0], first[1], second[0], second[1], end[0], end[1]);
    }
    path.close();
    path.finish()
}
