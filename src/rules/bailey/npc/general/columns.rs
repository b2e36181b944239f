//! How a computer general keeps an operation's forces in columns that a supply line can feed, a hex apart.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::situation::StrategicSituation;
use crate::map::Hex;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Equipment, Force};
use crate::rules::bailey::reckoning::supply;

/// The columns close up when an enemy army is within this many hexes, since hunger is then the lesser danger.
const CLOSE_UP_WITHIN: u32 = 1;

fn points(column: &[&Force]) -> Points {
    column.iter().map(|force| force.points()).sum()
}

/// Groups the forces into columns that march together. The one with the most siege guns comes first.
pub fn form<'a>(situation: &StrategicSituation, forces: &[&'a Force]) -> Vec<Vec<&'a Force>> {
    let mut forces = forces.to_vec();
    forces.sort_by_key(|force| Reverse((force.count(Equipment::SiegeGuns), force.points())));
    let mut columns: Vec<Vec<&Force>> = Vec::new();
    for force in forces {
        let has_room = |column: &&mut Vec<&Force>| {
            column[0].hex() == force.hex()
                && points(column) + force.points() <= situation.board.tables.supply.most_fed
        };
        match columns.iter_mut().find(has_room) {
            Some(column) => column.push(force),
            None => columns.push(vec![force]),
        }
    }
    columns
}

/// The points that are to end this week in each hex.
#[derive(Default)]
pub struct Camps(BTreeMap<Hex, Points>);

impl Camps {
    /// Shortens a column's march, or sends it a hex back down its supply line, so that it overloads no line.
    pub fn find_room(&mut self, situation: &StrategicSituation, column: &[&Force], march: &mut Vec<Hex>) {
        let is_crowded = |hex: Hex| {
            let most = supply::most_fed(situation.board, situation.war, situation.country, hex);
            let is_threatened = || {
                situation
                    .foes_in_the_open()
                    .any(|foe| foe.is_army && foe.hex.distance(hex) <= CLOSE_UP_WITHIN)
            };
            self.0.get(&hex).zip(most).is_some_and(|(&there, most)| there + points(column) > most)
                && !is_threatened()
        };
        while march.last().is_some_and(|&hex| is_crowded(hex)) {
            march.pop();
        }
        let start = column[0].hex();
        if march.is_empty() && is_crowded(start) {
            let back = situation.supply_lines().way_back(start).and_then(|line| line.get(1).copied());
            march.extend(back.filter(|&hex| situation.marcher(column).step(start, hex).is_ok()));
        }
        *self.0.entry(march.last().copied().unwrap_or(start)).or_default() += points(column);
    }
}
