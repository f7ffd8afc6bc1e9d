//! Maps with their queries: from MovingAI's files, or seeded.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use crate::support::Fallible;

pub type Point = (u16, u16);

pub struct Scenario {
    pub name: String,
    pub map: String,
    pub queries: Vec<Query>,
}

#[derive(Debug)]
pub struct Query {
    pub start: Point,
    pub goal: Point,
    /// The published length of a shortest path.
    pub length: Option<f64>,
}

/// Reads each `NAME.map` that has a `NAME.map.scen`.
pub fn read(folder: &Path) -> Fallible<Vec<Scenario>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Fallible<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "scen"));
    paths.sort();
    let query = |line: &str| {
        let numbers =
            line.split_whitespace().skip(4).map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let [x, y, to_x, to_y, length] = numbers[..] else {
            return Err("a query has nine fields".into());
        };
        Ok(Query {
            start: (x as u16, y as u16),
            goal: (to_x as u16, to_y as u16),
            length: Some(length),
        })
    };
    let scenario = |path: &Path| {
        let (map, text) = (path.with_extension(""), fs::read_to_string(path)?);
        let lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
        Ok(Scenario {
            name: map.file_stem().unwrap_or_default().display().to_string(),
            map: fs::read_to_string(map)?,
            queries: lines.map(query).collect::<Fallible<_>>()?,
        })
    };
    paths.iter().map(|path| scenario(path)).collect()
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
        ("blocks", draw(512, |x, y| blocks[y / 16 * 32 + x / 16])),
        ("rooms", draw(512, is_room_wall)),
        ("random", draw(512, |_, _| noise.u8(..10) == 0)),
    ];
    Vec::from_iter(maps.map(|(name, map)| {
        let rows = Vec::from_iter(map.lines().skip(4).map(str::as_bytes));
        let points = std::iter::repeat_with(|| (random.u16(..512), random.u16(..512)));
        let open = Vec::from_iter(
            points.filter(|&(x, y)| rows[y as usize][x as usize] == b'.').take(2000),
        );
        let queries = open
            .chunks(2)
            .map(|ends| Query { start: ends[0], goal: ends[1], length: None })
            .collect();
        Scenario { name: name.into(), map, queries }
    }))
}

/// A square map in MovingAI's format.
pub fn draw(side: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> String {
    let mut map = format!("type octile\nheight {side}\nwidth {side}\nmap\n");
    for y in 0..side {
        map.extend((0..side).map(|x| if is_wall(x, y) { '@' } else { '.' }).chain(['\n']));
    }
    map
}
