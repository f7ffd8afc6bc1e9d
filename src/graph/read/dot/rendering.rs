//! What Graphviz draws: the visible edges, and the text of labels.

use super::lexer::replace_escapes;
use crate::graph::read::Draft;
use crate::graph::read::attributed::{Attribute, AttributedGraph, Attributes, Key};
use crate::graph::read::source::Fault;

/// Drops the invisible edges, and writes out the labels' escapes.
pub(super) fn apply(
    graph: &mut AttributedGraph<'_>,
    graph_name: &str,
    draft: &mut Draft<'_>,
) -> Result<(), Fault> {
    let AttributedGraph { names, nodes, edges, size, .. } = graph;
    edges.retain(|edge| !edge.attributes.is_invisible());
    // Each escape has a letter, and stands for the text of its parts.
    let mut render = |attributes: &mut Attributes<'_>, escapes: &[(char, &[&str])]| {
        for key in Key::LABELS {
            let label = attributes.get(key).filter(|label| label.text.contains(['\\', '&']));
            let Some(Attribute { text, location, .. }) = label else { continue };
            let lengths =
                escapes.iter().map(|(_, parts)| parts.iter().map(|part| part.len()).sum());
            let most = text.matches('\\').count().saturating_mul(lengths.max().unwrap_or(0));
            size.add(most, location)?;
            draft.hold(text.len() + most)?;
            attributes.set(key, drawn(text, escapes).into(), location);
        }
        Ok::<_, Fault>(draft.hold(0)?)
    };
    for edge in edges {
        let [tail, head] = edge.ends.map(|node| names.get(node));
        let whole = [tail, if edge.is_directed { "->" } else { "--" }, head];
        let escapes: [(char, &[&str]); _] =
            [('G', &[graph_name]), ('T', &[tail]), ('H', &[head]), ('E', &whole)];
        render(&mut edge.attributes, &escapes)?;
    }
    for (name, node) in names.iter().zip(nodes) {
        render(&mut node.attributes, &[('G', &[graph_name]), ('N', &[name])])?;
    }
    Ok(())
}

fn drawn(label: &str, escapes: &[(char, &[&str])]) -> String {
    // Graphviz puts the names in first, so their own escapes and entities count too.
    let named = replace_escapes(label, |letter| {
        let escape = escapes.iter().find(|&&(known, _)| known == letter);
        escape.map_or_else(|| format!("\\{letter}"), |(_, parts)| parts.concat())
    });
    replace_escapes(&html_escape::decode_html_entities(&named), |letter| match letter {
        'n' | 'l' | 'r' => ' '.into(),
        other => other.into(),
    })
}

/// The text of an HTML-like label. A line break or the end of a table's cell separates words.
pub(super) fn without_tags(html: &str) -> String {
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (tag, after) in parts.map(|part| part.split_once('>').unwrap_or_default()) {
        let tag = tag.to_ascii_lowercase();
        if tag.starts_with("br") || tag.starts_with("/td") {
            text.push(' ');
        }
        text.push_str(after);
    }
    text
}
