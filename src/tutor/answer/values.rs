//! The values after a node: `(8)`, `g=1 f=8`, `g(A)=1`, `f=g+h=1+7=8`, `[1+7=8]` or `(1, 7, 8)`.

use super::Values;
use crate::search::decimal::Decimal;
use crate::search::priority::Formula;
use crate::text::{Message, message, number};

/// Values are looked for in this much of a text's end, which keeps the work linear.
const MAX_BYTES: usize = 256;

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
const TIMES: [char; 3] = ['*', '×', '·'];

/// One value, with any working.
#[derive(Clone, Copy)]
pub(crate) struct Term<'a> {
    /// g, h or f, in either case.
    pub label: &'a str,
    /// The A of `g(A)`.
    pub argument: Option<&'a str>,
    pub expression: &'a str,
}

impl<'a> Term<'a> {
    pub(crate) fn new(label: &'a str, expression: &'a str) -> Self {
        Self { label, argument: None, expression }
    }
}

/// Each way to split the text into a head and values, the longest head first.
pub(crate) fn splits(text: &str) -> impl Iterator<Item = (&str, Vec<Term<'_>>)> {
    let end = text.trim_end_matches(|it| CLOSING.contains(&it) || is_separator(it));
    let may_have_values = end.ends_with(|it: char| it.is_ascii_digit() || "∞fy".contains(it));
    let starts = text
        .char_indices()
        .rev()
        .take_while(move |it| may_have_values && text.len() - it.0 <= MAX_BYTES);
    let starts =
        starts.filter(|&(at, it)| at == 0 || is_gap(it) && !text[..at].ends_with(is_separator));
    starts.filter_map(|(at, _)| Some((&text[..at], terms(&text[at..])?)))
}

fn terms(text: &str) -> Option<Vec<Term<'_>>> {
    if text.matches(OPENING).count() != text.matches(CLOSING).count() {
        return None;
    }
    let (mut terms, mut rest, mut has_unlabelled) = (Vec::new(), text, false);
    loop {
        let start = rest.trim_start_matches(is_gap);
        let gap = &rest[..rest.len() - start.len()];
        if start.is_empty() {
            // In "A: 8, G: 15", G is a node.
            let is_list = has_unlabelled && terms.iter().any(|it: &Term| "GHF".contains(it.label));
            return (!terms.is_empty() && !is_list).then_some(terms);
        }
        if let Some((label, argument, after)) = label(start) {
            let (expression, after) = expression(after.trim_start(), true)?;
            terms.push(Term { label, argument, expression });
            rest = after;
        } else if let Some((three, after)) = triple(start).filter(|_| gap.contains(OPENING)) {
            terms.extend(three);
            rest = after;
        } else {
            let (expression, after) = expression(start, false)?;
            let is_marked =
                gap.contains(OPENING) || gap.contains([':', '=']) || expression.contains('+');
            if std::mem::replace(&mut has_unlabelled, true) || !is_marked {
                return None;
            }
            terms.push(Term::new("f", expression));
            rest = after;
        }
    }
}

/// `g =` or `g(A) =`, and what follows.
fn label(text: &str) -> Option<(&str, Option<&str>, &str)> {
    let (letter, argument, rest) = symbol(text)?;
    Some((letter, argument, rest.trim_start().strip_prefix(['=', ':'])?))
}

/// `g` or `g(A)`, and what follows.
fn symbol(text: &str) -> Option<(&str, Option<&str>, &str)> {
    let rest = text.strip_prefix(['g', 'h', 'f', 'G', 'H', 'F'])?;
    let mut depth = 0;
    let end = rest.starts_with('(').then(|| {
        rest.find(|it| {
            depth += i32::from(it == '(') - i32::from(it == ')');
            depth == 0
        })
    });
    Some(match end.flatten() {
        Some(end) => (&text[..1], Some(&rest[1..end]), &rest[end + 1..]),
        None => (&text[..1], None, rest),
    })
}

