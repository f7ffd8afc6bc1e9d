//! The files in a folder of answers, by student.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::matching::{Match, Matcher};
use super::roster::Student;
use super::set::Member;
use crate::client::overwrite::is_same_file;
use crate::text::{Message, message};

/// More than this is not a folder of answers.
const MAX_FILES: usize = 100_000;

#[derive(Clone)]
pub struct AnswerFile {
    pub path: PathBuf,
    /// Within the folder, with `/` on any system.
    pub name: String,
}

/// The files that have one row of the gradebook.
#[derive(Default)]
pub struct Submission {
    /// `None` for a file that is not known to be any one student's.
    pub student: Option<Student>,
    pub files: Vec<AnswerFile>,
    /// For such a file, the students that it fits. For a student, such files that fit them.
    pub doubts: Vec<String>,
}

impl AnswerFile {
    /// The folders, and then the name without its extension.
    fn parts(&self) -> Vec<String> {
        let stem = Path::new(&self.name).with_extension("");
        stem.to_string_lossy().split('/').map(String::from).collect()
    }

    /// What systems and editors leave beside a file, often under its name.
    fn is_hidden(&self) -> bool {
        self.name.split('/').any(|it| it.starts_with(['.', '~']) || it == "__MACOSX")
    }
}

/// Every file at any depth but those that the command itself reads or writes.
pub fn list(folder: &Path, own_files: &[&Path]) -> Result<Vec<AnswerFile>, Message> {
    if !folder.is_dir() {
        return Err(message!("answers-no-folder", folder = folder.display()));
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry.map_err(|error| message!("file-cannot-read", error))?;
        let is_own = || own_files.iter().any(|it| is_same_file(it, entry.path()));
        if !entry.file_type().is_dir() && !is_own() {
            let parts = entry.path().strip_prefix(folder).unwrap_or(entry.path()).iter();
            let name = Vec::from_iter(parts.map(|it| it.to_string_lossy())).join("/");
            files.push(AnswerFile { path: entry.into_path(), name });
        }
        if files.len() > MAX_FILES {
            return Err(message!("answers-too-many", folder = folder.display(), limit = MAX_FILES));
        }
    }
    Ok(files)
}

/// One for each member, in order, and then one for each file that is left.
pub fn by_member(files: Vec<AnswerFile>, members: &[Member]) -> Vec<Submission> {
    let matcher = Matcher::new(members);
    let mut submissions = Vec::from_iter(
        members
            .iter()
            .map(|it| Submission { student: Some(it.student.clone()), ..Default::default() }),
    );
    for file in files {
        let Match { places, is_doubtful } =
            if file.is_hidden() { Default::default() } else { matcher.find(&file.parts()) };
        if let (Some(&at), 1, false) = (places.first(), places.len(), is_doubtful) {
            submissions[at].files.push(file);
            continue;
        }
        places.iter().for_each(|&at| submissions[at].doubts.push(file.name.clone()));
        let doubts = places.iter().map(|&at| members[at].file.clone()).collect();
        submissions.push(Submission { student: None, files: vec![file], doubts });
    }
    submissions
}

/// With no roster, each file is a student, who has its name.
pub fn by_file(files: Vec<AnswerFile>) -> Vec<Submission> {
    Vec::from_iter(files.into_iter().map(|file| {
        let student = Student { id: String::new(), name: file.parts().join("/") };
        let student = (!file.is_hidden()).then_some(student);
        Submission { student, files: vec![file], doubts: Vec::new() }
    }))
}
