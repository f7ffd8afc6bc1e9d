//! What a column's title, or a key in JSON, says of its values.

use std::borrow::Cow;

use crate::graph::GraphBuilder;
use crate::text::fields::Separator;
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, Message, message, number};

/// A row of titles stands among the first rows.
pub(crate) const MAX_TITLE_ROWS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Source,
    Target,
    Cost,
    Label,
    Name,
    H,
    X,
    Y,
    Comment,
}

/// Each role's titles, in lower case and without spaces or punctuation.
pub(crate) type Vocabulary = [(Role, &'static str)];

pub(crate) const EDGE: &Vocabulary = &[
    (Role::Source, "from source src start origin u 1 a 起点 起始点 起始 出发地 出发 始点 源"),
    (
        Role::Target,
        "to target dst dest destination end v 2 b neighbor neighbour successor 终点 目的地 目标 到达",
    ),
    (
        Role::Cost,
        "cost weight w distance dist length km kilometers kilometres miles meters metres time \
         minutes duration price value 距离 代价 权重 权值 权 长度 费用 成本 花费 里程 时间 公里 路程",
    ),
    (Role::Label, "label action move name road street highway route 标签 名称 动作 道路"),
    (
        Role::Comment,
        "id no index note notes comment comments remark remarks description speedlimit color \
         colour 序号 编号 备注",
    ),
];

pub(crate) const NODE: &Vocabulary = &[
    (
        Role::Name,
        "name node id city town state vertex location place label 节点 结点 顶点 城市 名称 地点 状态",
    ),
    (
        Role::H,
        "h hsld sld heuristic heuristics estimate value cost distance straightlinedistance km 启发值 \
         启发式 启发函数 估计值 估价 直线距离 距离",
    ),
    (Role::X, "x lon lng long longitude 经度 横坐标"),
    (Role::Y, "y lat latitude 纬度 纵坐标"),
    (
        Role::Comment,
        "no index note notes comment comments remark remarks description color colour 序号 备注",
    ),
];

/// Words that add nothing to a title, as in `from_node` or `city1`.
const FILLERS: &str = "node city town vertex station state point edge path step id name value \
 coordinate coord 节点 城市 坐标 路径";

pub(crate) fn role(title: &str, vocabulary: &Vocabulary) -> Option<Role> {
    if title.starts_with('#') {
        return Some(Role::Comment);
    }
    // A remark follows, as in `distance (km)`, `h(n)` and `distance to G`.
    let title =
        title.split(['(', '（', '[', '/']).next().filter(|it| it.len() < 64)?.to_lowercase();
    let word = title.split(" to ").next()?.replace(|it: char| !it.is_alphanumeric(), "");
    let find = |word: &str| vocabulary.iter().find(|it| it.1.split(' ').any(|it| it == word));
    let stems = FILLERS.split(' ').filter_map(|it| word.strip_prefix(it).or(word.strip_suffix(it)));
    let stems = stems.chain(["km", "m"].into_iter().filter_map(|unit| word.strip_suffix(unit)));
    // `a` and `1` are titles only as in `city a`.
    let whole = Some(&*word).filter(|word| !["a", "b", "1", "2"].contains(word));
    whole.into_iter().chain(stems).find_map(find).map(|it| it.0)
}

/// The values of an edge or a node, by role.
#[derive(Default)]
pub(crate) struct Record<'a>([Option<Cow<'a, str>>; Role::Comment as usize + 1]);

impl<'a> Record<'a> {
    pub(crate) fn get(&self, role: Role) -> Option<&str> {
        self.0[role as usize].as_deref()
    }

    /// Returns the value that it replaces.
    pub(crate) fn set(&mut self, role: Role, value: Option<Cow<'a, str>>) -> Option<Cow<'a, str>> {
        std::mem::replace(&mut self.0[role as usize], value)
    }
}

pub(crate) struct Columns<'a> {
    pub titles: Row<'a>,
    /// `None` under an empty title.
    roles: Vec<Option<Role>>,
}

