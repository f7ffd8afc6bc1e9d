//! Maps with their queries: from MovingAI's files, or seeded.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use crate::support::Fallible;

pub type Point = (u16, u16);

pub struct Scenario {
    pub name: String,
    pub map: String,
    /// A start, a goal, and the published length.
    pub queries: Vec<(Point, Point, Option<f64>)>,
}

/// Each `NAME.map` that has a `NAME.map.scen`.
pub fn read(folder: &Path) -> Fallible<Vec<Scenario>> {
    let mut paths = fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<Fallible<Vec<_>>>()?;
    paths.retain(|it| it.extension().is_some_and(|it| it == "scen"));
    paths.sort();
    let query = |line: &str| {
        let numbers =
            line.split_whitespace().skip(4).map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let [x, y, to_x, to_y, length] = numbers[..] else {
            return Err("a query has nine fields".into());
        };
        Ok(((x as u16, y as u16), (to_x as u16, to_y as u16), Some(length)))
    };
    let scenario = |path: &Path| {
        let (map, text) = (path.with_extension(""), fs::read_to_string(path)?);
        let lines = text.lines().skip(1).filter(|it| !it.trim().is_empty());
        Ok(Scenario {
            name: map.file_stem().unwrap_or_default().display().to_string(),
            map: fs::read_to_string(map)?,
            queries: lines.map(query).collect::<Fallible<_>>()?,
        })
    };
    paths.iter().map(|it| scenario(it)).collect()
}

pub fn seeded() -> Vec<Scenario> {
    let mut random = Rng::with_seed(1);
    let blocks = Vec::from_iter((0..32 * 32).map(|_| random.u8(..5) == 0));
    let doors = Vec::from_iter((0..16 * 16).map(|_| random.usize(1..32)));
    let is_room_wall = |x: usize, y: usize| {
        let door = doors[y / 32 * 16 + x / 32];
        (x.is_multiple_of(32) || y.is_multiple_of(32)) && x % 32 + y % 32 != door
    };
    let mut noise = random.fork();
    let maps = [
        ("blocks", drawn(512, |x, y| blocks[y / 16 * 32 + x / 16])),
        ("rooms", drawn(512, is_room_wall)),
        ("random", drawn(512, |_, _| noise.u8(..10) == 0)),
    ];
    Vec::from_iter(maps.map(|(name, map)| {
        let rows = Vec::from_iter(map.lines().skip(4).map(str::as_bytes));
        let points = std::iter::repeat_with(|| (random.u16(..512), random.u16(..512)));
        let open = Vec::from_iter(
            points.filter(|it| rows[it.1 as usize][it.0 as usize] == b'.').take(2000),
        );
        let queries = open.chunks(2).map(|it| (it[0], it[1], None)).collect();
        Scenario { name: name.into(), map, queries }
    }))
}

pub fn drawn(side: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> String {
    let mut map = format!("type octile\nheight {side}\nwidth {side}\nmap\n");
    for y in 0..side {
        map.extend((0..side).map(|x| if is_wall(x, y) { '@' } else { '.' }).chain(['\n']));
    }
    map
}
