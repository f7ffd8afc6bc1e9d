//! Random edges between numbered nodes, by which the first node reaches every other.

use std::ops::Range;

use fastrand::Rng;

/// An edge joins nodes at most this far apart in the list, which keeps a drawing readable.
const REACH: usize = 3;

/// Its source, target and cost.
pub type Edge = (usize, usize, u32);

pub fn any(node_count: usize, random: &mut Rng) -> Vec<Edge> {
    let mut edges = Vec::new();
    for target in 1..node_count {
        let sources = near_sources(target, node_count);
        let certain = pick(sources.clone(), random);
        for source in sources {
            if source == certain || random.f64() < 0.35 {
                edges.push((source, target, cost(node_count, random)));
            }
        }
    }
    edges.sort_unstable();
    edges
}

/// Edges that pass [`REACH`], and then those that lead back, come only when the others are used up.
pub fn exactly(count: usize, node_count: usize, random: &mut Rng) -> Vec<Edge> {
    let near = |target| near_sources(target, node_count);
    let tree = Vec::from_iter((1..node_count).map(|target| (pick(near(target), random), target)));
    let pairs_with = |sources: &dyn Fn(usize) -> Range<usize>| {
        let pairs = (1..node_count).flat_map(|to| sources(to).map(move |from| (from, to)));
        Vec::from_iter(pairs)
    };
    let mut pairs = tree.clone();
    let mut fill = |others: &dyn Fn() -> Vec<(usize, usize)>| {
        let mut others = if pairs.len() < count { others() } else { return };
        while pairs.len() < count && !others.is_empty() {
            pairs.push(others.swap_remove(pick(0..others.len(), random)));
        }
    };
    fill(&|| pairs_with(&near).into_iter().filter(|&it| it != tree[it.1 - 1]).collect());
    fill(&|| pairs_with(&|target| 0..near(target).start));
    fill(&|| pairs_with(&|target| 0..target).into_iter().map(|(to, from)| (from, to)).collect());
    pairs.sort_unstable();
    pairs.into_iter().map(|(source, target)| (source, target, cost(node_count, random))).collect()
}

/// The start is not beside the goal where that can be helped.
fn near_sources(target: usize, node_count: usize) -> Range<usize> {
    let goal = node_count - 1;
    target.saturating_sub(REACH).max(usize::from(target == goal && goal > 1))..target
}

/// By 32 bits, so that a seed gives one graph on any processor.
fn pick(range: Range<usize>, random: &mut Rng) -> usize {
    range.start + random.u32(..range.len() as u32) as usize
}

fn cost(node_count: usize, random: &mut Rng) -> u32 {
    random.u32(1..=if node_count <= 12 { 9 } else { 20 })
}
