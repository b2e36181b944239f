//! What follows from the map and the tables alone, worked out once when a planner first asks.
//!
//! These are forecasts, so they may use fractions where the rules may not.

use std::sync::OnceLock;

use super::battle::{Battle, Grade, Host, Role};
use super::extrication::{self, Circumstances};
use super::losses::Losses;
use super::marching::ground_cost;
use crate::map::{Costs, Crossing, FortressId, Hex, Terrain};
use crate::rules::bailey::board::Board;
use crate::rules::bailey::measures::{Percent, Points};

/// Past this lead in modifiers, no dice change the winner or the grade.
const GREATEST_LEAD: i32 = 20;
pub const GREATEST_CAVALRY_EDGE: usize = 3;
/// Farther off, in hexes, a distance is only guessed, so that a vast map is not surveyed from every fortress.
const FARTHEST_SURVEYED: u32 = 40;

#[derive(Debug, Default)]
pub struct Almanac {
    /// By fortress: without pontoons, and with.
    distances: OnceLock<Vec<[OnceLock<Costs>; 2]>>,
    battles: OnceLock<Vec<[Fortune; 2]>>,
}

/// A board is copied in order to change its tables, so the copy starts afresh.
impl Clone for Almanac {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// One side's average battle. Each loss is a share, already weighted by its chance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fortune {
    pub keeps_the_field: f64,
    pub loss_in_victory: f64,
    pub loss_in_defeat: f64,
    /// By how many more regiments of cavalry the winner has.
    pub loss_in_flight: [f64; GREATEST_CAVALRY_EDGE + 1],
}

impl Board {
    /// The quarter MP of the march to a fortress, with every bridge whole and nobody in the way.
    pub fn distance(&self, from: Hex, to: FortressId, has_pontoons: bool) -> Option<u32> {
        match from.distance(self.map.fortress(to).hex) {
            ..=FARTHEST_SURVEYED => self.distances_to(to, has_pontoons).of(from),
            hexes => Some(hexes * 4),
        }
    }

    pub fn distances_to(&self, fortress: FortressId, has_pontoons: bool) -> &Costs {
        let all = self
            .almanac
            .distances
            .get_or_init(|| self.map.fortress_ids().map(|_| Default::default()).collect());
        // The search runs outwards, against the march.
        let step = |entered, left, crossing: Crossing| {
            let river = match crossing {
                _ if self.map.is_sea(left) => return None,
                Crossing { river: false, .. } => 0,
                Crossing { bridge: true, .. } => self.tables.march.bridge.quarters(),
                _ => has_pontoons.then_some(self.tables.march.pontoons.quarters())?,
            };
            Some(ground_cost(self, entered, crossing).ok()?.quarters() + river)
        };
        all[fortress.index()][usize::from(has_pontoons)].get_or_init(|| {
            self.map.explore([self.map.fortress(fortress).hex], u32::MAX, step, |_| false).costs()
        })
    }

    /// The attacker's and the defender's, when the attacker's modifiers lead by so much.
    pub fn fortunes(&self, lead: i32) -> [Fortune; 2] {
        let all = self
            .almanac
            .battles
            .get_or_init(|| (-GREATEST_LEAD..=GREATEST_LEAD).map(|lead| self.try_all_dice(lead)).collect());
        all[(lead.clamp(-GREATEST_LEAD, GREATEST_LEAD) + GREATEST_LEAD) as usize]
    }

    fn try_all_dice(&self, lead: i32) -> [Fortune; 2] {
        let tables = &self.tables;
        let host = Host::assumed(Points::whole(1_000));
        let mut fortunes = [Fortune::default(); 2];
        let battle = Battle { tables, terrain: Terrain::Open, hosts: [&host; 2] };
        let share = |losses: Losses| losses.total().fraction() / host.points.fraction();
        for difference in -9..=9_i32 {
            let verdict = battle.verdict([lead + difference, 0]);
            let chance = f64::from(10 - difference.abs()) / 100.0;
            let is_stand_off = verdict.grade == Grade::StandOff;
            let winner = &mut fortunes[Role::other(verdict.loser).index()];
            winner.keeps_the_field += chance;
            winner.loss_in_victory +=
                chance * share(Losses::from_casualties(verdict.winners_casualties, tables));
            let loser = &mut fortunes[verdict.loser.index()];
            let on_the_field = share(Losses::from_defeat(verdict.losers_casualties, verdict.routed, tables));
            loser.loss_in_defeat += chance * on_the_field;
            for (edge, loss) in loser.loss_in_flight.iter_mut().enumerate() {
                let circumstances = Circumstances {
                    grade: verdict.grade,
                    terrain: Terrain::Open,
                    at_night: is_stand_off,
                    reserve_battalions: 0,
                    reserve_regiments: 0,
                    winners_used_regiments: edge.min(tables.extrication.most_used_regiments.into()),
                    winners_reserve_regiments: 0,
                };
                let modifier = circumstances.modifiers(tables).total();
                let in_ten_flights: Percent =
                    (1..=10).map(|die| extrication::result(die + modifier, tables).loss).sum();
                *loss += chance * (1.0 - on_the_field) * in_ten_flights.fraction() / 1_000.0;
            }
        }
        fortunes
    }
}
