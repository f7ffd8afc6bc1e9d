//! The files that the client writes appear whole or not at all.

use std::fs;
use std::path::Path;

use serde_json::json;
use tonic::Status;

use super::mock::{Mock, Reply};
use super::{Run, run, startrace};

fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Run {
    run(startrace(arguments).current_dir(folder), "")
}

#[test]
fn an_exercise_is_replaced_only_with_overwrite() {
    let folder = tempfile::tempdir().unwrap();
    let saved = || fs::read_to_string(folder.path().join("week.json")).unwrap();
    run_in(&folder, "exercise --seed 1 --save week.json").prints(0, "Seed");
    let first = saved();

    // The seed would be printed first, and no board has this depth.
    let refused = run_in(&folder, "exercise --json --depth 32 --save week.json");
    refused.fails(2, "give --overwrite");
    assert!(refused.errors.starts_with("error: week.json is there already"));
    assert_eq!(saved(), first);

    run_in(&folder, "exercise --seed 2 --save week.json --overwrite").prints(0, "Seed");
    assert_ne!(saved(), first);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_search_that_fails_leaves_the_old_exports() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.csv"), "old").unwrap();
    let algorithms = json!([{"algorithm": "ALGORITHM_A_STAR", "hasTrace": true}]);
    let started = json!([{"started": {"strategy": {"algorithm": "ALGORITHM_A_STAR"}}}]);
    let reply = Reply::new(started, Status::internal("a fault"));
    let mock = Mock::with_options(json!({"algorithms": algorithms}), [reply]).await;
    let solve = format!("solve 1203 --csv old.csv --tree new.dot --server {}", mock.address);
    let failed = run_in(&folder, &solve);
    assert_eq!(failed.code, 4, "{}", failed.errors);
    assert_eq!(fs::read_to_string(folder.path().join("old.csv")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::path::Path;
    use std::process::Stdio;
    use std::thread;

    use super::run_in;
    use crate::client::{CLIENT, Run, run};
    use crate::support::program;

    /// Runs a script in which `$0` is the client.
    fn shell(folder: impl AsRef<Path>, script: &str) -> Run {
        let mut command = program("sh");
        command.args(["-c", script, CLIENT]).current_dir(folder);
        run(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let old = folder.path().join("old.csv");
        fs::write(&old, "old").unwrap();
        for command in [
            "exercise --save old.csv --overwrite",
            "solve 1203 --csv old.csv",
            "solve 1203 --tree old.csv",
            "class grade . 1203 --csv old.csv --overwrite",
        ] {
            // No file may grow, as on a full disk.
            let failed = shell(&folder, &format!(r#"trap '' XFSZ; ulimit -f 0; "$0" {command}"#));
            assert_eq!(failed.code, 4, "{command}: {}", failed.errors);
            assert_eq!(fs::read_to_string(&old).unwrap(), "old");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{command}");
        }
    }

    #[test]
    fn a_new_file_follows_the_umask_and_a_replaced_one_keeps_its_mode() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("old.csv"), "").unwrap();
        fs::set_permissions(path("old.csv"), Permissions::from_mode(0o604)).unwrap();
        shell(&folder, r#"umask 027; "$0" solve 1203 --csv old.csv --tree new.dot"#)
            .prints(0, "Solved");
        let mode = |name| path(name).metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!([mode("old.csv"), mode("new.dot")], [0o604, 0o640]);
    }

    #[test]
    fn a_link_is_written_through_whether_or_not_its_file_exists() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        symlink("file", path("link")).unwrap();
        for (command, content) in
            [("exercise --save link", "puzzle"), ("solve 1203 --csv link", "sequence,step")]
        {
            run_in(&folder, command).prints(0, "Start");
            assert!(path("link").is_symlink());
            assert!(fs::read_to_string(path("file")).unwrap().contains(content));
        }
    }

    #[test]
    fn devices_and_pipes_are_written_directly() {
        let folder = tempfile::tempdir().unwrap();
        run_in(&folder, "exercise --save /dev/null").prints(0, "Seed");
        run_in(&folder, "solve 1203 --csv /dev/stdout").prints(0, "sequence,step");
        shell(&folder, r#""$0" solve 1203 --csv /dev/stdout >> log; cat log"#).prints(0, "Solved");

        shell(&folder, "mkfifo pipe").prints(0, "");
        let pipe = folder.path().join("pipe");
        let reader = thread::spawn({
            let pipe = pipe.clone();
            move || fs::read_to_string(pipe).unwrap()
        });
        run_in(&folder, "solve 1203 --csv pipe").prints(0, "Solved");
        assert!(pipe.metadata().unwrap().file_type().is_fifo());
        assert!(reader.join().unwrap().contains("sequence,step"));
    }
}
