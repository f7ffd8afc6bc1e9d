//! The maps of the MovingAI benchmarks: a header, and then a character for each cell.

use super::rows::{Rows, too_large};
use crate::grid::cell::MAX_SIDE;
use crate::text::lines::Line;
use crate::text::{Excerpt, LineError, fold, message};

pub(super) fn has_header(lines: &[Line]) -> bool {
    let first = lines.iter().find(|line| !line.text.trim().is_empty());
    first.is_some_and(|line| line.text.split_whitespace().map(fold).eq(["type", "octile"]))
}

pub(super) fn read<'a>(lines: &[Line<'a>]) -> Result<Rows<'a>, LineError> {
    let trimmed = lines.iter().map(|&line| Line { text: line.text.trim(), ..line });
    let mut lines = trimmed.filter(|line| !line.text.is_empty());
    let last = lines.clone().next_back().expect("the header has a first line");
    lines.next();
    let (mut height, mut width) = (None, None);
    let (height, width) = loop {
        let line = lines.next().ok_or_else(|| last.error(message!("header-unfinished")))?;
        let (key, value) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        match (&*fold(key), value.trim().parse::<usize>(), height.zip(width)) {
            ("height" | "width", Ok(side), _) if side > MAX_SIDE => {
                return Err(too_large(line.number));
            }
            ("height", Ok(side), _) if height.is_none() => height = Some(side),
            ("width", Ok(side), _) if width.is_none() => width = Some(side),
            ("map", _, Some(size)) if value.is_empty() => break size,
            _ => {
                return Err(
                    line.error(message!("header-stray-line", text = Excerpt::of(line.text)))
                );
            }
        }
    };
    let mut rows = Rows::default();
    for line in lines {
        let count = line.text.chars().count();
        if rows.rows.len() == height {
            return Err(line.error(message!("header-too-low", height)));
        } else if count != width {
            return Err(line.error(message!("header-other-width", count, width)));
        }
        rows.add(line.number, line.text.into())?;
    }
    match rows.rows.len() {
        count if count == height => Ok(rows),
        count => Err(last.error(message!("header-too-high", count, height))),
    }
}
