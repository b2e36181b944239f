//! The reports that troops write each evening, with the news from their piquets and the rumours that they hear.

use super::dice::{RollPurpose, happens};
use super::ids::{TownId, UnitIndex, WingId};
use super::knowledge::{EnemySighting, SightingSource};
use super::letters::EnclosedNews;
use super::orders::PiquetOrder;
use super::units::{TroopArm, Unit};
use super::{Context, War, town_name};
use crate::campaign::DispatchWeight;
use crate::files::english;
use crate::rules::contest::{Board, NewsTopic, Side};

/// A number of men, to the nearest thousand and never less than one.
pub fn thousands(men: u32) -> u32 {
    ((men + 500) / 1_000).max(1)
}

pub fn men_in_words(men: u32) -> String {
    format!("{},000 men", thousands(men))
}

/// Cavalry of one wing that watch the road from their own town to a neighbouring town.
struct PostedPiquet {
    wing: WingId,
    from: TownId,
    towards: TownId,
}

/// A unit's evening report while it is being written.
#[derive(Default)]
struct EveningReport {
    sentences: Vec<String>,
    news: EnclosedNews,
}

impl War {
    /// The sighting with its count made wrong by a random amount, of up to `error` per cent either way.
    pub(super) fn estimate(
        &self,
        context: &mut Context,
        sighting: EnemySighting,
        error: u32,
        wing: WingId,
    ) -> EnemySighting {
        let per_cent = self.roll_between(context, (100 - error, 100 + error), RollPurpose::Estimate, wing);
        EnemySighting { men: sighting.men * per_cent / 100, ..sighting }
    }

    pub(super) fn gather_intelligence(&mut self, context: &mut Context) {
        let board = context.board.clone();
        let piquets = self.post_piquets(context);
        let mut wings_with_rumours = Vec::new();
        for at in self.evening_reporters() {
            if self.write_evening_report(context, at, &piquets) {
                wings_with_rumours.push(self.units[at].wing);
            }
        }
        for wing in self.wing_ids() {
            if self.wings[wing].is_dissolved {
                continue;
            }
            self.hear_from_spies(context, wing);
            if !wings_with_rumours.contains(&wing) {
                self.hear_a_strategic_rumour(context, wing);
            }
        }
        self.yesterday =
            self.town_ids().map(|town| Side::BOTH.map(|side| self.men_at(&board, town, side))).collect();
    }

    fn post_piquets(&self, context: &mut Context) -> Vec<PostedPiquet> {
        let board = context.board.clone();
        let mut piquets = Vec::new();
        for unit in self.units.iter().filter(|unit| unit.arm.has_horse() && unit.is_afield()) {
            let roads = &board.ground.neighbours[unit.town];
            let unfriendly: Vec<_> =
                roads.iter().copied().filter(|&town| self.towns[town].holder != Some(unit.side)).collect();
            let watched = match unit.order().piquets {
                PiquetOrder::Watch(town) if roads.contains(&town) => Some(town),
                PiquetOrder::Advance if !unit.has_moved => self.draw_a_town(context, &unfriendly, unit.wing),
                _ => None,
            };
            piquets.extend(watched.map(|towards| PostedPiquet { wing: unit.wing, from: unit.town, towards }));
        }
        piquets
    }

    /// The senior unit of each wing in each town, which reports for all of the wing's units there.
    fn evening_reporters(&self) -> Vec<UnitIndex> {
        let mut reporters = self.units_where(|unit| unit.steps > 0);
        reporters.sort_by_key(|&at| {
            let unit = &self.units[at];
            let is_corps_headquarters = unit.staff.is_some() && unit.id != self.wings[unit.wing].headquarters;
            (unit.wing, unit.town, unit.aboard, !is_corps_headquarters, unit.arm)
        });
        reporters.dedup_by_key(|at| (self.units[*at].wing, self.units[*at].town, self.units[*at].aboard));
        reporters
    }

