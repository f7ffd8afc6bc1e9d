//! Maps as people save them.

use serde_json::{Value, from_value, json};
use startrace::proto::describe_response::Problem;
use startrace::proto::{DescribeRequest, Grid};
use tonic::{Code, Status};

use crate::support::{Client, Service};

pub(super) async fn describe(client: &Client, grid: Value) -> Result<Grid, Status> {
    let request: DescribeRequest = from_value(json!({"grid": grid})).unwrap();
    let Some(Problem::Grid(grid)) = client.0.clone().describe(request).await?.into_inner().problem
    else {
        panic!("it is no grid")
    };
    Ok(grid)
}

#[tokio::test]
async fn one_maze_in_every_form() {
    let client = Service::start().client();
    let marked = [
        "S..\n##.\nG..",
        "\u{feff}\r\nS..\r\n##.\r\nE..\r\n\r\n",
        "S..\r##.\rG..",
        "    S..  \n    ##.\t\n    G..\n",
        "S.. \n##.\nG..",
        "A__\n@X-\nB__",
        "S  \n██\nG",
        "Ｓ．．\n＃＃．\nＧ．．",
        "P  \n%%\n.",
        "S . .\n# # .\nG . .",
        "  S . .\n  # # .\n  G . .",
        "S    \n# #\nG    ",
        "S,,\n#,#,\nG,,",
        "S，.，.\n#，#，.\nG，.，.",
        "S;.;.;\n#;#;.;\nG;.;.;",
        "S\t\t\n#\t#\t\nG\t\t",
        "\"S\",\".\",\".\"\n\"#\",\"#\",\".\"\n\"G\",\".\",\".\"",
        "[['S', ' ', ' '],\n ['#', '#', ' '],\n ['G', ' ', ' ']]",
        "[\n  \"S..\",\n  \"##.\",\n  \"G..\"\n]",
        "3 3\nS..\n##.\nG..",
        "```text\nS□□\n■■□\nG□□\n```",
        "    S  \n    ##\n    G",
        "S,.,.\n#,#,.\nG,.,.\n,,\n,,",
        "S  .  .\n#  #  .\nG  .  .",
        "S . .\n#  # .\nG . .",
        "maze = [\"S . .\", \"# # .\", \"G . .\"]",
        "S 0 0\n# # 0\nG 0 0",
        "# week three\nS..\n##.\nG..\n// by hand\nEND",
        "#week three\n# S = start, # = wall, . = open\n\nS.. # the top row\n##.\nG..",
        "% 第三周\nS  \n%%\nE",
        "S..\n%%.\nG..",
        "sep=;\nS;1,0;1\n-1;-1;1\nG;1;1",
        "S,.,.\r\r\n#,#,.\r\r\nG,.,.\r\r\n",
        "S | . | .\n# | # | .\nG | . | .",
        "| S | . | . |\n|---|:-:|---|\n| # | # | . |\n| G | . | . |",
        "|  |  |  |\n|-|-|-|\n| S | . | . |\n| # | # | . |\n| G | . | . |",
        "3\nS..\n##.\nG..",
        "3\n3\n\nS  \n## \nG  ",
        "char maze[3][4] =\n{\n  \"S..\", // the top row\n\n  \"##.\",\n  \"G..\"\n};",
    ];
    let unmarked = [
        "000\n110\n000",
        "111\n001\n111",
        "0 0 0\n1 1 0\n0 0 0",
        "0,0,0,\n1,1,0,\n0,0,0,\n",
        "[[0. 0. 0.]\n [1. 1. 0.]\n [0. 0. 0.]]",
        "[[\n0,\n0,\n0\n], [1, 1, 0], [0, 0, 0]]",
        "{{0,0,0},{1,1,0},{0,0,0}};",
        "[[\"000\"], [\"110\"], [\"000\"]]",
        "grid = np.array([[0, 0, 0],\n  [1, 1, 0],\n  [0, 0, 0]])",
        "[0 0 0; 1 1 0; 0 0 0]",
        "0.0  0.0  0.0\n1.0  1.0  0.0\n0.0  0.0  0.0",
        "3 3\n0 0\n0 2\n0 0 0\n1 1 0\n0 0 0",
        "3\n(0, 0) (0, 2)\n000\n110\n000",
        "int maze[3][3] = {{0, 0, 0}, {1, 1, 0}, {0, 0, 0}};",
        "0  0  0\n-1 -1 0\n0  0  0",
        "r..\n##.\nF..",
        "type octile\r\nwidth 3\r\nheight 3\r\nmap\r\n.GS\r\nT@.\r\n...\r\n\r\n",
    ];
    let marked = marked.map(|map| json!({"map": map}));
    let unmarked = unmarked.map(|map| json!({"map": map, "start": "0 0", "goals": ["[0, 2]"]}));
    for asked in marked.into_iter().chain(unmarked) {
        let grid = describe(&client, asked.clone())
            .await
            .unwrap_or_else(|status| panic!("{status} for {asked}"));
        assert_eq!(
            (&*grid.map, &*grid.start, &*grid.goals.join(" ")),
            ("...\n##.\n...\n", "0,0", "0,2"),
            "{asked}"
        );
    }
}

