//! A student's path in a graph, from arguments to one name for each move.

use std::collections::HashSet;

use super::list::{self, fold};
use crate::client::exit::Failure;
use crate::proto::Graph;

pub fn read(words: &[String], graph: &Graph) -> Result<Vec<String>, Failure> {
    let names: HashSet<_> = names(graph).map(|name| fold(name)).collect();
    let is_name = |text: &str| names.contains(&fold(text));
    let mut moves = Vec::new();
    // Words that name nothing are read together, since a name with a space may have had no quotes.
    for run in words.chunk_by(|one, other| !is_name(one) && !is_name(other)) {
        let text = run.join(" ");
        if is_name(&text) {
            moves.push(text);
        } else if let Some(items) = list::items(&text, is_name).map_err(Failure::bad_input)? {
            moves.extend(items.into_iter().map(String::from));
        } else {
            let pieces = run.iter().flat_map(|word| list::pieces(word));
            moves.extend(pieces.flat_map(|piece| split_loosely(piece, &names)));
        }
    }
    if moves.first().is_some_and(|first| is_only_the_start(first, graph)) {
        moves.remove(0);
    }
    Ok(moves)
}

fn names(graph: &Graph) -> impl Iterator<Item = &String> {
    let names = graph.edges.iter().flat_map(|edge| [&edge.source, &edge.target, &edge.label]);
    names.filter(|name| !name.is_empty())
}

/// Letters that are run together, or else words, so that the grade names the one that is wrong.
fn split_loosely(piece: &str, names: &HashSet<String>) -> Vec<String> {
    let is_name = |text: &str| names.contains(&fold(text));
    let letters: Vec<_> = piece.chars().map(String::from).collect();
    if is_name(piece) {
        vec![piece.into()]
    } else if piece.chars().all(char::is_alphabetic)
        && letters.iter().all(|letter| is_name(letter))
        && !names.iter().any(|name| name.chars().count() > 1 && fold(piece).contains(name))
    {
        letters
    } else if piece.split_whitespace().any(is_name) {
        piece.split_whitespace().map(String::from).collect()
    } else {
        vec![piece.into()]
    }
}

/// Whether it names the start, and no move from there.
fn is_only_the_start(word: &str, graph: &Graph) -> bool {
    let is_exact = names(graph).any(|name| name == word);
    let means = |name: &str| if is_exact { name == word } else { fold(name) == fold(word) };
    let mut first_edges = graph.edges.iter().filter_map(|edge| {
        let back = (graph.undirected && edge.target == graph.start).then_some(&edge.source);
        let forth = (edge.source == graph.start).then_some(&edge.target);
        forth.or(back).map(|end| (end, &edge.label))
    });
    means(&graph.start) && !first_edges.any(|(end, label)| means(end) || means(label))
}