    /// Sends the unit's report, if the unit has anything to say. Returns whether its town has rumours of the enemy.
    fn write_evening_report(
        &mut self,
        context: &mut Context,
        at: UnitIndex,
        piquets: &[PostedPiquet],
    ) -> bool {
        let board = context.board.clone();
        let author = self.units[at].clone();
        let rules = &board.tables.news;
        let side = author.side;
        let here = author.town;
        let headquarters_town = self.headquarters_town(author.wing);
        let is_seen_from_headquarters = |town| board.ground.legs(town, headquarters_town) <= 1;

        let EveningReport { mut sentences, mut news } = self.hear_from_piquets(context, &author, piquets);
        let has_found_the_enemy =
            news.sightings.iter().any(|it| it.men > 0 && !is_seen_from_headquarters(it.town));
        let weight = if has_found_the_enemy { DispatchWeight::Notable } else { DispatchWeight::Routine };

        let rumours = self.local_rumours(&board, &author);
        let out_of_sight = rumours.iter().filter(|it| !is_seen_from_headquarters(it.town));
        let heard: Vec<_> =
            out_of_sight.map(|&it| self.estimate(context, it, rules.rumour_error, author.wing)).collect();
        if !heard.is_empty() {
            let talk = heard
                .iter()
                .map(|it| format!("{} about {}", men_in_words(it.men), town_name(&board, it.town)));
            sentences.push(format!("The country people talk of {}.", english::list(talk)));
            news.sightings.extend(heard);
        }

        let is_blockaded = author.arm == TroopArm::Garrison
            && self.sea_off(here).is_some()
            && !self.is_unblockaded_port(here, side);
        if is_blockaded && author.gossiped + rules.longest_wait <= self.day {
            sentences.push("Enemy sail lie off the harbour.".into());
            self.units[at].gossiped = self.day;
        }

        let is_in_sight = is_seen_from_headquarters(here) && author.aboard.is_none();
        if let Some(staff) = &author.staff
            && !is_in_sight
        {
            let bonus = rules.report_for_administration * staff.commander.administration;
            if happens(context, rules.report.saturating_add_signed(bonus), RollPurpose::Report, side, here) {
                sentences.insert(0, self.describe_corps(&board, &author));
            }
        }

        if !sentences.is_empty() {
            if author.aboard.is_none() {
                news.sightings.push(self.sighting(&board, here, side, SightingSource::Troops));
            }
            let letter = self.letter(&author, NewsTopic::Report, weight, sentences.join(" "));
            self.send_report(context, &author, letter, news);
        }
        !rumours.is_empty()
    }

    /// What the piquets of the author's wing have seen from its town. Enemy piquets on the same road turn them back.
    fn hear_from_piquets(
        &self,
        context: &mut Context,
        author: &Unit,
        piquets: &[PostedPiquet],
    ) -> EveningReport {
        let board = context.board.clone();
        let side = author.side;
        let mut report = EveningReport::default();
        let own = piquets.iter().filter(|it| it.wing == author.wing && it.from == author.town);
        for town in own.map(|it| it.towards).collect::<std::collections::BTreeSet<_>>() {
            let truth = self.sighting(&board, town, side, SightingSource::Piquets);
            let seen = self.estimate(context, truth, board.tables.news.piquet_error, author.wing);
            let place = town_name(&board, town);
            let is_opposed = piquets
                .iter()
                .any(|it| self.wings[it.wing].side != side && it.from == town && it.towards == author.town);
            if is_opposed {
                report.sentences.push(format!(
                    "Our piquets met the enemy's on the road to {place}, and could not get past."
                ));
                continue;
            }
            report.news.sightings.push(seen);
            if seen.men > 0 {
                report.sentences.push(format!("Piquets count {} at {place}.", men_in_words(seen.men)));
            }
        }
        report
    }

    /// A corps commander's sentence on what his corps is doing, and how many of its divisions are within a leg
    /// of him.
    fn describe_corps(&self, board: &Board<Self>, chief: &Unit) -> String {
        let is_in_hand = |it: &&Unit| {
            it.corps == chief.id && it.is_division() && board.ground.legs(it.town, chief.town) <= 1
        };
        let divisions: Vec<_> = self.units.iter().filter(is_in_hand).collect();
        let total = divisions.iter().map(|it| it.men(&board.tables)).sum();
        let doing =
            chief.order().to.map_or("halted".into(), |to| format!("marching on {}", town_name(board, to)));
        let count = english::count(divisions.len(), "division", "divisions");
        let strength =
            if divisions.is_empty() { String::new() } else { format!(", {} in all", men_in_words(total)) };
        format!("{} is {doing}. It has {count} in hand{strength}.", chief.name)
    }
}
