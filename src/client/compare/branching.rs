//! The effective branching factor, as Russell and Norvig define it.

/// The b for which a uniform tree as deep as the path has the generated nodes, its root included:
/// generated = 1 + b + b² + … + b^depth. A path of no moves has none.
pub fn effective_branching_factor(generated: i64, depth: usize) -> Option<f64> {
    let generated = generated as f64;
    if depth == 0 || generated <= depth as f64 {
        return None;
    }
    let tree_size = |factor: f64| (0..depth).fold(1.0, |size, _| 1.0 + factor * size);
    let (mut low, mut high) = (1.0, generated);
    for _ in 0..f64::MANTISSA_DIGITS * 2 {
        let middle = f64::midpoint(low, high);
        if tree_size(middle) <= generated { low = middle } else { high = middle }
    }
    Some(low)
}
