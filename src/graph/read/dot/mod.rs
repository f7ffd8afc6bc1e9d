//! Graphviz's DOT language. The graph that is read is the one that Graphviz draws.

mod lexer;
mod parser;
mod rendering;

use super::Draft;
use super::source::{Fault, Source};
use lexer::{Kind, Lexer};

/// Whether the text begins as DOT does, even if the graph's name lacks its quotes.
pub(super) fn is_dot(text: &str) -> bool {
    let mut lexer = Lexer::new(text);
    lexer.eat("strict");
    if !lexer.eat("digraph") && !lexer.eat("graph") {
        return false;
    }
    let mut tokens = std::iter::successors(Some(lexer), |token| Some(token.next())).take(4);
    let after_name = tokens.find(|token| token.kind == Kind::Symbol && !token.is("-"));
    after_name.is_some_and(|token| token.is("{") || token.is("｛"))
}

/// `undirected` is what the request says.
pub(super) fn read(
    source: Source<'_>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<(), Fault> {
    let (mut graph, name) = parser::parse(source.text, draft)?;
    rendering::apply(&mut graph, &name, draft)?;
    graph.add_to(draft, undirected, &|offset| source.line(offset))
}
