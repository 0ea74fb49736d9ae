//! A picture's format, from the name after `-o`.

use crate::args::Destination;
use crate::session::Session;

/// A format that some command draws in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Picture {
    Svg,
    Pdf,
    Graphml,
    Dot,
    Json,
    Text,
}

/// Endings that promise a picture of a type that no command draws.
const OTHER_ENDINGS: [&str; 16] = [
    "avif", "bmp", "emf", "eps", "gif", "heic", "ico", "jpeg", "jpg", "png", "ps", "svgz", "tif",
    "tiff", "webp", "wmf",
];

impl Picture {
    fn of_ending(ending: &str) -> Option<Self> {
        Some(match ending {
            "svg" => Self::Svg,
            "pdf" => Self::Pdf,
            "graphml" => Self::Graphml,
            "dot" | "gv" => Self::Dot,
            "json" => Self::Json,
            "txt" | "text" => Self::Text,
            _ => return None,
        })
    }

    fn noun(self) -> &'static str {
        ["an SVG", "a PDF", "GraphML", "DOT", "JSON", "text"][self as usize]
    }
}

/// What a command offers for the format that the output's name promises. Failing that it is the
/// first on offer, with a warning if a promise is broken.
pub fn by_name<T: Copy>(
    offered: &[(Picture, T)],
    destination: &Destination,
    session: &Session,
) -> T {
    let ending = destination.ending().unwrap_or_default();
    let promised = Picture::of_ending(&ending);
    if let Some(&(_, format)) = offered.iter().find(|(picture, _)| Some(*picture) == promised) {
        return format;
    }
    let (picture, format) = offered[0];
    if promised.is_some() || OTHER_ENDINGS.contains(&&*ending) {
        session.tell(format_args!("the file will hold {}, not {ending}", picture.noun()));
    }
    format
}
