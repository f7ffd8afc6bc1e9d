//! Imports go down the layers of docs/architecture.md, never up and never in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each folder of src/, and the others that it may import.
const LAYERS: [(&str, &[&str]); 12] = [
    ("bin", &["client", "server"]),
    ("client", &["server", "service", "proto", "text"]),
    ("server", &["service", "proto"]),
    ("service", &["puzzle", "graph", "grid", "tutor", "solve", "search", "proto", "text"]),
    ("proto", &[]),
    ("puzzle", &["tutor", "solve", "search", "text"]),
    ("graph", &["tutor", "solve", "search", "text"]),
    ("grid", &["tutor", "solve", "search", "text"]),
    ("tutor", &["solve", "search", "text"]),
    ("solve", &["search", "text"]),
    ("search", &[]),
    ("text", &[]),
];

type Module = Vec<String>;

/// Each module's code, without its comments and unit tests.
fn modules() -> BTreeMap<Module, String> {
    fn add(path: &Path, mut module: Module, modules: &mut BTreeMap<Module, String>) {
        module.push(path.file_stem().unwrap().to_str().unwrap().to_owned());
        if path.is_dir() {
            fs::read_dir(path)
                .unwrap()
                .for_each(|it| add(&it.unwrap().path(), module.clone(), modules));
        } else if path.extension().unwrap() == "rs" {
            let text = fs::read_to_string(path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code = code.filter(|line| !line.trim_start().starts_with("//"));
            module.pop_if(|name| name == "mod");
            modules.insert(module[1..].to_vec(), code.collect::<Vec<_>>().join(" "));
        }
    }
    let mut modules = BTreeMap::new();
    add(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut modules);
    modules.retain(|module, _| module[0] != "lib");
    modules
}

/// The paths in the `a::b::{c, d::e}` with which `text` begins, and the text after it.
fn read_paths(text: &str) -> (Vec<Module>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut paths = Vec::new();
        loop {
            let (more, after) = read_paths(rest);
            paths.extend(more);
            let end = after.find([',', '}']).unwrap();
            rest = &after[end + 1..];
            if after[end..].starts_with('}') {
                return (paths, rest);
            }
        }
    }
    let (name, rest) =
        text.split_at(text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap());
    let (tails, rest) = rest.strip_prefix("::").map_or((vec![Vec::new()], rest), read_paths);
    (tails.into_iter().map(|tail| [vec![name.to_owned()], tail].concat()).collect(), rest)
}

/// Each module, with every path that it names in the crate.
fn imports(modules: &BTreeMap<Module, String>) -> Vec<(Module, Module)> {
    let mut imports = Vec::new();
    for (module, code) in modules {
        let starts =
            ["crate::", "startrace::", "super::"].into_iter().flat_map(|it| code.match_indices(it));
        for (at, _) in starts.filter(|&(at, _)| !code[..at].ends_with("::")) {
            for path in read_paths(&code[at..]).0 {
                let ups = path.iter().take_while(|name| *name == "super").count();
                let base = if ups == 0 { &[] } else { &module[..module.len() - ups] };
                imports.push((
                    module.clone(),
                    through_parent(modules, [base, &path[ups.max(1)..]].concat()),
                ));
            }
        }
    }
    imports
}

/// `parent::Name` as `parent::child::Name`, where the parent only passes it on.
fn through_parent(modules: &BTreeMap<Module, String>, path: Module) -> Module {
    let length =
        (0..path.len()).rfind(|&length| modules.contains_key(&path[..length])).unwrap_or(0);
    let (parent, code) = (&path[..length], modules.get(&path[..length]).map_or("", String::as_str));
    let uses = code.match_indices("use ").flat_map(|(at, _)| read_paths(&code[at + 4..]).0);
    let mut origins =
        uses.filter(|it| it.last() == path.get(length)).map(|it| [parent, &it].concat());
    origins.find(|origin| modules.contains_key(&origin[..=length])).unwrap_or(path.clone())
}

#[test]
fn imports_go_down() {
    let modules = modules();
    for (module, path) in imports(&modules) {
        let (_, allowed) =
            LAYERS.iter().find(|it| it.0 == module[0]).expect("a folder has no layer");
        assert!(path[0] == module[0] || allowed.contains(&&*path[0]), "{module:?} uses {path:?}");
    }
    for (module, code) in
        modules.iter().filter(|it| !LAYERS[..5].iter().any(|top| top.0 == it.0[0]))
    {
        for library in ["tokio", "tonic", "prost"] {
            assert!(!code.contains(library), "{module:?} uses {library}");
        }
    }
}

/// Among the modules of one folder, each with all that is in it. A module may use its parent.
#[test]
fn no_import_goes_in_a_circle() {
    let mut edges = BTreeSet::new();
    for (from, to) in imports(&modules()) {
        if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
            edges.insert((from[..=fork].join("::"), to[..=fork].join("::")));
        }
    }
    assert!(edges.contains(&("search::best_first".into(), "search::tables".into())));
    loop {
        let (sources, targets): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| targets.contains(from) && sources.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert!(edges.is_empty(), "these imports are in circles: {edges:#?}");
}

#[test]
fn only_a_domain_and_its_adapters_name_it() {
    for (module, code) in modules() {
        let is_general = ["search", "solve", "tutor", "server"].contains(&&*module[0])
            || (module[0] == "service" && !module.contains(&"domain".to_owned()));
        let code = code
            .to_lowercase()
            .replace("dashboard", "")
            .replace("is_ascii_graphic", "")
            .replace("graph_summary", "")
            .replace("grid_summary", "");
        // The server's help says what it searches, and a student's table may have a "board" column.
        let is_exempt =
            module == ["server", "options"] || module == ["tutor", "answer", "vocabulary"];
        for word in ["puzzle", "graph", "board", "grid"].iter().filter(|_| is_general && !is_exempt)
        {
            assert!(!code.contains(word), "{module:?} names a {word}");
        }
    }
}
