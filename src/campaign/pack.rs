//! A pack: one file that holds a scenario and its map, for sending to a friend.
//!
//! It is plain text with no file names in it, and is read in memory, so nothing is ever unpacked.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::files::{DetectedFileKind, LARGEST_TEXT_MB, Problem, SourceFile};

pub const PACK_ENDING: &str = ".musket";
const FORMAT: u32 = 1;
const HEADING: &str =
    "// A scenario and its map for the game Horse & Musket. Drop this file on the game's window.\n";

/// The text of a scenario's file and of its map's, with their comments and so with their credits.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackedScenario {
    format: u32,
    pub scenario: String,
    pub map: String,
}

/// Whether the file is a pack, whatever it is called.
pub fn is_a_pack(path: &Path) -> bool {
    DetectedFileKind::of_file(path) == Some(DetectedFileKind::Pack)
}

impl PackedScenario {
    pub fn new(scenario: String, map: String) -> Self {
        Self { format: FORMAT, scenario, map }
    }

    pub fn read(source: &SourceFile) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        #[serde(rename = "PackedScenario")]
        struct Header {
            format: u32,
        }
        source.check_format(source.parse_ron::<Header>()?.format, FORMAT)?;
        source.parse_ron()
    }

    /// The text to write to `path`. A pack that would be too large to open again is refused.
    pub fn text(&self, path: &Path) -> Result<String, Problem> {
        // With no escapes, both files can be read in a text editor as they were written.
        let layout = ron::ser::PrettyConfig::new().struct_names(true).escape_strings(false).new_line("\n");
        let body = ron::ser::to_string_pretty(self, layout).expect("a pack is plain data");
        let text = format!("{HEADING}{body}\n");
        if text.len() as u64 > LARGEST_TEXT_MB << 20 {
            let cause =
                format!("the scenario and its map together are over the limit of {LARGEST_TEXT_MB} MB");
            return Err(Problem::new(path.display(), cause));
        }
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_two_texts_come_out_as_they_went_in(scenario in "[\"#\\\\r\n/(),é]{0,30}", map in "[\"#\\\\r\n/(),é]{0,30}") {
            let text = PackedScenario::new(scenario.clone(), map.clone()).text("war".as_ref()).unwrap();
            prop_assert!(DetectedFileKind::of(text.as_bytes()) == DetectedFileKind::Pack);
            let pack = PackedScenario::read(&SourceFile::new("war", text)).unwrap();
            prop_assert_eq!((pack.scenario, pack.map), (scenario, map));
        }
    }

    #[test]
    fn a_pack_is_written_only_if_it_could_be_opened_again() {
        let half = || " ".repeat((LARGEST_TEXT_MB as usize) << 19);
        let refusal = PackedScenario::new(half(), half()).text("war".as_ref()).unwrap_err();
        assert!(refusal.cause.contains("over the limit of 4 MB"), "{refusal}");
    }
}
