//! A computer general's forecasts of battles between groups of forces.

use super::doctrine::TemperamentWeights;
use super::situation::StrategicSituation;
use crate::campaign::CountryId;
use crate::map::Hex;
use crate::rules::bailey::board::{Board, GREATEST_CAVALRY_EDGE};
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::events::ExpectedBattle;
use crate::rules::bailey::kinds::GeneralTrait;
use crate::rules::bailey::measures::{Percent, Points};
use crate::rules::bailey::pieces::{Arm, Commander, Equipment, Force, TroopQualityClass};
use crate::rules::bailey::reckoning::battle::{BattleRole, BattleSideFactors, LandBattleInputs};
use crate::rules::bailey::reckoning::extrication;
use crate::rules::bailey::reckoning::siege::SiegeResources;

/// An enemy army is assumed to have one cavalry regiment for every this many points.
const POINTS_TO_A_REGIMENT: f64 = 250.0;

/// The combined strength and equipment of friendly forces that would fight a battle as one side.
#[derive(Clone, Default)]
pub struct CombinedBattleStrength {
    pub side: BattleSideFactors,
    pub regiments: usize,
    pub siege_guns: usize,
    pub has_engineers: bool,
    pub food: f64,
    /// The country and points of the largest force. That country's temperament applies to the whole group.
    leader: Option<(CountryId, Points)>,
}

