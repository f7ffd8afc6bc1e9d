//! GradePath reads the notations in which students write a path.

use fastrand::Rng;
use serde_json::json;
use startrace::proto::solve_request::Problem;
use startrace::proto::{SolveRequest, Verdict};

use super::problem;
use crate::random;
use crate::support::Service;

/// The 8-puzzle of Nilsson's textbook. Its only shortest path is U U L D R.
fn nilsson_puzzle() -> Problem {
    problem(json!({"puzzle": {"start": "283164705", "goal": "snail"}}))
}

#[tokio::test]
async fn every_form_of_a_right_path_is_right() {
    let tutor = Service::start().tutor();
    for text in [
        "↑↑←↓→",
        "U U ← D →",
        "^^<v>",
        "⬆️ ⬆️ ⬅️ ⬇️ ➡️",
        "上、上、左、下、右",
        "向上，向上，向左，下移，右移",
        "U2LDR",
        "**U_U_L_D_R**",
        "up x2, left, down, right",
        "↑×2 ← ↓ →",
        "U → U → L → D → R",
        "U->U->L->D->R",
        "6→8→2→1→8",
        "6. 8. 2. 1. 8.",
        "['U', 'U', 'L', 'D', 'R']",
        "1. U 2. U 3. L 4. D 5. R",
        "1) 6 2) 8 3) 2 4) 1 5) 8",
        "(1) U (2) U (3) L (4) D (5) R",
        "Step 1: up\nStep 2: up\nStep 3: left\nStep 4: down\nStep 5: right",
        "第1步：上 第2步：上 第3步：左 第4步：下 第5步：右",
        "1、上 2、上 3、左 4、下 5、右",
        "1,U\r\n2,U\r\n3,L\r\n4,D\r\n5,R\r\n",
        "1 6\n2 8\n3 2\n4 1\n5 8",
        "Moves: ＵＵＬＤＲ",
        "283164705 → 283104765 → 203184765 → 023184765 → 123084765 → 123804765",
        "2831_4765 2_3184765 _23184765 123_84765 1238_4765",
        "0. (2,8,3),(1,6,4),(7,0,5)\n1. (2,8,3),(1,0,4),(7,6,5)\n2. 203184765\n3. 023184765\n4. 123084765\n5. 123804765",
        "283164705 U 283104765 U 203184765 L 023184765 D 123084765 R 123804765",
    ] {
        // On a command line, the shell splits the text into one entry for each word.
        for entries in [vec![text], text.split(' ').collect()] {
            if entries.len() == 1 || !text.contains(['\n', 'x']) {
                let grade = tutor.grade_path(&nilsson_puzzle(), &entries).await;
                assert_eq!(
                    grade.map(|grade| (grade.verdict(), grade.cost())).ok(),
                    Some((Verdict::Optimal, 5.0)),
                    "{entries:?}"
                );
            }
        }
    }
}

#[tokio::test]
async fn no_symbol_in_a_path_is_silently_ignored() {
    let tutor = Service::start().tutor();
    for (text, cause) in [
        ("U ↖ L", "\"↖\" is no move"),
        ("U U ? D R", "\"?\" is no move"),
        ("U40", "\"40\" is no move"),
        ("U → D", "could be the move R"),
        ("U L → D", "could be the move R"),
        ("283164705 2831047", "board 2: "),
        ("283164705 D 283104765", "give the boards or the moves"),
    ] {
        let status = tutor.grade_path(&nilsson_puzzle(), &[text]).await.unwrap_err();
        assert!(status.message().contains(cause), "{text}: {status}");
    }
    for (text, cost) in
        [("U ← R", 3.0), ("U →", 2.0), ("→ U", 2.0), ("U → L ← D", 5.0), ("U2", 2.0)]
    {
        assert_eq!(
            tutor.grade_path(&nilsson_puzzle(), &[text]).await.unwrap().cost(),
            cost,
            "{text}"
        );
    }
    let grade =
        tutor.grade_path(&nilsson_puzzle(), &["283164705 283104765 023184765"]).await.unwrap();
    assert_eq!((grade.verdict(), grade.first_wrong_move()), (Verdict::IllegalMove, 2));
    assert!(
        grade.explanation.contains("no move leads from 2 8 3/1 0 4/7 6 5 to 0 2 3/1 8 4/7 6 5")
    );
    let grade = tutor.grade_path(&nilsson_puzzle(), &["6 4"]).await.unwrap();
    assert!(grade.explanation.contains("Move 2 (tile 4) is the first"), "{grade:?}");
}

#[tokio::test]
async fn the_path_of_find_path_is_right_however_it_is_written() {
    let service = Service::start();
    let client = service.client();
    let tutor = service.tutor();
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let shape = random::pick(&mut random, &[(2, 2), (2, 3), (3, 3), (3, 4), (5, 5)]);
        let walk = random.usize(1..12);
        let problem = Problem::Puzzle(random::plain_puzzle(&mut random, shape, walk));
        let request = SolveRequest { problem: Some(problem.clone()), ..SolveRequest::default() };
        let steps = client.find_path(&request).await.path.unwrap().steps;
        let forms = [
            Vec::from_iter(steps[1..].iter().map(|step| step.r#move.clone())),
            Vec::from_iter(steps[1..].iter().map(|step| step.tile.to_string())),
            Vec::from_iter(steps[1..].iter().map(|step| step.state.clone())),
            Vec::from_iter(steps.iter().map(|step| step.state.replace('/', "\n") + "\n")),
        ];
        for items in forms {
            let numbered =
                Vec::from_iter((1..).zip(&items).map(|(number, item)| format!("{number}. {item}")));
            let text = random::pick(&mut random, &[items, numbered])
                .join(random::pick(&mut random, &[", ", "\n", " -> ", " → "]));
            let grade = tutor.grade_path(&problem, &[&text]).await;
            assert_eq!(
                grade.as_ref().map(|grade| grade.verdict()).ok(),
                Some(Verdict::Optimal),
                "{text}: {grade:?}"
            );
        }
    }
}

#[tokio::test]
async fn a_path_in_a_graph_may_be_numbered_or_run_backwards() {
    let tutor = Service::start().tutor();
    let graph = |text: &str, start, goal| {
        problem(json!({"graph": {"text": text, "start": start, "goals": [goal]}}))
    };
    let (towns, numbers) =
        (graph("S, New York, 1\nNew York, G, 1", "S", "G"), graph("1 2 1\n2 3 1", "1", "3"));
    let arrows = graph("digraph { S -> A [label=\"→\"]; A -> G [label=\"←\"] }", "S", "G");
    for (problem, text) in [
        (&towns, "1. S 2. New York 3. G"),
        (&towns, "1\tS\n2\tNew York\n3\tG"),
        (&towns, "Path: S -> New York -> G"),
        (&towns, "G ← New York ← S"),
        (&towns, "G<-New York<-S"),
        (&numbers, "1 2 3"),
        (&numbers, "1) 2 2) 3"),
        (&arrows, "→←"),
    ] {
        for entries in [vec![text], text.split(' ').collect()] {
            let grade = tutor.grade_path(problem, &entries).await.unwrap();
            assert_eq!((grade.verdict(), grade.cost()), (Verdict::Optimal, 2.0), "{entries:?}");
        }
    }
    let status = tutor.grade_path(&towns, &["S -> New York <- G"]).await.unwrap_err();
    assert!(status.message().contains("both ways"), "{status}");
}
