use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::in_use::{self, IN_USE, LOCK_VIOLATION, SHARING_VIOLATION};
use super::sheet::workbook;
use super::{Kind, Problem, Problems, words};

const LARGEST_TEXT_MB: u64 = 4;
/// Past this many, further problems only bury the first.
const MOST_PROBLEMS: usize = 100;

/// Reads a whole file, refusing one over `limit_mb` without holding more than that.
pub fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>, Problem> {
    let limit = limit_mb << 20;
    let is_in_use = |error: &_| in_use::is_windows_error(error, &[SHARING_VIOLATION, LOCK_VIOLATION]);
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = in_use::retry(is_in_use, read).map_err(|error| {
        let cause = match error.kind() {
            _ if is_in_use(&error) => format!("cannot be read: {IN_USE}"),
            _ if path.is_dir() => "cannot be read: it is a folder".into(),
            std::io::ErrorKind::NotFound => "there is no such file".into(),
            kind => format!("cannot be read: {kind}"),
        };
        Problem::new(path.display(), cause)
    })?;
    if bytes.len() as u64 > limit {
        return Err(Problem::new(path.display(), format!("is over the limit of {limit_mb} MB")));
    }
    Ok(bytes)
}

/// The text of a file, with the name that errors call it by.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// A workbook has these, and no text of its own.
    pub worksheets: Vec<Source>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), worksheets: Vec::new() }
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        Ok(Self::new(path.display().to_string(), decode(&read_bytes(path, LARGEST_TEXT_MB)?)))
    }

    /// CSV, `.xlsx` or `.ods`, whatever its name.
    pub fn read_sheet(path: &Path) -> Result<Self, Problem> {
        const OLD_OR_LOCKED_WORKBOOK: &[u8] = b"\xD0\xCF\x11\xE0";
        let name = path.display().to_string();
        let bytes = read_bytes(path, LARGEST_TEXT_MB)?;
        if Kind::of(&bytes) == Kind::Workbook {
            let worksheets = workbook::worksheets(&bytes).map_err(|cause| Problem::new(&name, cause))?;
            Ok(Self { worksheets, ..Self::new(name, "") })
        } else if bytes.starts_with(OLD_OR_LOCKED_WORKBOOK) {
            Err(Problem::new(name, "it is an .xls, or has a password; save it as .xlsx with none, or as CSV"))
        } else {
            Ok(Self::new(name, decode(&bytes)))
        }
    }

    pub fn parse_ron<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        if self.text.trim().is_empty() {
            return Err(Problem::new(&self.name, "the file is empty"));
        }
        ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
            .from_str(&self.text)
            .map_err(|error| {
                let start = error.span.start;
                Problem::new(&self.name, plainly(error.code))
                    .at(format_args!("line {}, column {}", start.line, start.col))
            })
    }

    /// Checked before the rest is read, since a newer format may hold anything.
    pub fn expect_format(&self, known: u32) -> Result<(), Problem> {
        #[derive(Deserialize)]
        #[serde(rename = "File")]
        struct Header {
            format: u32,
        }
        let cause = match self.parse_ron::<Header>()?.format {
            0 => "formats are numbered from 1".to_owned(),
            found if found > known => {
                format!("format {found} is from a newer version; this one reads format {known}")
            }
            _ => return Ok(()),
        };
        Err(Problem::new(&self.name, cause).at(self.describe(&Place::field("format"))))
    }

    /// The comment lines that it begins with.
    pub fn opening_comments(&self) -> String {
        self.text.lines().take_while(|line| line.starts_with("//")).flat_map(|line| [line, "\n"]).collect()
    }

    pub fn review(&self) -> Review<'_> {
        Review { source: self, found: Vec::new(), errors: 0 }
    }

    fn describe(&self, place: &Place) -> String {
        let mut offset = None;
        for anchor in &place.anchors {
            let from = offset.unwrap_or(0);
            offset = self.text[from..].find(anchor.as_str()).map(|at| from + at).or(offset);
        }
        match offset {
            Some(at) => format!("line {}, {}", self.text[..at].matches('\n').count() + 1, place.what),
            None => place.what.clone(),
        }
    }
}

/// The parser's complaint, with its likeliest cause.
fn plainly(error: ron::Error) -> String {
    use ron::Error::*;
    match error {
        ExceededRecursionLimit => "brackets are nested too deeply".into(),
        NoSuchStructField { expected, found, .. } => {
            words::unknown("field", &found, expected.iter().copied())
        }
        MissingStructField { field: "rules", .. } => {
            "`rules` is missing. If this is a map, `musket edit` makes a scenario of it".into()
        }
        MissingStructField { field, .. } => format!("`{field}` is missing from the brackets that end here"),
        ExpectedComma => "a comma is missing here, or else a quotation mark before it".into(),
        ExpectedIdentifier => "this should be one word, with no quotation marks".into(),
        ExpectedString => "this should be in quotation marks".into(),
        InvalidEscape(_) => r"a backslash must be doubled, as \\; in a path, / will do".into(),
        other => other.to_string(),
    }
}

