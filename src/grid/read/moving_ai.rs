//! The maps of the MovingAI benchmarks: a header, and then a character for each cell.

use super::rows::Rows;
use crate::text::lines::Line;
use crate::text::{LineError, fold, message};

/// `None` if the text does not begin with `type octile`.
pub(super) fn read<'a>(lines: &[Line<'a>]) -> Option<Result<Rows<'a>, LineError>> {
    let trimmed = lines.iter().map(|&line| Line { text: line.text.trim(), ..line });
    let lines = Vec::from_iter(trimmed.filter(|line| !line.text.is_empty()));
    let words = lines.first()?.text.split_whitespace().map(fold);
    words.eq(["type", "octile"]).then(|| read_with_header(&lines))
}

fn read_with_header<'a>(lines: &[Line<'a>]) -> Result<Rows<'a>, LineError> {
    let side = |key| {
        let value = |line: &Line| fold(line.text).strip_prefix(key)?.trim().parse::<usize>().ok();
        lines.get(1..3)?.iter().find_map(value)
    };
    let has_map_line = lines.get(3).is_some_and(|line| fold(line.text) == "map");
    let (Some(height), Some(width), true) = (side("height"), side("width"), has_map_line) else {
        return Err(lines[0].error(message!("header-malformed")));
    };
    let mut rows = Rows::default();
    lines[4..].iter().try_for_each(|line| rows.add(line.number, line.text.into()))?;
    if let Some(row) = rows.rows.iter().find(|row| row.length != width) {
        return Err(row.error(message!("header-other-width", count = row.length, width)));
    } else if rows.rows.len() != height {
        let cause = message!("header-other-height", count = rows.rows.len(), height);
        return Err(lines[lines.len() - 1].error(cause));
    }
    Ok(rows)
}
