//! `library export`

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use backtrail_library::{Entry, Filter, Library};
use backtrail_sudoku::{Format, Labels};

use crate::session::{Session, Status};

pub(super) fn export(
    library: &Library,
    filter: &Filter,
    to: Format,
    has_titles: bool,
    session: &Session,
) -> Result<()> {
    let header = match has_titles {
        true => Labels::header(to).context("--titles needs --to csv or --to json")?,
        false => to.header(),
    };
    let _ = session.write(header.as_bytes());
    let mut caveat = None;
    let mut refusals = Vec::new();
    session.stream(|stream| {
        library.for_each(filter, |Entry { id, puzzle, title, notes, .. }| {
            // A file of lines may mix notations, so the default exports everything.
            if to != Format::Line && !has_titles {
                if let Err(error) = to.try_write(&puzzle, &mut Vec::new()) {
                    refusals.push(format!("puzzle {id}: {error}"));
                    return ControlFlow::Continue(());
                }
                caveat = caveat.or_else(|| to.caveat(&puzzle, true));
            }
            stream.add(|out| {
                match has_titles {
                    true => caveat = caveat.or(Labels { title, notes }.write(&puzzle, to, out)),
                    false => to.write_whole(&puzzle, out),
                }
                Status::Done
            })
        })
    })?;
    let _ = session.write(to.footer().as_bytes());
    refusals.into_iter().for_each(|refusal| session.complain(refusal));
    caveat.inspect(|caveat| session.tell(format_args!("warning: {caveat}")));
    Ok(())
}
