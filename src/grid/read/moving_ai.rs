//! The maps of the MovingAI benchmarks: a header, and then a character for each cell.

use super::at;
use super::rows::{Rows, too_large};
use crate::grid::cell::MAX_SIDE;
use crate::text::{Excerpt, LineError, fold, message};

pub(crate) fn is_header(line: &str) -> bool {
    line.split_whitespace().map(fold).eq(["type", "octile"])
}

pub(crate) fn read<'a>(lines: &[(usize, &'a str)]) -> Result<Rows<'a>, LineError> {
    let last = lines.last().map_or(1, |it| it.0);
    let mut lines = lines[1..].iter().map(|it| (it.0, it.1.trim())).filter(|it| !it.1.is_empty());
    let (mut height, mut width) = (None, None);
    let (height, width) = loop {
        let (line, text) = lines.next().ok_or_else(|| at(last, message!("header-unfinished")))?;
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match (&*fold(key), value.trim().parse::<usize>(), height.zip(width)) {
            ("height" | "width", Ok(side), _) if side > MAX_SIDE => return Err(too_large(line)),
            ("height", Ok(side), _) if height.is_none() => height = Some(side),
            ("width", Ok(side), _) if width.is_none() => width = Some(side),
            ("map", _, Some(size)) if value.is_empty() => break size,
            _ => return Err(at(line, message!("header-stray-line", text = Excerpt::of(text)))),
        }
    };
    let mut rows = Rows::default();
    for (line, text) in lines {
        let count = text.chars().count();
        if rows.rows.len() == height {
            return Err(at(line, message!("header-too-low", height)));
        } else if count != width {
            return Err(at(line, message!("header-other-width", count, width)));
        }
        rows.add(line, text.into())?;
    }
    match rows.rows.len() {
        count if count == height => Ok(rows),
        count => Err(at(last, message!("header-too-high", count, height))),
    }
}
