//! Writes DOT.

use serde_json::{Value, json};

use crate::client::output::text::escape;
use crate::proto::{Graph, Strategy};

/// Graphviz refuses a long string, and a long name would make the tree unreadable.
const MAX_CHARACTERS: usize = 80;

/// A quoted DOT string that shows `text` literally.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", escape(text).replace('\\', r"\\").replace('"', "\\\""))
}

/// Escapes text for an HTML-like label, where Graphviz also gives `\N` and similar escapes a
/// meaning.
pub(crate) fn markup(text: &str) -> String {
    let mut text = escape(text).into_owned();
    // Characters are counted and not columns, since any number of combining marks takes no column.
    if let Some((end, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        text.replace_range(end.., "…");
    }
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // Graphviz loses a text that is only `]`, and then refuses the empty element.
    let text = text.replace(']', "&#93;");
    // XML has no way to write these two.
    text.replace('\\', r"\\").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

pub(crate) fn bold(text: &str) -> String {
    format!("<b>{}</b>", markup(text))
}

/// An exercise's graph, in a form that Graphviz draws and `--graph` reads back.
pub(crate) fn graph(graph: &Graph, strategy: Strategy) -> String {
    let (kind, arrow) = if graph.undirected { ("graph", "--") } else { ("digraph", "->") };
    let (start, goals) = (quote(&graph.start), quote(&graph.goals.join(",")));
    let mut text = format!("{kind} {{\n  start={start}\n  goal={goals}\n");
    if strategy != Strategy::default() {
        text += &format!("  strategy={}\n", quote(&settings(strategy)));
    }
    text += "  rankdir=LR\n\n";
    for (name, h) in &graph.heuristic {
        let border = if graph.goals.contains(name) { ", peripheries=2" } else { "" };
        text += &format!("  {} [h={h}, label=\"\\N\\nh={h}\"{border}]\n", quote(name));
    }
    text.push('\n');
    for edge in &graph.edges {
        let (source, target) = (quote(&edge.source), quote(&edge.target));
        text += &format!("  {source} {arrow} {target} [label={}]\n", edge.cost.unwrap_or(1.0));
    }
    text + "}\n"
}

/// The fields that are set, as in `algorithm=greedy, tie_break=oldest`.
fn settings(strategy: Strategy) -> String {
    let setting = |(name, value): (&String, &Value)| {
        let words = name
            .chars()
            .flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain([letter]));
        let name = String::from_iter(words).to_lowercase();
        let value = match value {
            Value::String(variant) => variant.to_lowercase().replacen(&format!("{name}_"), "", 1),
            _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
        };
        format!("{name}={value}")
    };
    Vec::from_iter(json!(strategy).as_object().into_iter().flatten().map(setting)).join(", ")
}
