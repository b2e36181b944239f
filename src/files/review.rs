//! Collecting all the errors and warnings in a RON file, each with the line that it is about.

use std::fmt;

use super::{Problem, Problems, SourceFile};

/// No more than this many errors are listed for one file, since more would only bury the first.
const MOST_PROBLEMS: usize = 100;

/// A place in a RON file that an error is about, such as a field or one entry of a list.
#[derive(Clone)]
pub struct RonErrorLocation {
    /// What an error message calls the place.
    what: String,
    /// The pieces of text to search for, one after another, to find the place's line.
    anchors: Vec<String>,
}

impl RonErrorLocation {
    pub fn field(name: &str) -> Self {
        Self { what: format!("`{name}`"), anchors: vec![format!("{name}:")] }
    }

    /// Narrows this place, which is a list, to the entry that holds the string `text`. Messages call the
    /// entry `what`.
    pub fn entry(self, what: impl fmt::Display, text: &str) -> Self {
        Self { what: what.to_string(), ..self }.value(text)
    }

    /// Narrows this place to the next occurrence of the string `text`.
    pub fn value(mut self, text: &str) -> Self {
        self.anchors.push(format!("\"{text}\""));
        self
    }

    /// Names this place for an error message, with its line number if the place can be found in `text`.
    pub(super) fn describe(&self, text: &str) -> String {
        let mut offset = None;
        for anchor in &self.anchors {
            let from = offset.unwrap_or(0);
            if let Some(at) = text[from..].find(anchor.as_str()) {
                offset = Some(from + at);
            }
        }
        match offset {
            Some(at) => format!("line {}, {}", text[..at].matches('\n').count() + 1, self.what),
            None => self.what.clone(),
        }
    }
}

/// Collects the errors and warnings found while checking one file.
pub struct ProblemCollector<'a> {
    source: &'a SourceFile,
    found: Vec<Problem>,
    errors: usize,
}

impl SourceFile {
    pub fn review(&self) -> ProblemCollector<'_> {
        ProblemCollector { source: self, found: Vec::new(), errors: 0 }
    }
}

impl ProblemCollector<'_> {
    pub fn error(&mut self, place: &RonErrorLocation, cause: impl fmt::Display) {
        self.errors += 1;
        if self.errors <= MOST_PROBLEMS {
            self.found.push(self.problem(place, cause));
        }
    }

    pub fn warn(&mut self, place: &RonErrorLocation, cause: impl fmt::Display) {
        if self.found.len() < MOST_PROBLEMS {
            self.found.push(Problem { is_warning: true, ..self.problem(place, cause) });
        }
    }

    /// Returns the value in `result`, or records its error at `place` and returns `None`.
    pub fn accept<T>(&mut self, place: &RonErrorLocation, result: Result<T, impl fmt::Display>) -> Option<T> {
        result.map_err(|cause| self.error(place, cause)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn into_problems(mut self) -> Problems {
        if self.errors > MOST_PROBLEMS {
            let more = self.errors - MOST_PROBLEMS;
            self.found.push(Problem::new(&self.source.name, format!("and {more} more errors")));
        }
        Problems(self.found)
    }

    /// Returns the warnings if there was no error, or else fails with the errors and warnings together.
    pub fn finish(self) -> Result<Problems, Problems> {
        if self.has_errors() { Err(self.into_problems()) } else { Ok(self.into_problems()) }
    }

    fn problem(&self, place: &RonErrorLocation, cause: impl fmt::Display) -> Problem {
        Problem::new(&self.source.name, cause).at(place.describe(&self.source.text))
    }
}