#[tokio::test]
async fn what_describe_returns_reads_as_itself() {
    let client = Service::start().client();
    for (asked, map, terrain) in [
        (
            json!({"map": "S~w\n9 G", "terrain": {"~": 2.5, "w": 4}}),
            ".~4\n9..\n",
            json!({"~": 2.5}),
        ),
        (
            json!({"map": "S.a\n. G", "terrain": {".": 0.5, "a": 20}}),
            ".ba\nb..\n",
            json!({"a": 20.0, "b": 0.5}),
        ),
        (json!({"map": "\t\t\nS\t#\tG\n\t\t\n"}), "...\n.#.\n...\n", Value::Null),
        (json!({"map": "S # #\n     \n# # G"}), ".##\n...\n##.\n", Value::Null),
        (json!({"map": "     \nS###G\n#####"}), ".....\n.###.\n#####\n", Value::Null),
        (json!({"map": "#S## \n#  # \n##G# "}), "#.##\n#..#\n##.#\n", Value::Null),
        (json!({"map": "#S#\n# # \n# G\n##"}), "#.#\n#.#\n#..\n##.\n", Value::Null),
        (json!({"map": "3 2\nS.\n#.\nG."}), "..\n#.\n..\n", Value::Null),
        (
            json!({"map": "#..ww..#\n# S  G #", "terrain": {"w": 2}}),
            "#..22..#\n#......#\n",
            Value::Null,
        ),
        (
            json!({"map": "#fog\nSG..", "terrain": {"f": 2, "o": 3, "g": 4}}),
            "#234\n....\n",
            Value::Null,
        ),
        (json!({"map": "type octile\nheight 1\nwidth 4\nmap\n.WWT"}), ".≈≈#\n", Value::Null),
        (json!({"map": "S≈G", "terrain": {"≈": 1.5}}), ".a.\n", json!({"a": 1.5})),
        (json!({"map": "S | G\n. . .", "walls": "|"}), ".#.\n...\n", Value::Null),
        (json!({"map": "S  \n 9 \n  G"}), "...\n.9.\n...\n", Value::Null),
        (json!({"map": ",9,\nS,#,G"}), ".9.\n.#.\n", Value::Null),
        (json!({"map": "0 0\n0 0"}), "..\n..\n", Value::Null),
        (json!({"map": "2 3\n[\n'S..',\n'#.G'\n]"}), "...\n#..\n", Value::Null),
        (json!({"map": "S,,9\n,,\n#,,G"}), "..9\n...\n#..\n", Value::Null),
        (json!({"map": "S,5,\n9,G,\n,,"}), ".5\n9.\n", Value::Null),
        (json!({"map": "(1, 2, 3, 4)\n(5, 6, 7, 8)"}), ".234\n5678\n", Value::Null),
        (json!({"map": "2 2\n1 1\n1 1"}), "22\n..\n..\n", Value::Null),
        (json!({"map": "S,G", "terrain": {",": 1.5}}), ".,.\n", json!({",": 1.5})),
        (json!({"map": "S 10 1\n1 2.5 G"}), ".a.\n.b.\n", json!({"a": 10.0, "b": 2.5})),
        (
            json!({"map": "S+|\n#-G", "walls": "+-|", "terrain": {"#": 3}}),
            ".##\n3#.\n",
            Value::Null,
        ),
        (
            json!({"map": "2,0,1\n0,0,3", "walls": "1", "start": "0,0", "goals": ["2,1"]}),
            "..#\n...\n",
            Value::Null,
        ),
        (json!({"map": "S01\n00G", "walls": "1", "moveOrder": "nesw"}), "..#\n...\n", Value::Null),
    ] {
        let grid = describe(&client, asked.clone())
            .await
            .unwrap_or_else(|status| panic!("{status} for {asked}"));
        assert_eq!((&*grid.map, &json!(grid)["terrain"]), (map, &terrain), "{asked}");
        assert_eq!(describe(&client, json!(grid)).await.unwrap(), grid);
    }
}

