//! Finds a blank that is written as nothing, as in "7,,5" or "|   | 1 | 3 |".

use super::tokens::Token::{self, Mark, Quote, Space};

/// The row and the cell number of the one place where the shortest row has more delimiters than
/// the other rows have. The comparison discounts borders, empty columns and trailing commas.
pub(crate) fn find(
    gaps: &[&[Token<'_>]],
    lengths: &[usize],
    is_packed: bool,
) -> Option<(usize, usize)> {
    let starts =
        lengths.iter().scan(0, |next, length| Some(std::mem::replace(next, *next + length)));
    let rows: Vec<_> =
        starts.zip(lengths).map(|(start, length)| &gaps[start..=start + length]).collect();
    let inside = rows.iter().flat_map(|row| row[1..row.len() - 1].iter().copied().flatten());
    let delimiter = inside.copied().find(|it| matches!(it, Mark(_)) && !is_packed).unwrap_or(Space);
    let mut counts: Vec<_> = rows.iter().map(|row| count(row, delimiter)).collect();

    let is_undelimited = |row: &Vec<usize>| row[1..row.len() - 1].contains(&0);
    if delimiter != Space && counts.iter().any(is_undelimited) {
        return None;
    }

    let row = (0..lengths.len()).min_by_key(|&row| lengths[row])?;
    let (short, last) = (counts.remove(row), lengths[row]);
    // Padding aligns columns with one space more, while a missing cell leaves two.
    let padding = usize::from(delimiter == Space && !is_packed);
    let usual = |place: usize| match (counts.is_empty(), place == 0 || place == last) {
        (false, true) => {
            counts.iter().map(|row| row[if place == 0 { 0 } else { row.len() - 1 }]).max()
        }
        (false, false) => counts.iter().flat_map(|row| &row[1..row.len() - 1]).copied().max(),
        // A single line has no other to compare with, and spaces around it mean nothing.
        (true, true) => Some(padding * short[place]),
        (true, false) => short[1..last].iter().copied().min(),
    };
    let mut places =
        (0..=last).filter(|&it| usual(it).is_some_and(|usual| short[it] > usual + padding));
    let place = places.next().filter(|_| places.next().is_none())?;
    Some((row, lengths[..row].iter().sum::<usize>() + place))
}

/// The delimiters before, between and after a row's cells.
fn count(gaps: &[&[Token<'_>]], delimiter: Token<'_>) -> Vec<usize> {
    let ends_row =
        |&it: &Token<'_>| it != delimiter && it != Space && (it != Quote || delimiter == Space);
    let count = |(place, gap): (usize, &&[Token<'_>])| {
        let own = if place == 0 { gap.rsplit(ends_row).next() } else { gap.split(ends_row).next() };
        own.into_iter().flatten().filter(|&&it| it == delimiter).count()
    };
    gaps.iter().enumerate().map(count).collect()
}