impl<'a> Columns<'a> {
    /// The first row that has no number, and titles for both ends, a cost, an h or a position.
    pub(crate) fn find(table: &Table<'a>, vocabulary: &Vocabulary) -> Option<Row<'a>> {
        let mut separators_of_data = Vec::new();
        for row in table.clone().take(MAX_TITLE_ROWS) {
            let filled = row.filled();
            let roles = Vec::from_iter(filled.iter().filter_map(|it| role(it, vocabulary)));
            let has = |role| roles.contains(&role);
            let width = if vocabulary[0].0 == Role::Source { 3 } else { 2 };
            // Between spaces, a row with other words is a sentence.
            let is_sentence =
                row.separator == Separator::Space && filled.len() > width.max(roles.len());
            if row.ends_in_number(width) {
                separators_of_data.push(row.separator);
            } else if !is_sentence
                && !separators_of_data.contains(&row.separator)
                && !filled.iter().any(|it| number::is_quantity(it) || number::is_infinity(it))
                && (has(Role::Source) && has(Role::Target)
                    || filled.len() >= width && (has(Role::Cost) || has(Role::H) || has(Role::X)))
            {
                drop(filled);
                return Some(row);
            }
        }
        None
    }

    /// Unknown titles stand for the `names` that no title gives, in their order.
    pub(crate) fn new(
        titles: Row<'a>,
        vocabulary: &Vocabulary,
        names: &[Role],
    ) -> Result<Self, LineError> {
        let mut roles = Vec::from_iter(titles.fields.iter().map(|it| role(it, vocabulary)));
        for (column, title) in titles.fields.iter().enumerate() {
            let missing = || names.iter().copied().find(|&name| !roles.contains(&Some(name)));
            let role = match roles[column] {
                Some(Role::Comment) => continue,
                // As pandas numbers its rows.
                None if title.is_empty() && column == 0 => {
                    missing().filter(|&it| it == Role::Name).unwrap_or(Role::Comment)
                }
                None if title.is_empty() => continue,
                role => role.or_else(missing).ok_or_else(|| {
                    titles.error(message!("column-unknown", title = Excerpt::of(title)))
                })?,
            };
            if let Some(other) = roles[..column].iter().position(|&it| it == Some(role)) {
                let [first, second] = [other, column].map(|it| Excerpt::of(&titles.fields[it]));
                return Err(titles.error(message!("column-twice", first, second)));
            }
            roles[column] = Some(role);
        }
        Ok(Self { titles, roles })
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.roles.contains(&Some(role))
    }

    pub(crate) fn record<'r>(&self, row: &'r Row<'_>) -> Result<Record<'r>, Message> {
        // Tabs that only align the columns differ in number from line to line.
        let is_aligned = row.separator == Separator::Tab
            && row.fields.len() != self.roles.len()
            && row.filled().len() == self.roles.iter().flatten().count();
        let mut roles = self.roles.iter().filter(|it| !is_aligned || it.is_some());
        let mut record = Record::default();
        for field in row.fields.iter().filter(|it| !is_aligned || !it.is_empty()) {
            match roles.next() {
                _ if field.is_empty() => {}
                Some(&Some(role)) => drop(record.set(role, Some(Cow::Borrowed(field)))),
                _ => {
                    let (field, line) = (Excerpt::of(field), self.titles.line);
                    return Err(message!("field-untitled", field, line));
                }
            }
        }
        Ok(record)
    }

    /// `S, A, km` is an edge with a slip, if S is a node.
    pub(crate) fn check(
        &self,
        vocabulary: &Vocabulary,
        builder: &GraphBuilder,
    ) -> Result<(), LineError> {
        let mut unknown = self.titles.fields.iter().filter(|it| role(it, vocabulary).is_none());
        unknown.find(|title| builder.node(title).is_some()).map_or(Ok(()), |title| {
            let title = Excerpt::of(title);
            Err(self.titles.error(message!("title-or-node", title)))
        })
    }
}
