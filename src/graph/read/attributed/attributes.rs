//! The attributes that matter to a search, and lists of them.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::graph::read::source::{Fault, Location};
use crate::text::{Message, message, number};

#[derive(Clone, Copy, PartialEq)]
#[rustfmt::skip]
pub(crate) enum Key {
    Cost, Weight, Distance, Length, Len,
    Label, XLabel, HeadLabel, TailLabel, Name,
    Directed, OneWay, TwoWay,
    H, X, Y, Longitude, Latitude,
    Start, Goal, Strategy, CoordinateSystem,
    Dir, Style, ArrowHead, ArrowTail, EdgeName,
    /// Any other attribute. It is kept only if it is a number, which may be meant as a cost.
    Unknown,
}

/// The names of the keys, which match in any case. Messages use the first name of a key.
#[rustfmt::skip]
const NAMES: &[(&str, Key)] = &[
    ("cost", Key::Cost), ("weight", Key::Weight),
    ("distance", Key::Distance), ("length", Key::Length), ("len", Key::Len),
    ("label", Key::Label), ("edge label", Key::Label), ("xlabel", Key::XLabel),
    ("headlabel", Key::HeadLabel), ("taillabel", Key::TailLabel), ("name", Key::Name),
    ("directed", Key::Directed), ("isdirect", Key::Directed),
    ("oneway", Key::OneWay), ("one_way", Key::OneWay),
    ("bidirectional", Key::TwoWay), ("undirected", Key::TwoWay),
    ("twoway", Key::TwoWay), ("two_way", Key::TwoWay),
    ("h", Key::H), ("heuristic", Key::H), ("x", Key::X), ("y", Key::Y),
    ("lon", Key::Longitude), ("lng", Key::Longitude), ("longitude", Key::Longitude),
    ("lat", Key::Latitude), ("latitude", Key::Latitude),
    ("start", Key::Start), ("goal", Key::Goal), ("strategy", Key::Strategy),
    ("crs", Key::CoordinateSystem),
    ("dir", Key::Dir), ("style", Key::Style), ("arrowhead", Key::ArrowHead),
    ("arrowtail", Key::ArrowTail), ("key", Key::EdgeName),
];

/// Attributes whose numbers identify an edge or steer its drawing, and are never its cost.
#[rustfmt::skip]
const NEVER_COSTS: &[&str] = &[
    "id", "edge id", "index", "_nx_multiedge_key", "comment", "tooltip", "layer",
    "size", "width", "height", "margin", "radius", "peripheries", "penwidth", "arrowsize",
    "color", "fillcolor", "fontcolor", "fontsize", "labelfontcolor", "labelfontsize",
    "pos", "lp", "xlp", "head_lp", "tail_lp", "labelangle", "labeldistance", "labelfloat",
    "minlen", "constraint", "decorate", "nojustify", "showboxes",
    "headport", "tailport", "sourceport", "targetport", "headclip", "tailclip", "samehead", "sametail",
];

/// A message quotes less than this of an unknown attribute's name.
const MAX_QUOTED_NAME_BYTES: usize = 128;

impl Key {
    pub(crate) const LABELS: [Self; 4] =
        [Self::Label, Self::XLabel, Self::HeadLabel, Self::TailLabel];
    pub(super) const LENGTHS: [Self; 3] = [Self::Distance, Self::Length, Self::Len];

    pub(crate) fn named(name: &str) -> Self {
        let known = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        known.map_or(Self::Unknown, |&(_, key)| key)
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES.iter().find(|&&(_, key)| key == self).map_or("", |&(name, _)| name)
    }
}

#[derive(Clone)]
struct Entry<'a> {
    key: Key,
    text: Cow<'a, str>,
    location: Location,
}

/// The attributes of a node, an edge or a graph, with each key at most once. Most edges have one.
#[derive(Clone, Default)]
pub(crate) struct Attributes<'a>(SmallVec<[Entry<'a>; 1]>);

impl<'a> Attributes<'a> {
    /// Replaces any earlier value. A label is put on one line.
    pub(crate) fn set(&mut self, key: Key, mut text: Cow<'a, str>, location: Location) {
        if Key::LABELS.contains(&key) && (text.contains('\n') || text.trim() != text) {
            text = text.trim().replace('\n', " ").into();
        }
        self.0.retain(|entry| entry.key != key);
        self.0.push(Entry { key, text, location });
    }

    /// Keeps the first number under an unknown name, as `name=number`.
    pub(crate) fn set_unknown(&mut self, name: &str, text: &str, location: Location) {
        let may_be_cost = !self.has(Key::Unknown)
            && number::is_attempted(text)
            && !NEVER_COSTS.iter().any(|known| known.eq_ignore_ascii_case(name));
        if may_be_cost {
            let name = &name[..name.floor_char_boundary(MAX_QUOTED_NAME_BYTES)];
            self.set(Key::Unknown, format!("{name}={text}").into(), location);
        }
    }

    /// Adds an attribute of GraphML or JSON, where a second value is a fault. `NaN` is how their
    /// writers mark a missing value.
    pub(crate) fn add(
        &mut self,
        name: &str,
        text: Cow<'a, str>,
        location: Location,
    ) -> Result<(), Fault> {
        match Key::named(name) {
            _ if text == "NaN" || text == "nan" => {}
            Key::Unknown => self.set_unknown(name, &text, location),
            key if self.get(key).is_some_and(|earlier| earlier.text != text) => {
                return Err(Fault::At(location, message!("value-twice", name = key.name())));
            }
            key => self.set(key, text, location),
        }
        Ok(())
    }

    /// Takes all of the `later` attributes, which replace those with the same keys.
    pub(crate) fn update(&mut self, later: &Self) {
        self.0.retain(|entry| !later.has(entry.key));
        self.0.extend(later.0.iter().cloned());
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        self.0.iter().any(|entry| entry.key == key)
    }

    /// An empty value counts as none, since that is how a default is taken back.
    pub(crate) fn get(&self, key: Key) -> Option<Attribute<'_>> {
        let Entry { text, location, .. } = self.0.iter().find(|entry| entry.key == key)?;
        (!text.trim().is_empty()).then_some(Attribute { key, text, location: *location })
    }

    pub(crate) fn text(&self, key: Key) -> &str {
        self.get(key).map_or("", |attribute| attribute.text)
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = Attribute<'_>> {
        Key::LABELS.into_iter().filter_map(|key| self.get(key))
    }

    pub(crate) fn is_invisible(&self) -> bool {
        let mut styles = self.text(Key::Style).split(',');
        styles.any(|style| matches!(style.trim(), "invis" | "invisible"))
    }

    pub(crate) fn text_bytes(&self) -> usize {
        self.0.iter().map(|entry| entry.text.len()).sum()
    }

    /// About the memory that they take outside the list itself.
    pub(crate) fn heap_bytes(&self) -> usize {
        (self.0.capacity() - 1) * size_of::<Entry<'_>>() + self.text_bytes()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Attribute<'a> {
    pub key: Key,
    pub text: &'a str,
    pub location: Location,
}

impl Attribute<'_> {
    pub(crate) fn fault(self, cause: Message) -> Fault {
        Fault::At(self.location, cause)
    }

    /// The fault of a value that cannot be read, which names the attribute.
    pub(super) fn unreadable(self, cause: Message) -> Fault {
        self.fault(message!("value-unread", name = self.key.name(), cause))
    }
}