/// g, h and f, up to a closing bracket.
fn triple(text: &str) -> Option<(Vec<Term<'_>>, &str)> {
    let (inside, rest) = text.split_at(text.find(CLOSING)?);
    let numbers = Vec::from_iter(inside.split(is_separator).filter(|it| !it.is_empty()));
    let terms = ["g", "h", "f"].into_iter().zip(&numbers).map(|(label, it)| Term::new(label, it));
    (numbers.len() == 3 && numbers.iter().all(|it| is_value(it))).then(|| (terms.collect(), rest))
}

/// Numbers and symbols between `+`, `*` and `=`, of which the last is a number; and what follows.
/// With `takes_commas`, a decimal comma is kept, so that it can be refused as such.
fn expression(text: &str, takes_commas: bool) -> Option<(&str, &str)> {
    let mut rest = text;
    loop {
        let is_end = |(at, it): &(usize, char)| match it {
            ',' => !takes_commas || !rest[at + 1..].starts_with(|it: char| it.is_ascii_digit()),
            _ => is_gap(*it) || *it == '+' || TIMES.contains(it),
        };
        let (word, after) =
            rest.split_at(rest.char_indices().find(is_end).map_or(rest.len(), |it| it.0));
        let after = if is_value(word) {
            after
        } else {
            symbol(rest).map(|it| it.2).or(rest.strip_prefix('w'))?
        };
        match after.trim_start().strip_prefix(|it| "+=".contains(it) || TIMES.contains(&it)) {
            Some(next) => rest = next.trim_start(),
            None => return is_value(word).then(|| text.split_at(text.len() - after.len())),
        }
    }
}

impl Values {
    /// Under a `formula` of both g and h, the working of f gives those too.
    pub(super) fn add(&mut self, term: Term<'_>, formula: Formula) -> Result<(), Message> {
        let name = term.label.to_ascii_lowercase();
        let number = |text: &str| match number::is_infinity(text.trim()) && name != "g" {
            true => Ok(f64::INFINITY),
            false => number::amount(text.trim())
                .map_err(|cause| message!("value-unread", name = &name, cause)),
        };
        let sum = |text: &str| -> Result<f64, Message> {
            let products =
                text.split('+').map(|it| it.split(TIMES).map(number).product::<Result<f64, _>>());
            number(text).or_else(|_| products.sum())
        };
        let sides = || term.expression.rsplit('=');
        let mut values = vec![(&*name, sum(sides().next().unwrap_or_default())?)];
        let has_both = ![formula.g_weight, formula.h_weight].contains(&Decimal::ZERO);
        let working = sides().filter_map(|side| side.rsplit_once('+')).find_map(|(g, h)| {
            let weighted = h
                .rsplit_once(TIMES)
                .map(|(w, h)| if number(w) == Ok(formula.h_weight.to_f64()) { h } else { w });
            let h = weighted.or((formula.h_weight == Decimal::ONE).then_some(h));
            Some((sum(g).ok()?, h.map(number).transpose().ok()?))
        });
        if let Some((g, h)) = working.filter(|_| name == "f" && has_both) {
            values.extend([("g", g)].into_iter().chain(h.map(|h| ("h", h))));
        }
        for (name, value) in values {
            let field = match name {
                "g" => &mut self.g,
                "h" => &mut self.h,
                _ => &mut self.f,
            };
            if field.replace(value).is_some_and(|other| other != value) {
                return Err(message!("value-twice", name));
            }
        }
        Ok(())
    }
}

/// The result of `6+9=15`, and what follows it.
pub(crate) fn leading_amount(text: &str) -> Option<(f64, &str)> {
    let (expression, rest) = expression(text, false)?;
    let mut values = Values::default();
    values.add(Term::new("g", expression), Formula::NONE).ok()?;
    Some((values.g?, rest))
}

pub(crate) fn is_value(text: &str) -> bool {
    number::is_attempted(text) || number::is_infinity(text)
}

pub(crate) fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|，；".contains(character)
}

fn is_gap(character: char) -> bool {
    is_separator(character)
        || ":=".contains(character)
        || OPENING.contains(&character)
        || CLOSING.contains(&character)
}