/// With a line for each entry of a list, so that a small change is a small diff.
pub fn ron_text(value: &impl serde::Serialize) -> String {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let text = options.to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n"));
    text.unwrap_or_default() + "\n"
}

/// Text as editors and spreadsheets save it. A byte order mark outweighs the guess.
fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        // The detector never guesses UTF-16, which some programs write with no mark.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(Some(likely_country(bytes)), Utf8Detection::Allow)
        }
    };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// A sheet has too few accents for the detector, which unaided takes Liège for Czech. So it is told to
/// expect a Western text, unless that would put a sign such as £ or ³ where Polish has a letter.
fn likely_country(bytes: &[u8]) -> &'static [u8] {
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte >= 0xC0;
    let is_polish = |pair: &[u8]| {
        (pair[0] == 0xA3 && is_letter(pair[1]))
            || (is_letter(pair[0]) && [0x9F, 0xB3, 0xB9, 0xBF].contains(&pair[1]))
    };
    if bytes.windows(2).any(is_polish) { b"pl" } else { b"fr" }
}

/// A part of a RON file: what to call it, and the texts that lead to its line.
#[derive(Clone)]
pub struct Place {
    what: String,
    anchors: Vec<String>,
}

impl Place {
    pub fn field(name: &str) -> Self {
        Self { what: format!("`{name}`"), anchors: vec![format!("{name}:")] }
    }

    /// The entry of this list that holds the string `text`.
    pub fn entry(self, what: impl fmt::Display, text: &str) -> Self {
        Self { what: what.to_string(), ..self }.value(text)
    }

    pub fn value(mut self, text: &str) -> Self {
        self.anchors.push(format!("\"{text}\""));
        self
    }
}

/// Gathers the problems of one file.
pub struct Review<'a> {
    source: &'a Source,
    found: Vec<Problem>,
    errors: usize,
}

impl Review<'_> {
    pub fn error(&mut self, place: &Place, cause: impl fmt::Display) {
        self.errors += 1;
        if self.errors <= MOST_PROBLEMS {
            self.found.push(self.problem(place, cause));
        }
    }

    pub fn warn(&mut self, place: &Place, cause: impl fmt::Display) {
        if self.found.len() < MOST_PROBLEMS {
            self.found.push(Problem { is_warning: true, ..self.problem(place, cause) });
        }
    }

    /// The value, or `None` with its error noted.
    pub fn accept<T>(&mut self, place: &Place, result: Result<T, impl fmt::Display>) -> Option<T> {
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

    /// The warnings, if there was no error.
    pub fn finish(self) -> Result<Problems, Problems> {
        if self.has_errors() { Err(self.into_problems()) } else { Ok(self.into_problems()) }
    }

    fn problem(&self, place: &Place, cause: impl fmt::Display) -> Problem {
        Problem::new(&self.source.name, cause).at(self.source.describe(place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_in_the_syntax_is_told_plainly() {
        #[derive(Debug, Deserialize, PartialEq)]
        #[serde(deny_unknown_fields)]
        struct Side {
            colour: String,
        }
        for (text, told) in [
            (r#"(color: "red")"#, "did you mean \"colour\"?"),
            ("()", "`colour` is missing"),
            ("(colour: 302)", "should be in quotation marks"),
            (r#"(colour: "maps\m")"#, "a backslash must be doubled"),
        ] {
            let problem = Source::new("side.ron", text).parse_ron::<Side>().unwrap_err().to_string();
            assert!(problem.contains(told) && problem.contains("side.ron: line 1"), "{problem}");
        }
    }

    #[test]
    fn every_usual_encoding_reads_alike() {
        let text = "Küstrin\r\nOlmütz";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
            little,
            big,
            encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        ] {
            assert_eq!(decode(&bytes), "Küstrin\nOlmütz");
        }
    }

    #[test]
    fn a_name_in_another_alphabet_survives_its_own_code_page() {
        for (name, encoding) in [
            ("Korpus Łódź", encoding_rs::WINDOWS_1250),
            ("Корпус Багратиона", encoding_rs::WINDOWS_1251),
            ("Armée d'Italie", encoding_rs::WINDOWS_1252),
            ("Brünn Garrison", encoding_rs::WINDOWS_1252),
            ("Liège", encoding_rs::WINDOWS_1252),
            ("Forlì", encoding_rs::WINDOWS_1252),
            ("Tromsø", encoding_rs::WINDOWS_1252),
            ("Château", encoding_rs::WINDOWS_1252),
            ("Białystok", encoding_rs::WINDOWS_1250),
            ("Θεσσαλονίκη", encoding_rs::WINDOWS_1253),
        ] {
            let text = format!("Force,Route,From,Takes\n{name},,Main Army,2 foot\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }
}
