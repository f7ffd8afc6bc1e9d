//! What Graphviz draws: the visible edges, their arrowheads, and the text of labels.

use std::mem::take;

use super::lexer::replace_escapes;
use crate::graph::NodeId;
use crate::graph::read::Draft;
use crate::graph::read::attributed::{Attribute, AttributedGraph, Attributes, Direction, Key};
use crate::graph::read::source::Fault;
use crate::text::{Excerpt, message};

/// Drops the invisible edges, sets the arrows of the others, and writes out the labels' escapes.
pub(super) fn apply(
    graph: &mut AttributedGraph<'_>,
    graph_name: &str,
    draft: &mut Draft<'_>,
) -> Result<(), Fault> {
    graph.edges.retain(|edge| !edge.attributes.is_invisible());
    for index in 0..graph.edges.len() {
        let edge = &mut graph.edges[index];
        edge.arrows = arrows(&edge.attributes)?;
        let (ends, attributes) = (edge.ends, take(&mut edge.attributes));
        graph.edges[index].attributes = render_labels(graph, attributes, &ends, graph_name)?;
        draft.checkpoint(graph.bytes())?;
    }
    for index in 0..graph.nodes.len() {
        let (node, attributes) = (index as NodeId, take(&mut graph.nodes[index].attributes));
        graph.nodes[index].attributes = render_labels(graph, attributes, &[node], graph_name)?;
        draft.checkpoint(graph.bytes())?;
    }
    Ok(())
}

/// Where the edge's arrowheads point, unless they are the graph's default.
fn arrows(edge: &Attributes<'_>) -> Result<Option<Direction>, Fault> {
    let [has_tail, has_head] = [Key::ArrowTail, Key::ArrowHead].map(|key| edge.text(key) != "none");
    let Some(dir) = edge.get(Key::Dir) else { return Ok((!has_head).then_some(Direction::Both)) };
    let (at_source, at_target) = match dir.text {
        "forward" => (false, has_head),
        "back" => (has_tail, false),
        "both" => (has_tail, has_head),
        "none" => (false, false),
        other => return Err(dir.fault(message!("dot-unknown-dir", text = Excerpt::of(other)))),
    };
    Ok(Some(Direction::of_arrowheads(at_source, at_target)))
}

/// Returns the attributes with their labels as drawn. `owner` is a node, or the ends of an edge.
fn render_labels<'a>(
    graph: &mut AttributedGraph<'_>,
    mut attributes: Attributes<'a>,
    owner: &[NodeId],
    graph_name: &str,
) -> Result<Attributes<'a>, Fault> {
    for key in Key::LABELS {
        let label = attributes.get(key).filter(|label| label.text.contains(['\\', '&']));
        let Some(Attribute { text, location, .. }) = label else { continue };
        // Each escape may stand for names.
        let name_bytes: usize = owner.iter().map(|&node| graph.names.get(node).len()).sum();
        let escape_count = text.matches('\\').count();
        graph.expand(escape_count.saturating_mul(name_bytes.max(graph_name.len())), location)?;
        let arrow = if graph.is_directed { "->" } else { "--" };
        let name = |node| graph.names.get(node);
        // Graphviz puts the names in first, so their own escapes and entities count too.
        let named = replace_escapes(text, |escape| match (escape, owner) {
            ('G', _) => graph_name.into(),
            ('N', &[node]) | ('T', &[node, _]) | ('H', &[_, node]) => name(node).into(),
            ('E', &[tail, head]) => [name(tail), arrow, name(head)].concat(),
            _ => format!("\\{escape}"),
        });
        let decoded = html_escape::decode_html_entities(&named);
        let drawn = replace_escapes(&decoded, |escape| match escape {
            'n' | 'l' | 'r' => ' '.into(),
            other => other.into(),
        });
        graph.attribute_bytes += drawn.len();
        attributes.set(key, drawn.into(), location);
    }
    Ok(attributes)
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