#[tokio::test]
async fn cells_and_moves_have_each_courses_names() {
    let client = Service::start().client();
    for (coordinates, start, goals) in
        [("X_Y", "1,0", "2,1"), ("ROW_COLUMN", "0,1", "1,2"), ("X_Y_FROM_BOTTOM", "1,1", "2,0")]
    {
        let asked = json!({"map": ".S.\n..G", "coordinates": format!("COORDINATES_{coordinates}")});
        let grid = describe(&client, asked).await.unwrap();
        assert_eq!((&*grid.start, &*grid.goals.concat()), (start, goals));
        assert_eq!(describe(&client, json!(grid)).await.unwrap(), grid);
    }
    for (written, order) in [
        ("NESW", "U R D L UL UR DL DR"),
        ("right, down, left, up", "R D L U UL UR DL DR"),
        ("上 下 左 右 左上 右上 右下 左下", "U D L R UL UR DR DL"),
        ("N NE E SE S SW W north-west", "U UR R DR D DL L UL"),
        ("→↓←↑", "R D L U UL UR DL DR"),
    ] {
        let asked = json!({"map": "SG", "moveOrder": written, "diagonals": "DIAGONALS_ALWAYS"});
        assert_eq!(describe(&client, asked).await.unwrap().move_order, order);
    }
}

