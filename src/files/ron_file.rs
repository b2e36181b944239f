//! Reading and writing RON, the format of maps, scenarios and rules files.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Problem, RonErrorLocation, SourceFile, names};

impl SourceFile {
    pub fn parse_ron<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        if self.text.trim().is_empty() {
            return Err(Problem::new(&self.name, "the file is empty"));
        }
        ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
            .from_str(&self.text)
            .map_err(|error| {
                let start = error.span.start;
                Problem::new(&self.name, plain_explanation(error.code))
                    .at(format_args!("line {}, column {}", start.line, start.col))
            })
    }

    /// Refuses a file whose `format` number is newer than `known`. Call this before parsing the rest, since a
    /// newer format may hold anything.
    pub fn expect_format(&self, known: u32) -> Result<(), Problem> {
        #[derive(Deserialize)]
        #[serde(rename = "File")]
        struct Header {
            format: u32,
        }
        self.check_format(self.parse_ron::<Header>()?.format, known)
    }

    /// Like `expect_format`, for a caller that has read the file's `format` itself.
    pub fn check_format(&self, format: u32, known: u32) -> Result<(), Problem> {
        let cause = match format {
            0 => "formats are numbered from 1".to_owned(),
            found if found > known => {
                format!("format {found} is from a newer version; this one reads format {known}")
            }
            _ => return Ok(()),
        };
        Err(Problem::new(&self.name, cause).at(RonErrorLocation::field("format").describe(&self.text)))
    }

    /// The comment lines at the top of the file.
    pub fn opening_comments(&self) -> String {
        self.text.lines().take_while(|line| line.starts_with("//")).flat_map(|line| [line, "\n"]).collect()
    }
}

/// Rewords the RON parser's error to name the mistake that most likely caused it.
fn plain_explanation(error: ron::Error) -> String {
    use ron::Error::*;
    match error {
        ExceededRecursionLimit => "brackets are nested too deeply".into(),
        NoSuchStructField { expected, found, .. } => {
            names::unknown("field", &found, expected.iter().copied())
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

/// Writes `value` as RON with a line for each entry of a list, so that a small change makes a small diff.
pub fn ron_text(value: &impl serde::Serialize) -> String {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let text = options.to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n"));
    text.unwrap_or_default() + "\n"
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
            let problem = SourceFile::new("side.ron", text).parse_ron::<Side>().unwrap_err().to_string();
            assert!(problem.contains(told) && problem.contains("side.ron: line 1"), "{problem}");
        }
    }
}
