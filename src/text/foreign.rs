//! Formats that people bring and no reader takes, so that a refusal can name them.

use super::{LineError, message};

/// No more of the first line is looked at.
const MAX_BYTES: usize = 200;
const MERMAID_DIRECTIONS: [&str; 5] = ["LR", "RL", "TB", "TD", "BT"];

/// Refuses a [normalised](super::normalise) text whose first line shows such a format.
pub(crate) fn check(text: &str) -> Result<(), LineError> {
    let is_content = |line: &str| {
        !line.is_empty() && !["```", "# ", "%% "].iter().any(|sign| line.starts_with(sign))
    };
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|&(line, _)| is_content(line));
    let Some((first, line)) = lines.next() else { return Ok(()) };
    let first = &first[..first.floor_char_boundary(MAX_BYTES)];
    let words = Vec::from_iter(first.split([' ', ';']).filter(|word| !word.is_empty()).take(2));
    let is_markup = first.starts_with('<') && (text.contains("</") || text.contains("/>"));
    let cause = match words[..] {
        _ if first.contains(|character| matches!(character, '\0'..='\x08' | '\u{fffd}')) => {
            message!("foreign-binary")
        }
        _ if is_markup && text.contains("<svg") => message!("foreign-image", format = "SVG"),
        _ if is_markup => message!("foreign-format", format = "XML"),
        ["P1" | "P2" | "P3"] => message!("foreign-image", format = "Netpbm"),
        ["graph" | "flowchart", direction] if MERMAID_DIRECTIONS.contains(&direction) => {
            message!("foreign-format", format = "Mermaid")
        }
        ["flowchart" | "stateDiagram" | "stateDiagram-v2"] => {
            message!("foreign-format", format = "Mermaid")
        }
        ["graph" | "graph["] | ["graph", "["] | ["Creator", _]
            if text.contains("node") && text.contains('[') =>
        {
            message!("foreign-format", format = "GML")
        }
        ["%%MatrixMarket", ..] => message!("foreign-format", format = "Matrix Market"),
        ["*Vertices" | "*vertices" | "*Network", ..] => {
            message!("foreign-format", format = "Pajek")
        }
        _ => return Ok(()),
    };
    Err(LineError { line, cause })
}
