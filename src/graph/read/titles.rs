//! What a column's title, or a key in JSON, says of its values.

use std::borrow::Cow;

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
        "h hn est heur hsld sld heuristic heuristics estimate value cost distance straightlinedistance km h值 启发值 \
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
 coordinate coord pos 节点 城市 坐标 路径";

pub(crate) fn role(title: &str, vocabulary: &Vocabulary) -> Option<Role> {
    if title.starts_with('#') {
        return Some(Role::Comment);
    }
    // A remark may follow, as in `distance (km)`, `h(n)` and `distance to G`.
    let title =
        title.split(['(', '（', '[', '/']).next().filter(|title| title.len() < 64)?.to_lowercase();
    let word = title.split(" to ").next()?.replace(|mark: char| !mark.is_alphanumeric(), "");
    let stems = FILLERS
        .split(' ')
        .filter_map(|filler| word.strip_prefix(filler).or(word.strip_suffix(filler)));
    let stems = stems.chain(["km", "m"].into_iter().filter_map(|unit| word.strip_suffix(unit)));
    // `a` and `1` are titles only as in `city a`.
    let whole = Some(&*word).filter(|word| !["a", "b", "1", "2"].contains(word));
    whole.into_iter().chain(stems).find_map(|word| {
        let (role, _) =
            vocabulary.iter().find(|(_, titles)| titles.split(' ').any(|title| title == word))?;
        Some(*role)
    })
}

/// The values of an edge or a node, by role.
#[derive(Default)]
pub(crate) struct Record<'a>([Option<Cow<'a, str>>; Role::Comment as usize + 1]);

impl<'a> Record<'a> {
    pub(crate) fn of(values: impl IntoIterator<Item = (Role, impl Into<Cow<'a, str>>)>) -> Self {
        let mut record = Self::default();
        values.into_iter().for_each(|(role, value)| record.0[role as usize] = Some(value.into()));
        record
    }

    pub(crate) fn get(&self, role: Role) -> Option<&str> {
        self.0[role as usize].as_deref()
    }

    /// Returns the value that it replaces.
    pub(crate) fn set(&mut self, role: Role, value: Option<Cow<'a, str>>) -> Option<Cow<'a, str>> {
        std::mem::replace(&mut self.0[role as usize], value)
    }
}