impl CombinedBattleStrength {
    pub fn of<'a>(forces: impl IntoIterator<Item = &'a Force>, board: &Board) -> Self {
        forces.into_iter().fold(Self::default(), |corps, force| corps.with(force, board))
    }

    pub fn with(mut self, force: &Force, board: &Board) -> Self {
        let side = &mut self.side;
        let points = force.points();
        if self.leader.is_none_or(|(_, largest)| points > largest) {
            self.leader = Some((force.country(), points));
            side.supply = force.condition.supply;
            side.is_entrenched = force.condition.is_entrenched;
        }
        side.points += points;
        side.elite += force.troops.points_of_class(TroopQualityClass::Guard);
        side.raw += force.troops.points_of_class(TroopQualityClass::Militia);
        side.fighting_value += force.troops.fighting_value(&board.tables);
        side.commander =
            side.commander.iter().chain(force.banner.commanders.first()).max_by_key(|it| it.rating).cloned();
        self.regiments += force.troops.count(Arm::Horse);
        self.siege_guns += force.count(Equipment::SiegeGuns);
        self.has_engineers |= force.has(Equipment::Engineers);
        self.food += force.food().fraction();
        self
    }

    pub fn points(&self) -> f64 {
        self.side.points.fraction()
    }

    pub fn character(&self, board: &Board) -> TemperamentWeights {
        TemperamentWeights::of(
            self.leader.map(|(country, _)| board.country(country).temperament).unwrap_or_default(),
        )
    }

    pub fn works(&self, cut_off: bool) -> SiegeResources {
        SiegeResources {
            siege_guns: self.siege_guns,
            has_engineers: self.has_engineers,
            is_led_by_an_engineer: self
                .side
                .commander
                .as_ref()
                .is_some_and(|it| it.is(GeneralTrait::Engineer)),
            cut_off,
            weather: Weather::Fair,
        }
    }

    /// Forecasts a battle against an enemy of roughly `enemy` points, whose troop quality and commander are
    /// unknown.
    pub fn forecast(
        &self,
        role: BattleRole,
        enemy: f64,
        hex: Hex,
        situation: &StrategicSituation,
    ) -> BattleForecast {
        let guesses = [(0.87, 2), (1.0, 1), (1.13, 1)].map(|(error, rating)| BattleSideFactors {
            commander: Some(Commander::new("", rating)),
            ..BattleSideFactors::assumed(Points::nearest(enemy * error))
        });
        self.average(role, guesses, hex, situation)
    }

    /// Forecasts a battle against an enemy that has declared itself, so that only its quality is unknown.
    pub fn forecast_on_contact(
        &self,
        role: BattleRole,
        enemy: &BattleSideFactors,
        hex: Hex,
        situation: &StrategicSituation,
    ) -> BattleForecast {
        let guesses = [0.92, 1.0, 1.12].map(|quality| BattleSideFactors {
            fighting_value: Points::nearest(enemy.points.fraction() * quality),
            ..enemy.clone()
        });
        self.average(role, guesses, hex, situation)
    }

    /// The average of the battles against three guesses at the enemy, of which the middle one is the likeliest.
    fn average(
        &self,
        role: BattleRole,
        guesses: [BattleSideFactors; 3],
        hex: Hex,
        situation: &StrategicSituation,
    ) -> BattleForecast {
        let mut sum =
            BattleForecast { enemy: guesses[1].points.fraction(), keeps_the_field: 0.0, balance: 0.0 };
        let wariness = self.character(situation.board).wariness * situation.doctrine.wariness;
        for mut theirs in guesses {
            theirs.points = Points::nearest(theirs.points.fraction() * wariness);
            theirs.fighting_value = Points::nearest(theirs.fighting_value.fraction() * wariness);
            let (keeps_the_field, balance) = self.against(role, &theirs, hex, situation);
            sum.keeps_the_field += keeps_the_field / 3.0;
            sum.balance += balance / 3.0;
        }
        sum
    }

    /// Returns our chance of winning against one exact enemy, and the worth of the enemy's expected losses less
    /// ours.
    fn against(
        &self,
        role: BattleRole,
        theirs: &BattleSideFactors,
        hex: Hex,
        situation: &StrategicSituation,
    ) -> (f64, f64) {
        let board = situation.board;
        let hosts = if role == BattleRole::Attacker { [&self.side, theirs] } else { [theirs, &self.side] };
        let battle = LandBattleInputs { tables: &board.tables, terrain: board.map.terrain(hex), hosts };
        let ours = self.points();
        let enemy = theirs.points.fraction();
        if let Some(overwhelmed) = battle.overwhelmed() {
            return if overwhelmed == role { (0.0, -ours) } else { (1.0, enemy) };
        }
        let fortunes = board.fortunes(battle.balance());
        let most_engaged = board.tables.battle.most_engaged.fraction() / Percent::ALL.fraction();
        let loss = |role: BattleRole, points: f64, other: f64, used: usize| {
            let fortune = fortunes[role.index()];
            fortune.loss_in_victory * points.min(other)
                + fortune.loss_in_defeat * points.min(other * most_engaged)
                + fortune.loss_in_flight[used.min(GREATEST_CAVALRY_EDGE)] * points
        };
        let their_regiments = (enemy / POINTS_TO_A_REGIMENT).round() as usize;
        let we_use = extrication::regiments_used(self.regiments, their_regiments, &board.tables);
        let they_use = extrication::regiments_used(their_regiments, self.regiments, &board.tables);
        let keeps = fortunes[role.index()].keeps_the_field;
        let field = situation.doctrine.worth_of_field * enemy.min(ours) * (2.0 * keeps - 1.0);
        let balance = loss(role.other(), enemy, ours, we_use) - loss(role, ours, enemy, they_use) + field;
        (keeps, balance * situation.doctrine.worth_of_veterans)
    }
}

/// A computer general's forecast of one battle: the enemy's points, the chance of winning, and the balance of
/// losses.
#[derive(Clone, Copy, Debug)]
pub struct BattleForecast {
    pub enemy: f64,
    pub keeps_the_field: f64,
    /// The enemy's expected losses less our own, weighted as a worth in points.
    pub balance: f64,
}

impl BattleForecast {
    pub const UNOPPOSED: Self = Self { enemy: 0.0, keeps_the_field: 1.0, balance: 0.0 };

    /// The expected gain from the battle in points, if winning it is worth `stake` on top of the balance of losses.
    pub fn gain(self, stake: f64) -> f64 {
        self.balance + self.keeps_the_field * stake
    }

    pub fn reckoning(self) -> ExpectedBattle {
        ExpectedBattle {
            enemy: Points::nearest(self.enemy).rounded(),
            chance: (self.keeps_the_field * 100.0 + 0.5) as u8,
        }
    }
}
