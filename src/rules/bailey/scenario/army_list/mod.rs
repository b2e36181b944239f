//! Reads a club's army list in whatever layout it has, by guesses that the user can see and correct.
//!
//! `layout` finds the tables. `reader` reads them into forces, with the guesses of `columns`, `headings`, `troops` and
//! `sides`. `enlisting` puts those forces into a copy of the scenario, at the scale that `scale` proposes.

mod adding;
mod amounts;
mod columns;
mod enlisting;
mod glossary;
mod headings;
mod layout;
mod listed;
mod reader;
mod row;
mod scale;
mod sides;
mod taken_names;
mod troops;
mod words;

use std::collections::BTreeMap;

pub use self::columns::ColumnMeaning;
pub use self::glossary::{Corrected, Glossary};
pub use self::headings::HeadingMeaning;
use self::layout::ListSheet;
pub use self::troops::{Quality, TypeMeaning};
use super::file::{ForceEntry, ScenarioEntries};
use crate::files::sheet::FreeformSheet;
use crate::files::{Problem, SourceFile};
use crate::map::Map;
use crate::rules::bailey::tables::Tables;

/// An army list that has been divided into tables, and not yet understood.
pub struct ArmyList {
    file: String,
    sheets: Vec<ListSheet>,
}

/// Everything that the user has said about a list. Whatever is not here is guessed.
#[derive(Clone, Default, PartialEq)]
pub struct Corrections {
    /// Whether each worksheet is read.
    pub sheets: Corrected<bool>,
    pub columns: Corrected<ColumnMeaning>,
    pub headings: Corrected<HeadingMeaning>,
    pub types: Corrected<TypeMeaning>,
    pub qualities: Corrected<Quality>,
    pub ratings: Corrected<i8>,
    /// The country that each side is, by its index in the scenario.
    pub sides: Corrected<usize>,
    pub forces: BTreeMap<ForceKey, ForceCorrection>,
    pub men_to_a_point: Option<u16>,
    pub men_to_a_figure: Option<u16>,
    /// Whether the countries in the list lose the armies and detachments that they had.
    pub replaces_field_forces: bool,
}

/// Tells a list's forces apart, by their side and their name in the list.
#[derive(Clone, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct ForceKey(String, String);

/// What the user has changed about one force.
#[derive(Clone, Default, PartialEq)]
pub struct ForceCorrection {
    pub name: Option<String>,
    pub country: Option<usize>,
    pub place: Option<String>,
    pub commander: Option<String>,
}

/// How each part of a list was understood.
#[derive(Default)]
pub struct Understanding {
    pub sheets: Glossary<bool>,
    pub columns: Glossary<ColumnMeaning>,
    pub headings: Glossary<HeadingMeaning>,
    pub types: Glossary<TypeMeaning>,
    pub qualities: Glossary<Quality>,
    pub ratings: Glossary<i8>,
    pub sides: Glossary<usize>,
    /// Whatever the list has and the scenario will not.
    pub unused: Vec<String>,
    /// Whatever could not be read, or had to be changed.
    pub warnings: Vec<String>,
}

/// What adding a list to a scenario would do.
pub struct ArmyListPreview {
    pub understanding: Understanding,
    pub forces: Vec<PreviewedForce>,
    /// `None` if the list gives no strengths, so that the scale does not matter.
    pub men_to_a_point: Option<u16>,
    /// `None` if no strength comes from figures.
    pub men_to_a_figure: Option<u16>,
    /// The scenario with the list's forces in it.
    pub scenario: ScenarioEntries,
}

/// One force of a list.
pub struct PreviewedForce {
    pub key: ForceKey,
    pub country: usize,
    pub entry: ForceEntry,
    /// Whether it is added to a force of the same name that the country has already.
    pub joins_another: bool,
}

impl ArmyList {
    pub fn read(source: &SourceFile) -> Result<Self, Problem> {
        let sheets = FreeformSheet::read_all(source, columns::is_a_header)?;
        if sheets.is_empty() {
            return Err(Problem::new(&source.name, "it is empty"));
        }
        Ok(Self { file: source.name.clone(), sheets: sheets.into_iter().map(ListSheet::of).collect() })
    }

    /// Forces go to the scenario's country at the index `country`, unless the list gives their side.
    pub fn preview(
        &self,
        scenario: &ScenarioEntries,
        map: &Map,
        country: usize,
        corrections: &Corrections,
    ) -> Result<ArmyListPreview, Problem> {
        let (armies, understanding) = reader::read(&self.sheets, scenario, corrections)
            .map_err(|(place, cause)| Problem::new(&self.file, cause).at(place))?;
        let destination = enlisting::Destination { scenario, map, country, tables: &Tables::standard() };
        Ok(destination.enlist(armies, understanding, corrections))
    }
}
