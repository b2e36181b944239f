//! Telling the user which of their listed places had to move, and why.

use super::places::WantedPlace;
use super::reaches::Reach;
use super::riversides::Riverside;
use super::siting::SitingGround;
use crate::files::{Problem, Problems};
use crate::map::{Hex, Terrain};

/// A user's places, and the hexes that they were given.
pub struct SitedList<'a> {
    pub ground: SitingGround<'a>,
    pub reaches: &'a [Reach],
    pub places: &'a [WantedPlace],
    pub riversides: &'a [Vec<Riverside>],
    pub sites: &'a [Option<Hex>],
    /// The hexes of sea that were made land for a place.
    pub islands: &'a [Hex],
}

impl SitedList<'_> {
    /// A warning for each place that is not just as it was listed. It is an error if any has no hex at all.
    pub fn warnings(&self, file: &str) -> Result<Vec<Problem>, Problems> {
        let mut warnings = Vec::new();
        let mut errors = Vec::new();
        for (index, place) in self.places.iter().enumerate() {
            let problem =
                |cause| Problem::new(file, cause).at(format_args!("line {}", place.line.unwrap_or(0)));
            let Some(hex) = self.sites[index] else {
                errors
                    .push(problem(format!("there is no room for {}; try fewer miles to a hex", place.name)));
                continue;
            };
            let remarks = [
                self.moved(index, hex),
                self.on_the_wrong_bank(index, hex),
                self.at_sea(index),
                self.has_no_river(index),
            ];
            let remarks = remarks.into_iter().flatten();
            warnings.extend(remarks.map(|cause| Problem { is_warning: true, ..problem(cause) }));
        }
        if errors.is_empty() { Ok(warnings) } else { Err(Problems(errors)) }
    }

    fn moved(&self, index: usize, hex: Hex) -> Option<String> {
        let place = &self.places[index];
        let own = Some(place.own_hex()).filter(|&own| own != hex)?;
        let miles = place.point.distance(hex.point().into()) * self.ground.frame.miles_to_a_hex();
        let number = self.ground.draft.number(hex);
        let reason = self.reason_to_leave(index, own);
        Some(format!(
            "{} moved {miles:.0} miles {} to hex {number}, {reason}",
            place.name,
            own.bearing_of(hex)
        ))
    }

    fn reason_to_leave(&self, index: usize, own: Hex) -> String {
        let riversides = &self.riversides[index];
        if self.ground.draft.terrain(own) == Terrain::Sea {
            "to be on land".into()
        } else if let Some(bank) = riversides.iter().find_map(|riverside| self.bank_missed(own, riverside)) {
            format!("to stay on {bank}")
        } else if let Some(other) = self.sites.iter().position(|&site| site == Some(own)) {
            format!("to make room for {}", self.places[other].name)
        } else if let Some(riverside) = riversides.iter().find(|it| self.ground.is_off_the_river(own, it)) {
            format!("to stay beside {}", self.river_name(riverside))
        } else {
            "to keep its place by the coast or among its neighbours".into()
        }
    }

    fn on_the_wrong_bank(&self, index: usize, hex: Hex) -> Option<String> {
        let bank = self.riversides[index].iter().find_map(|riverside| self.bank_missed(hex, riverside))?;
        Some(format!("{} should be on {bank}, but there is no room for it there", self.places[index].name))
    }

    fn at_sea(&self, index: usize) -> Option<String> {
        let place = &self.places[index];
        let hex = Some(place.own_hex()).filter(|hex| self.islands.contains(hex))?;
        Some(format!(
            "{} lies in the sea, so hex {} was made land",
            place.name,
            self.ground.draft.number(hex)
        ))
    }

    fn has_no_river(&self, index: usize) -> Option<String> {
        let place = &self.places[index];
        let is_given_a_bank = place.bank.is_some() && place.river.is_none();
        let is_drawn = |it: &Riverside| it.stands_on_it && !self.ground.courses[it.reach].is_empty();
        (is_given_a_bank && !self.riversides[index].iter().any(is_drawn))
            .then(|| format!("{} is given a bank, but no river on this map runs by it", place.name))
    }

    /// The true bank in words, if `hex` is on the other one.
    fn bank_missed(&self, hex: Hex, riverside: &Riverside) -> Option<String> {
        let bank = self.ground.bank_missed(hex, riverside)?;
        Some(format!("the {} bank of {}", bank.word(), self.river_name(riverside)))
    }

    fn river_name(&self, riverside: &Riverside) -> String {
        let name = &self.reaches[riverside.reach].river().name;
        if name.starts_with("Lake ") { name.clone() } else { format!("the {name}") }
    }
}
