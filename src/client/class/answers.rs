//! The files in a folder of answers, by student.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::matching::{Match, Matcher};
use super::roster::Student;
use super::set::Member;
use crate::client::output_file::is_same_file;
use crate::text::{Message, message};

/// More than this is not a folder of answers.
const MAX_FILES: usize = 100_000;

#[derive(Clone)]
pub(crate) struct AnswerFile {
    pub path: PathBuf,
    /// The path within the folder of answers, with `/` as the separator on every system.
    pub name: String,
}

/// The files that belong to one row of the gradebook.
#[derive(Default)]
pub(crate) struct Submission {
    /// `None` for a file that is not known to be any one student's.
    pub student: Option<Student>,
    pub files: Vec<AnswerFile>,
    /// Uncertain matches: the students whom an unassigned file may belong to, or the unassigned
    /// files that may be this student's.
    pub possible_matches: Vec<String>,
}

impl AnswerFile {
    /// The folders, and then the name without its extension.
    fn parts(&self) -> Vec<String> {
        let stem = Path::new(&self.name).with_extension("");
        stem.to_string_lossy().split('/').map(String::from).collect()
    }

    /// True for the backups and metadata that systems and editors leave, often under a student's
    /// name.
    fn is_hidden(&self) -> bool {
        self.name.split('/').any(|part| part.starts_with(['.', '~']) || part == "__MACOSX")
    }
}

/// Every file at any depth but those that the command itself reads or writes.
pub(crate) fn list(folder: &Path, own_files: &[&Path]) -> Result<Vec<AnswerFile>, Message> {
    if !folder.is_dir() {
        return Err(message!("answers-no-folder", folder = folder.display()));
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry.map_err(|error| message!("file-cannot-read", error))?;
        let is_own = || own_files.iter().any(|own_file| is_same_file(own_file, entry.path()));
        if !entry.file_type().is_dir() && !is_own() {
            let parts = entry.path().strip_prefix(folder).unwrap_or(entry.path()).iter();
            let name = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
            files.push(AnswerFile { path: entry.into_path(), name });
        }
        if files.len() > MAX_FILES {
            return Err(message!("answers-too-many", folder = folder.display(), limit = MAX_FILES));
        }
    }
    Ok(files)
}

/// One submission for each member, in order, and then one for each file that is left unassigned.
pub(crate) fn by_member(files: Vec<AnswerFile>, members: &[Member]) -> Vec<Submission> {
    let matcher = Matcher::new(members);
    let mut submissions =
        Vec::from_iter(members.iter().map(|member| Submission {
            student: Some(member.student.clone()),
            ..Default::default()
        }));
    for file in files {
        let Match { candidates, is_doubtful } =
            if file.is_hidden() { Default::default() } else { matcher.find(&file.parts()) };
        if let (Some(&at), 1, false) = (candidates.first(), candidates.len(), is_doubtful) {
            submissions[at].files.push(file);
            continue;
        }
        for &at in &candidates {
            submissions[at].possible_matches.push(file.name.clone());
        }
        let possible_matches = candidates.iter().map(|&at| members[at].file.clone()).collect();
        submissions.push(Submission { student: None, files: vec![file], possible_matches });
    }
    submissions
}

/// With no roster, each file stands for a student who is named after it.
pub(crate) fn by_file(files: Vec<AnswerFile>) -> Vec<Submission> {
    Vec::from_iter(files.into_iter().map(|file| {
        let student = Student { id: String::new(), name: file.parts().join("/") };
        let student = (!file.is_hidden()).then_some(student);
        Submission { student, files: vec![file], possible_matches: Vec::new() }
    }))
}
