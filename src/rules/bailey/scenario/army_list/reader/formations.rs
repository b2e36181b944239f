//! Following which side, force and brigade the rows belong to, and who leads each.

use super::super::ForceKey;
use super::super::amounts::Amount;
use super::super::columns::ColumnMeaning::*;
use super::super::headings::{Heading, HeadingMeaning, NamedGeneral};
use super::super::listed::{ListedBrigade, ListedForce};
use super::super::row::ListRow;
use super::super::{sides, troops};
use super::ListReader;
use crate::files::names;
use crate::rules::bailey::generals::RATINGS;

impl ListReader<'_> {
    /// The force that the present row belongs to. If the list has named none, it is one with no name.
    pub(super) fn force(&mut self) -> &mut ListedForce {
        let at = self.force.unwrap_or_else(|| self.open_force(None));
        &mut self.armies.forces[at]
    }

    fn open_side(&mut self, side: &str) {
        if self.side.as_ref().is_none_or(|present| !names::same(present, side)) {
            self.side = Some(side.into());
            (self.force, self.division, self.brigade) = (None, None, None);
        }
    }

    fn open_force(&mut self, name: Option<&str>) -> usize {
        let side = self.side.as_deref().or_else(|| sides::side_in(name?, &self.scenario.countries));
        let key = ForceKey(names::fold(side.unwrap_or_default()), names::fold(name.unwrap_or_default()));
        let forces = &mut self.armies.forces;
        let at = *self.force_numbers.entry(key.clone()).or_insert_with(|| {
            forces.push(ListedForce::new(key, name, side));
            forces.len() - 1
        });
        if self.force.replace(at).is_some_and(|before| before != at) {
            (self.division, self.brigade) = (None, None);
        }
        at
    }

    /// A division is at first a brigade too, which holds any units that come before its real brigades.
    fn open_division(&mut self, text: &str) {
        self.division = None;
        self.open_brigade(text);
        self.division = Some(Heading::read(text).name);
    }

    fn open_brigade(&mut self, text: &str) {
        let (heading, division) = (names::fold(text), self.division.clone());
        let is_it = |known: &ListedBrigade| known.heading == heading && known.division == division;
        self.brigade = self.force().brigades.iter().position(is_it);
        if self.brigade.is_some() {
            return;
        }
        let Heading { name, general, unused } = Heading::read(text);
        let namesake = NamedGeneral::owner_of(&name);
        let brigades = &mut self.force().brigades;
        brigades.push(ListedBrigade { heading, name, division, brigadier: None, namesake });
        self.brigade = Some(brigades.len() - 1);
        general.into_iter().for_each(|general| self.appoint(general));
        self.leave_parts_unused(&unused);
    }

    fn leave_parts_unused(&mut self, parts: &[String]) {
        if !parts.is_empty() {
            self.leave_unused(format_args!("\"{}\", in a heading", parts.join(", ")));
        }
    }

    pub(super) fn read_heading(&mut self, text: &str, meaning: HeadingMeaning, row: ListRow) {
        let beside = |column| row.get(column).filter(|cell| *cell != text);
        match meaning {
            HeadingMeaning::Unused => {
                let all_of_it = Some(row.text()).filter(|row| !row.is_empty()).unwrap_or(text.into());
                return self.leave_unused(format_args!("\"{all_of_it}\""));
            }
            HeadingMeaning::Unit => {
                beside(Place).into_iter().for_each(|place| self.set_place(place));
                self.read_generals(row, None);
                return self.read_units(row, Some(text));
            }
            HeadingMeaning::Side => self.open_side(text),
            HeadingMeaning::Force => {
                let Heading { name, general, unused } = Heading::read(text);
                self.open_force(Some(&name));
                (self.division, self.brigade) = (None, None);
                self.force().namesake = NamedGeneral::owner_of(&name);
                general.into_iter().for_each(|general| self.appoint(general));
                self.leave_parts_unused(&unused);
            }
            HeadingMeaning::Division => self.open_division(text),
            HeadingMeaning::Brigade => self.open_brigade(text),
            HeadingMeaning::General => {
                let (general, unused) =
                    Heading::read_general(text).unwrap_or_else(|| (NamedGeneral::read(text), Vec::new()));
                let general = self.rated(general, row);
                self.appoint(general);
                self.leave_parts_unused(&unused);
            }
        }
        beside(Place).into_iter().for_each(|place| self.set_place(place));
        let leader = beside(Brigadier).or(beside(Commander));
        if let Some(cell) = leader {
            let general = self.rated(NamedGeneral::read(cell), row);
            self.appoint(general);
        }
        if let (Some(_), Some(commander)) = (beside(Brigadier), beside(Commander)) {
            self.add_to_the_force(NamedGeneral::read(commander));
        }
        // The generals on the rows below such a heading are likelier to be its colonels.
        if let Some(at) = self.brigade {
            self.force().appoint_the_namesake_of(at);
        }
        if let Some(rating) =
            beside(Rating).filter(|_| leader.is_none() && meaning != HeadingMeaning::General)
        {
            self.rate_the_general_of_the_heading(rating);
        }
        for (column, cell) in row.cells_with_meanings() {
            if !matches!(column, Place | Rating | Unused) && Amount::read(cell).is_some() {
                self.leave_unused(format_args!("a number beside a heading, \"{cell}\""));
            }
        }
    }

    fn rate_the_general_of_the_heading(&mut self, rating: &str) {
        let brigade = self.brigade;
        let force = self.force();
        let general = match brigade {
            Some(at) => force.brigades[at].brigadier.map(|at| &force.generals[at]),
            None => force.commander.map(|at| &force.generals[at]).or(force.namesake.as_ref()),
        };
        match general.cloned() {
            Some(general) => {
                let general = self.rated_as(general, rating);
                self.appoint(general);
            }
            None => self.leave_the_rating_unused(rating),
        }
    }

    pub(super) fn leave_the_rating_unused(&mut self, rating: &str) {
        self.leave_unused(format_args!("the rating \"{rating}\", which is beside no general"));
    }

    fn set_place(&mut self, place: &str) {
        let first = self.force().place.get_or_insert_with(|| place.into()).clone();
        if !names::same(&first, place) {
            self.warn(format_args!(
                "its force is at {first}, so it is not at {place}; name another force for it"
            ));
        }
    }

    /// Reads the cells that name a row's side, force, place, division and brigade.
    pub(super) fn read_formations(&mut self, row: ListRow) {
        if let Some(side) = row.get(Side) {
            self.open_side(side);
        }
        if let Some(name) = row.get(Force) {
            self.open_force(Some(name));
        }
        if let Some(place) = row.get(Place) {
            self.set_place(place);
        }
        let is_new = |text: &&str| self.brigade.is_none() || self.division != Some(Heading::read(text).name);
        if let Some(text) = row.get(Division).filter(is_new) {
            self.open_division(text);
        }
        if let Some(text) = row.get(Brigade) {
            self.open_brigade(text);
        }
    }

    pub(super) fn read_generals(&mut self, row: ListRow, next: Option<ListRow>) {
        let brigadier = row.get(Brigadier).map(NamedGeneral::read);
        let commander = row.get(Commander).map(NamedGeneral::read);
        let has_a_brigadier = brigadier.is_some();
        if let Some(general) = brigadier {
            let general = self.rated(general, row);
            if !row.columns.has_any(&[Brigade, Division]) && !self.is_under_a_heading() {
                // A general who has only the first row of a force commands all of it.
                let next_general = next.and_then(|next| next.get(Brigadier));
                let has_one_row = next_general.is_some_and(|next| Some(next) != row.get(Brigadier));
                self.brigade = None;
                if !(has_one_row && self.force().generals.is_empty()) {
                    self.open_brigade_of(&general);
                }
            }
            self.appoint(general);
        }
        if let Some(general) = commander {
            let general = if has_a_brigadier { general } else { self.rated(general, row) };
            if row.columns.has_any(&[Brigadier]) {
                self.add_to_the_force(general)
            } else {
                self.appoint(general)
            }
        }
    }

    /// Whether the present brigade is one that the list names, and not one that was named after its general.
    fn is_under_a_heading(&mut self) -> bool {
        self.brigade.is_some_and(|at| !self.force().brigades[at].heading.is_empty())
    }

    fn open_brigade_of(&mut self, general: &NamedGeneral) {
        let force = self.force();
        let brigadier = Some(force.add_general(general.clone()));
        let at =
            force.brigades.iter().position(|brigade| brigade.brigadier == brigadier).unwrap_or_else(|| {
                let name = format!("{}'s Brigade", general.name);
                force.brigades.push(ListedBrigade {
                    heading: String::new(),
                    name,
                    division: None,
                    brigadier,
                    namesake: None,
                });
                force.brigades.len() - 1
            });
        self.brigade = Some(at);
    }

    /// The general, with any rating that the row gives.
    fn rated(&mut self, general: NamedGeneral, row: ListRow) -> NamedGeneral {
        let Some(cell) = row.get(Rating) else { return general };
        self.rated_as(general, cell)
    }

    pub(super) fn rated_as(&mut self, general: NamedGeneral, word: &str) -> NamedGeneral {
        let guess = || troops::guess_rating(word);
        let rating = self.understanding.ratings.look_up(word, &self.corrections.ratings, guess);
        NamedGeneral { rating: Some(rating), ..general }
    }

    fn within_the_ratings(&mut self, general: NamedGeneral) -> NamedGeneral {
        let rating = general.rating.map(|rating| rating.clamp(*RATINGS.start(), *RATINGS.end()));
        if let Some(kept) = rating.filter(|_| rating != general.rating) {
            self.warn(format_args!("ratings run from -1 to 2, so {} is rated {kept}", general.name));
        }
        NamedGeneral { rating, ..general }
    }

    /// The first general who is added in this way commands the force.
    fn add_to_the_force(&mut self, general: NamedGeneral) {
        let general = self.within_the_ratings(general);
        let force = self.force();
        let at = force.add_general(general);
        force.commander.get_or_insert(at);
    }

    /// Gives the general the present brigade, or outside any brigade adds him to the force.
    pub(super) fn appoint(&mut self, general: NamedGeneral) {
        let Some(brigade) = self.brigade else { return self.add_to_the_force(general) };
        let general = self.within_the_ratings(general);
        let force = self.force();
        match force.brigades[brigade].brigadier.map(|at| &force.generals[at]) {
            Some(brigadier) if !brigadier.is(&general) => {
                let what = format!("{}, since {} leads that brigade", general.name, brigadier.name);
                self.leave_unused(what);
            }
            _ => force.brigades[brigade].brigadier = Some(force.add_general(general)),
        }
    }
}
