//! Marching distances and average battle results. They depend only on the map and the tables, so each is cached on
//! first use.
//!
//! These are forecasts, so they may use fractions where the rules may not.

use super::battle::{BattleBalance, BattleSideFactors, DegreeOfVictory, LandBattleInputs};
use super::extrication::{self, ExtricationFactors};
use super::losses::Losses;
use super::marching::ground_cost;
use crate::map::{CostsToReachHexes, FortressId, Hex, HexsideFeatures, Terrain};
use crate::rules::bailey::board::{AverageBattle, Board};
use crate::rules::bailey::measures::{Percent, Points};

/// Once one side's battle modifiers lead by this much, no dice can change the winner or the grade.
const GREATEST_LEAD: i32 = 20;
/// Beyond this many hexes from a fortress, marching distance is estimated, which saves searching a vast map.
const FARTHEST_SURVEYED: u32 = 40;

impl Board {
    /// The cost in quarter MP of marching to a fortress, assuming whole bridges and no enemies.
    pub fn distance(&self, from: Hex, to: FortressId, has_pontoons: bool) -> Option<u32> {
        match from.distance(self.map.fortress(to).hex) {
            ..=FARTHEST_SURVEYED => self.distances_to(to, has_pontoons).of(from),
            hexes => Some(hexes * 4),
        }
    }

    pub fn distances_to(&self, fortress: FortressId, has_pontoons: bool) -> &CostsToReachHexes {
        let all = self
            .almanac
            .distances
            .get_or_init(|| self.map.fortress_ids().map(|_| Default::default()).collect());
        // The search spreads out from the fortress, so each of its steps is a step of the march in reverse.
        let step = |entered, left, crossing: HexsideFeatures| {
            let river = match crossing {
                _ if self.map.is_sea(left) => return None,
                HexsideFeatures { river: false, .. } => 0,
                HexsideFeatures { bridge: true, .. } => self.tables.march.bridge.quarters(),
                _ if has_pontoons => self.tables.march.pontoons.quarters(),
                _ => return None,
            };
            Some(ground_cost(self, entered, crossing).ok()?.quarters() + river)
        };
        let [without_pontoons, with_pontoons] = &all[fortress.index()];
        let cached = if has_pontoons { with_pontoons } else { without_pontoons };
        cached.get_or_init(|| {
            self.map.explore([self.map.fortress(fortress).hex], u32::MAX, step, |_| false).costs()
        })
    }

    /// The attacker's and the defender's average results in a battle of this balance.
    pub fn fortunes(&self, BattleBalance { lead, column }: BattleBalance) -> [AverageBattle; 2] {
        let of_column = |column| {
            (-GREATEST_LEAD..=GREATEST_LEAD)
                .map(|lead| self.try_all_dice(BattleBalance { lead, column }))
                .collect()
        };
        let columns =
            if self.tables.switches.printed_battle { self.tables.printed_battle.odds.len() } else { 1 };
        let all = self.almanac.battles.get_or_init(|| (0..columns).map(of_column).collect());
        all[column][(lead.clamp(-GREATEST_LEAD, GREATEST_LEAD) + GREATEST_LEAD) as usize]
    }

    fn try_all_dice(&self, balance: BattleBalance) -> [AverageBattle; 2] {
        let tables = &self.tables;
        let host = BattleSideFactors::assumed(Points::whole(1_000));
        let mut fortunes = [AverageBattle::default(); 2];
        let battle = LandBattleInputs { tables, terrain: Terrain::Open, hosts: [&host; 2] };
        let share = |losses: Losses| losses.total().fraction() / host.points.fraction();
        for (chance, outcome) in balance.outcomes(tables) {
            let verdict = battle.verdict(outcome);
            let chance = f64::from(chance) / 100.0;
            let is_stand_off = verdict.grade == DegreeOfVictory::StandOff;
            let winner = &mut fortunes[verdict.loser.other().index()];
            winner.keeps_the_field += chance;
            winner.loss_in_victory +=
                chance * share(Losses::from_casualties(verdict.winners_casualties, tables));
            let loser = &mut fortunes[verdict.loser.index()];
            let on_the_field = share(Losses::from_defeat(verdict.losers_casualties, verdict.routed, tables));
            loser.loss_in_defeat += chance * on_the_field;
            for (edge, loss) in loser.loss_in_flight.iter_mut().enumerate() {
                let circumstances = ExtricationFactors {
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
