//! XML as a tree of elements, known by their local names. No entity is ever expanded or fetched.

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use crate::error::{Error, Position, Result, brief};

/// yEd uses about ten levels, and two more for each group within a group.
const DEEPEST: usize = 256;

/// A node and its edge take about twenty.
const MOST_ELEMENTS: usize = 5_000_000;

pub struct Element<'a> {
    tag: BytesStart<'a>,
    /// In bytes from the start of the document.
    pub offset: usize,
    /// Its own, without that of its children.
    pub text: String,
    pub children: Vec<Self>,
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        let mut attributes = self.tag.attributes();
        let mut attributes = attributes.with_checks(false).flatten();
        let found = attributes.find(|attribute| attribute.key.local_name().into_inner() == name)?;
        found.normalized_value(XmlVersion::Explicit1_0).ok()
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name() == name)
    }

    pub fn first(&self, name: &'static str) -> Option<&Self> {
        self.all(name).next()
    }
}

pub fn error_at(text: &str, offset: usize, cause: impl Into<String>) -> Error {
    Position::START.after(&text[..text.floor_char_boundary(offset)]).error(cause)
}

/// The root element.
pub fn parse(text: &str) -> Result<Element<'_>> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::<Element>::new();
    let mut root = None;
    let mut count = 0;
    loop {
        let offset = reader.buffer_position() as usize;
        let fail = |cause: String| error_at(text, offset, cause);
        let content = match reader
            .read_event()
            .map_err(|error| fail(format!("bad XML: {error}")))?
        {
            Event::Start(_) if root.is_some() => {
                return Err(fail("bad XML: there is more after the end of the diagram".into()));
            }
            Event::Start(_) if open.len() == DEEPEST => {
                return Err(fail(format!("elements are nested more than {DEEPEST} deep")));
            }
            Event::Start(_) if count == MOST_ELEMENTS => {
                return Err(fail(format!("there are more than {MOST_ELEMENTS} elements")));
            }
            Event::Start(tag) => {
                check_attributes(&tag).map_err(|error| fail(format!("bad XML: {error}")))?;
                open.push(Element { tag, offset, text: String::new(), children: Vec::new() });
                count += 1;
                continue;
            }
            Event::End(_) => {
                let closed = open.pop();
                match open.last_mut() {
                    Some(parent) => parent.children.extend(closed),
                    None => root = closed,
                }
                continue;
            }
            Event::DocType(declaration) if declaration.xml10_content().contains("<!ENTITY") => {
                return Err(fail("XML that declares entities is refused; yEd writes none".into()));
            }
            Event::Text(content) => content.xml10_content(),
            Event::CData(content) => content.xml10_content(),
            Event::GeneralRef(reference) => resolve(&reference).map_err(fail)?,
            Event::Eof if !open.is_empty() => {
                return Err(fail("the XML ends in mid-element; the file is cut short".into()));
            }
            Event::Eof => {
                let cause = "this is not GraphML; in yEd, save the diagram as .graphml";
                let root = root.filter(|root: &Element| root.name() == "graphml");
                return root.ok_or_else(|| Position::START.error(cause));
            }
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text += &content;
        }
    }
}

fn check_attributes(tag: &BytesStart) -> quick_xml::Result<()> {
    for attribute in tag.attributes().with_checks(false) {
        attribute?.normalized_value(XmlVersion::Explicit1_0)?;
    }
    Ok(())
}

fn resolve(reference: &BytesRef) -> std::result::Result<Cow<'static, str>, String> {
    let name = reference.xml10_content();
    let char = reference.resolve_char_ref().ok().flatten().map(|char| char.to_string().into());
    let known = char.or_else(|| resolve_xml_entity(&name).map(Cow::from));
    known.ok_or_else(|| format!("bad XML: the entity `&{};` is unknown", brief(&name)))
}