#[tokio::test]
async fn a_bad_map_is_refused_with_its_line_and_cause() {
    let client = Service::start().client();
    let map = |map: &str| json!({"map": map});
    let with = |field: &str, value: Value| json!({"map": "S.\n#G", field: value});
    let mut failures = Vec::new();
    for (asked, cause) in [
        (map(" \n"), "grid.map: missing"),
        (map("\nS.\n.?\n~G"), "line 3: \"?\" has no meaning"),
        (map("Maze\nS..G"), "line 1: \"M\" has no meaning"),
        (map("S.\n.S\nG."), "line 2: a second start, after the one on line 1"),
        (map("S.B\n..G"), "line 1: \"B\" has no meaning"),
        (map("S10\n00G"), "line 1: a 0 may be a wall"),
        (map("S.\n\n.G"), "line 2: an empty line"),
        (map("#####\n#S G#\n#####\n\n#####\n#   #\n#####"), "line 4: an empty line or a comment"),
        (map("# maze one\nS..\n..G\n# maze two\n...\n..."), "line 4: an empty line or a comment"),
        (map("2 4\nS..#\n#..G\n2 4\n....\n...."), "line 1: these numbers do not fit"),
        (map("a = [[1, 2], [3, 4]]\nb = [[1, 2], [3, 4]]"), "line 2: this follows the map's last"),
        (map("#..ww..#\n#S....G#"), "line 1: \"w\" has no meaning"),
        (map("#S....G#\n# abc  #"), "line 2: \"a\" has no meaning"),
        (map("S..\n#.\n..G"), "line 2: has 2 cells, but line 1 has 3"),
        (map("2 3\n0 0\n1 2\nS..\n.#G"), "line 1: the numbers around the map seem to give a start"),
        (map("3 4\n0 0 0\n0 1 0\n0 0 0"), "line 1: has 2 cells, but line 3 has 3"),
        (map("3 3\n0 0 0\n1 1 0\n0 0 0\n0 0 0 2"), "line 5: has 4 cells"),
        (map("3 2\n1 1\n2 1\nS 1\n1 1\n1 G"), "line 1: the numbers around the map seem"),
        (map("2\n1;1\n1;1\n\n2\n1;1\n1;1"), "line 5: has 1 cell"),
        (map("2 4\n0 0 0 1\n0 1 0 0\n0 0 0 0"), "line 1: has 2 cells"),
        (map("4\n1111\n1001\n1001\n1001\n1001\n1111"), "line 1: has 1 cell"),
        (map("2 3\nS..\n.?G"), "line 3: \"?\" has no meaning"),
        (map("|S|.|\n|.|G|"), "line 1: \"|\" has no meaning"),
        (map("S . | G\n. . | ."), "line 1: \"S .\" is neither"),
        (map("| S |   |\n|---|---|\n| # | G |"), "line 1: a cell is empty"),
        (map("0 0 0; 1 1 0"), "line 1: \"0 0 0\" is neither"),
        (map("%%%%%%\n%P.. E\n%%%%%%"), "line 2: \"E\" has no meaning"),
        (map("[5,5]\n(2,2)\n(2,3)"), "a pair that may be coordinates"),
        (map("[5,11]\n(0,1)\n(2,0,2,2)\n(8,0,1,2)"), "a list of obstacles"),
        (map("1 2 3\n4 0 5\n6 7 8"), "line 2: a 0 may be a wall"),
        (map("Arad Sibiu 140\nSibiu Fagaras 99"), "not a graph"),
        (map("S -> A 1\nA -> G 2"), "not a graph"),
        (json!({"map": "111\n101\n111", "start": "0,0", "goals": ["2,2"]}), "its outer wall"),
        (json!({"map": "*S*\n*.*", "goals": ["0,0"]}), "line 1: \"*\" has no meaning"),
        (json!({"map": "S#G\n # \n---"}), "line 3: - may be a wall"),
        (json!({"map": "2,0,1\n0,0,3", "walls": "1"}), "may be costs or may mark"),
        (json!({"map": "S -1 1\n1 1 G", "walls": "-1"}), "-1 is a wall already"),
        (map("0 0 0\n0 1\n0 0 0"), "line 2: has 2 cells, but line 1 has 3"),
        (map("S,wall\n.,G"), "line 1: \"wall\" is neither one character nor a cost"),
        (map("S,-2\n.,G"), "line 1: -2.0 is not a cost"),
        (map("[[0,0],\n[0,0"), "line 2: the last row has no closing bracket"),
        (map("3\nS#G\n.#."), "line 1: has 1 cell"),
        (map("  123\n1 S#G\n2 .#."), "line 1: these numbers do not fit"),
        (map("3 4\nS#G\n.#.\n.#."), "line 1: these numbers do not fit"),
        (map("1234\nS..#\n.#.G"), "line 1: these numbers do not fit"),
        (map("# 7\n#######\n#S   G#\n#######"), "line 1: these numbers do not fit"),
        (map("[110,\n101]"), "line 1: each row is a single number"),
        (map("#####\n#S-G#\n#...#\n#####"), "line 2: - may be a wall"),
        (map("S#G\n.#.\n1 1 3 3"), "line 3: these numbers do not fit"),
        (map("  1 2 3\n1 S # G\n2 . # ."), "line 1: a cell is empty"),
        (map(",1,2,3\n1,S,#,G\n2,,#,"), "line 1: a cell is empty"),
        (map("S,,1\n1,1,1\n,,G"), "line 1: a cell is empty"),
        (map("S.1\n111\n..G"), "line 1: 1 may be a wall"),
        (map("S 255 0\n0 255 G"), "line 1: a 0 may be a wall"),
        (map("S\t1,250\n1\tG"), "line 1: \"1,250\""),
        (map("S,.,.\n.,G"), "line 2: has 2 cells"),
        (json!({"map": "|S|\n+-+\n|G|", "walls": "+|"}), "line 2: - may be a wall"),
        (map(&".".repeat(4001)), "line 1: the map is too large"),
        (map(&".\n".repeat(4001)), "line 4001: the map is too large"),
        (map(&"0,".repeat(1 << 20)), "line 1: the map is too large"),
        (map("type octile\nheight 99999999999\nwidth 2\nmap\n.."), "a height of 99999999999"),
        (map("type octile\nheight 2\nwidth 2\nmap\n..\n."), "line 6: has 1 cell"),
        (map("type octile\nheight 2\nwidth 2\nmap\n.."), "line 5: the header gives a height of 2"),
        (
            map("type octile\nheight 1\nwidth 2\nmap\n..\n.."),
            "line 6: the header gives a height of 1",
        ),
        (map("type octile\nheight 1\nmap\n.."), "line 1: \"type octile\" must be followed"),
        (
            with("start", json!("2,0")),
            "grid.start: 2,0 is outside the map, whose cells go from 0,0 to 1,1 as x,y",
        ),
        (with("start", json!("-1,0")), "is outside the map"),
        (with("start", json!("A")), "\"A\" is not a cell"),
        (with("start", json!("0,0 1,0")), "is more than one cell"),
        (with("goals", json!(["1,1", "1,0; 0,1"])), "grid.goals[1]: 0,1 is a wall"),
        (with("terrain", json!({"ab": 2})), "a key is one character"),
        (with("terrain", json!({".": 0})), "is not a cost above 0"),
        (with("diagonalCost", json!(2.1)), "grid.diagonal_cost: 2.1 is not between 1 and 2"),
        (with("moveOrder", json!("U D L")), "grid.move_order: must have each"),
        (json!({"map": "S~G", "walls": "~", "terrain": {"~": 2}}), "already has a meaning"),
        (
            json!({"map": format!("SG\n{}", "~~\n".repeat(3000)), "terrain": {"~": 1e5}}),
            "may add up to",
        ),
    ] {
        match describe(&client, asked).await {
            Err(status)
                if status.code() == Code::InvalidArgument && status.message().contains(cause) => {}
            other => failures.push(format!("{other:?} lacks {cause}")),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
