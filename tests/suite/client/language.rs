//! The server's refusals and reasons under `--language`.

use super::client;

#[test]
fn a_refusal_in_chinese_is_put_in_the_terms_of_the_command() {
    for (arguments, input, words) in [
        ("solve 283164708", "", "puzzle.start: 数码 8 出现了两次"),
        ("solve --graph - --start S --goal G", "S A 1\nA G -2", "，第 2 行：\"-2\" 是负数"),
        ("solve --graph - --goal G", "S G 1", "中没有指定 start：请给出 --start"),
        ("solve --graph - --start X --goal G", "S G 1", "graph.start: 图中没有节点 \"X\""),
        ("describe --graph -", "digraph {\nstart=X; S -> G }", "，第 2 行：图中没有节点 \"X\""),
        ("hint --grid -", "S..", "中没有标出 goal：请给出 --goal"),
        ("grade --graph reopening.dot S X", "", "第 2 步：图中没有节点 \"X\""),
    ] {
        client(&format!("{arguments} --language zh"), input).fails(2, words);
    }
}

#[test]
fn a_reason_comes_in_chinese() {
    client("solve 213456780 --language zh", "").prints(1, "奇偶性");
}
