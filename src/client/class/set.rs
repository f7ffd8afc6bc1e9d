//! A class set on disk. `class.json` holds the request and the students, and each student has a
//! file in `sheets/`, `keys/` and `problems/`.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::file_name::{self, fold};
use super::{files, roster::Student};
use crate::client::exit::Failure;
use crate::client::flags::solve_request;
use crate::client::input::Reader;
use crate::client::whole_file::IfExists;
use crate::proto::json::Document;
use crate::proto::{GenerateExerciseRequest, SolveRequest};
use crate::text::{Message, message};

const INDEX_FILE: &str = "class.json";

pub struct ClassSet {
    pub folder: PathBuf,
    /// For index 0.
    pub request: GenerateExerciseRequest,
    pub members: Vec<Member>,
}

#[derive(Clone)]
pub struct Member {
    pub student: Student,
    /// The name of the student's files, without an extension.
    pub file: String,
    pub index: i32,
}

impl Member {
    /// With files that differ from those of the `others`, and indexes from 0.
    pub fn all(students: Vec<Student>, others: &[Self]) -> Vec<Self> {
        let labels = Vec::from_iter(students.iter().map(Student::label));
        let files = file_name::for_each(&labels, others.iter().map(|it| &*it.file));
        let members = students.into_iter().zip(files).zip(0..);
        members.map(|((student, file), index)| Self { student, file, index }).collect()
    }

    fn from_json(json: &Value) -> Option<Self> {
        let text = |field: &str| json[field].as_str().map(String::from);
        Some(Self {
            student: Student { id: text("id")?, name: text("name")? },
            file: text("file").filter(|it| file_name::is_safe(it))?,
            index: json["index"].as_i64()?.try_into().ok()?,
        })
    }
}

impl ClassSet {
    /// `None` where the folder holds none.
    pub fn open(folder: &Path) -> Result<Option<Self>, Message> {
        let path = folder.join(INDEX_FILE);
        if !path.exists() {
            return Ok(None);
        }
        let set = files::read(Reader::default(), &path).and_then(|text| {
            let damaged = |cause: &str| message!("set-damaged", cause);
            let json: Value = serde_json::from_str(&text).map_err(|it| damaged(&it.to_string()))?;
            let request = Document::parse(&json["exercise"].to_string())
                .and_then(|it| it.message())
                .map_err(|it| damaged(&format!("exercise: {}", it.cause)))?;
            let students = json["students"].as_array().ok_or_else(|| damaged("students"))?;
            let members = students.iter().enumerate().map(|(at, it)| {
                Member::from_json(it).ok_or_else(|| damaged(&format!("students[{at}]")))
            });
            Ok(Self { folder: folder.into(), request, members: members.collect::<Result<_, _>>()? })
        });
        set.map(Some).map_err(|cause| message!("in-file", path = path.display(), cause))
    }

    pub fn save(&self) -> Result<(), Failure> {
        let students = Vec::from_iter(self.members.iter().map(|Member { student, file, index }| {
            json!({"id": student.id, "name": student.name, "file": file, "index": index})
        }));
        let json = json!({"exercise": self.request, "students": students});
        files::write(&self.folder.join(INDEX_FILE), &format!("{json:#}\n"), IfExists::Replace)
    }

    /// The student's problem, sheet and key.
    pub fn paths(&self, member: &Member) -> [PathBuf; 3] {
        [("problems", "json"), ("sheets", "txt"), ("keys", "txt")].map(|(folder, extension)| {
            self.folder.join(folder).join(format!("{}.{extension}", member.file))
        })
    }

    pub fn problem(&self, member: &Member) -> Result<SolveRequest, Failure> {
        let [path, ..] = self.paths(member);
        Reader::default().json(Some(&path), solve_request)
    }

    /// A student who has one member's id and another's name, as when rows were numbered anew.
    pub fn renumbered<'a>(&self, students: &'a [Student]) -> Option<&'a Student> {
        let members = self.members.iter().map(|it| (fold(&it.student.id), fold(&it.student.name)));
        let by_id: HashMap<_, _> =
            members.filter(|it| !it.0.is_empty() && !it.1.is_empty()).collect();
        let names: HashSet<_> = by_id.values().collect();
        students.iter().find(|it| {
            let name = fold(&it.name);
            by_id.get(&fold(&it.id)).is_some_and(|known| *known != name && names.contains(&name))
        })
    }

    /// The students who are not members yet, and the members who are not among the students. A
    /// member is known by the id or, where the set or the roster gives none, by the name.
    pub fn compare(&self, students: Vec<Student>) -> (Vec<Student>, Vec<&Member>) {
        let mut absent = Vec::from_iter(self.members.iter().map(Some));
        let mut new = students;
        let keys: [fn(&Student) -> String; 3] =
            [|it| fold(&it.id), |it| it.name.clone(), |it| fold(&it.name)];
        for (key, is_id) in keys.into_iter().zip([true, false, false]) {
            let mut places = HashMap::<_, VecDeque<_>>::new();
            for (at, member) in self.members.iter().enumerate().filter(|it| absent[it.0].is_some())
            {
                places.entry(key(&member.student)).or_default().push_back(at);
            }
            places.remove("");
            new.retain(|student| {
                let Some(places) = places.get_mut(&key(student)) else { return true };
                let fits = |&at: &usize| {
                    is_id || student.id.is_empty() || self.members[at].student.id.is_empty()
                };
                let found = places.iter().position(fits).and_then(|it| places.remove(it));
                found.inspect(|&at| absent[at] = None).is_none()
            });
        }
        (new, absent.into_iter().flatten().collect())
    }
}
