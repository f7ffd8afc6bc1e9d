//! The attributes that bear on a search, stored compactly. All others only concern the picture.

use std::borrow::Cow;

use super::Fault;
use crate::text::{Message, Strings, number};

#[derive(Clone, Copy, PartialEq)]
#[rustfmt::skip]
pub(crate) enum Key {
    Cost, Weight, Distance, Length, Len, Label, XLabel, HeadLabel, TailLabel, H, Start, Goal,
    Strategy, Dir, Style, ArrowHead, ArrowTail, Color, PenWidth, BgColor, EdgeName,
    /// A number under a name that neither we nor Graphviz know, kept as `name=number`.
    Unknown,
}

/// In the order of [`Key`].
#[rustfmt::skip]
const NAMES: [&str; Key::Unknown as usize + 1] = [
    "cost", "weight", "distance", "length", "len", "label", "xlabel", "headlabel", "taillabel", "h",
    "start", "goal", "strategy", "dir", "style", "arrowhead", "arrowtail", "color", "penwidth",
    "bgcolor", "key", "",
];

/// Parts of the names of Graphviz's other attributes whose value can look like a number.
const LAYOUT_NAMES: &str = "size color label tip lp pos port same layer minlen constraint clip \
    comment decorate justify boxes radius width height margin peripheries";

/// For each key, the index of its value in the [`Store`].
pub(crate) type List = [Option<u32>; NAMES.len()];

/// A stored [`List`]. The default is the empty one.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ListId(u32);

pub(crate) struct Store {
    texts: Strings,
    offsets: Vec<u32>,
    /// Each is a bit mask of its keys, and then their values.
    lists: Vec<u32>,
}

impl Default for Store {
    fn default() -> Self {
        Self { texts: Strings::default(), offsets: Vec::new(), lists: vec![0] }
    }
}

impl Store {
    pub(crate) fn set(&mut self, list: &mut List, name: &str, text: &str, offset: usize) {
        let name = if name.eq_ignore_ascii_case("heuristic") { "h" } else { name };
        // What only changes the picture counts only where Graphviz heeds it, in lower case.
        let (any_case, _) = NAMES.split_at(Key::Dir as usize);
        let key = any_case.iter().position(|it| it.eq_ignore_ascii_case(name));
        let is_layout = || name == "id" || LAYOUT_NAMES.split(' ').any(|it| name.contains(it));
        match key.or_else(|| NAMES.iter().position(|&it| it == name)) {
            Some(key) => list[key] = Some(self.texts.push(text)),
            None if !number::is_attempted(text) || is_layout() => return,
            None => list[Key::Unknown as usize] = Some(self.texts.push(&format!("{name}={text}"))),
        }
        self.offsets.push(offset as u32);
    }

    pub(crate) fn add(&mut self, list: &List) -> ListId {
        let mask = list.iter().rfold(0, |mask, value| mask << 1 | u32::from(value.is_some()));
        if mask == 0 {
            return ListId::default();
        }
        let id = ListId(self.lists.len() as u32);
        self.lists.push(mask);
        self.lists.extend(list.iter().flatten());
        id
    }

    pub(crate) fn overlay(&mut self, earlier: ListId, later: ListId) -> ListId {
        let (old, new) = (self.get(earlier), self.get(later));
        match (old.list[0], new.list[0]) {
            (_, 0) => earlier,
            (old, new) if old & !new == 0 => later,
            _ => self.add(&std::array::from_fn(|key| new.index(key).or(old.index(key)))),
        }
    }

    pub(crate) fn get(&self, id: ListId) -> Attributes<'_> {
        Attributes { store: self, list: &self.lists[id.0 as usize..] }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.texts.text_bytes() + 8 * self.offsets.len() + 4 * self.lists.len()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Attributes<'a> {
    store: &'a Store,
    list: &'a [u32],
}

impl<'a> Attributes<'a> {
    fn index(self, key: usize) -> Option<u32> {
        let (mask, bit) = (self.list[0], 1 << key);
        (mask & bit != 0).then(|| self.list[1 + (mask & (bit - 1)).count_ones() as usize])
    }

    /// An empty value is how DOT takes back a default.
    pub(crate) fn get(self, key: Key) -> Option<Value<'a>> {
        let index = self.index(key as usize)?;
        let (text, offset) = (self.store.texts.get(index), self.store.offsets[index as usize]);
        (!text.trim().is_empty()).then(|| Value { key, text: text.into(), offset: offset as usize })
    }

    pub(crate) fn text(self, key: Key) -> &'a str {
        self.index(key as usize).map_or("", |index| self.store.texts.get(index))
    }

    pub(crate) fn texts(self) -> impl Iterator<Item = &'a str> {
        let values = &self.list[1..][..self.list[0].count_ones() as usize];
        values.iter().map(|&index| self.store.texts.get(index))
    }

    pub(crate) fn is_invisible(self) -> bool {
        let mut styles = self.text(Key::Style).split(',');
        styles.any(|style| matches!(style.trim(), "invis" | "invisible"))
    }
}

pub(crate) struct Value<'a> {
    pub key: Key,
    pub text: Cow<'a, str>,
    pub offset: usize,
}

impl Value<'_> {
    pub(crate) fn name(&self) -> &'static str {
        NAMES[self.key as usize]
    }

    pub(crate) fn fault(&self, cause: Message) -> Fault {
        Fault::At(self.offset, cause)
    }
}
