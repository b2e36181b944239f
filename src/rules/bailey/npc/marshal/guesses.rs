//! A marshal's guess at the foreign garrisons and the enemy's armies, drawn at random from what its view leaves
//! possible. Enemy vessels are left out.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::StrategicSituation;
use crate::campaign::CountryId;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::CampaignWeek;
use crate::rules::bailey::knowledge::{EnemySightings, KnownStrength};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::general::intelligence::EstimatedEnemyInHex;
use crate::rules::bailey::pieces::{
    Arm, Commander, Equipment, EquipmentPiece, Force, ForceId, Order, TroopQualityClass, Unit,
};

/// The mix of units in a guessed field force, repeated as often as its points need.
const FIELD_MIX: [Arm; 9] =
    [Arm::Foot, Arm::Horse, Arm::Foot, Arm::Foot, Arm::Foot, Arm::Horse, Arm::Foot, Arm::Guns, Arm::Foot];
/// The hexes that a force is taken to have gone in each week since it was seen.
const HEXES_IN_A_WEEK: u32 = 4;
const CHANCE_OF_A_SIEGE_TRAIN: f64 = 0.6;
/// The unseen troops are divided into up to this many armies more than their supply lines would need.
const MOST_SPARE_ARMIES: u32 = 2;
const POINTS_TO_A_SUPPLY_TRAIN: f64 = 700.0;
/// A larger force is given larger units, and a larger enemy larger armies, so that a guess is always quick to play.
const MOST_UNITS: i64 = 60;
const MOST_UNSEEN_ARMIES: u32 = 40;
const SHARE_OF_A_MASS: f64 = 0.6;

/// The enemy troops that the marshal can place, and the points that it believes to be out of sight.
pub fn believed_enemy(situation: &StrategicSituation) -> (Vec<(Hex, Points)>, Points) {
    let estimate = situation.enemy_estimate();
    let round = |points: f64| Points::whole((points / 10.0 + 0.5) as i64 * 10);
    let armies = estimate.foes.iter().filter(|foe| foe.is_army);
    let located = armies.map(|foe| (foe.hex, round(foe.points))).filter(|&(_, points)| points > Points::ZERO);
    (located.collect(), round(estimate.unseen_troops.iter().map(|&(_, points)| points).sum()))
}

/// Whether most of the enemy's field troops are believed to be in one hex.
pub fn is_enemy_massed(situation: &StrategicSituation) -> bool {
    let (located, unseen) = believed_enemy(situation);
    let stacks = || located.iter().map(|&(_, points)| points);
    stacks().max().is_some_and(|largest| {
        largest.fraction() >= (stacks().sum::<Points>() + unseen).fraction() * SHARE_OF_A_MASS
    })
}

/// One guess at the foreign forces on land, and what the marshal's side would know of them if it were right.
#[derive(Clone, Default)]
pub struct GuessedEnemy {
    pub forces: Vec<Force>,
    pub sightings: EnemySightings,
}

impl GuessedEnemy {
    pub fn draw(situation: &StrategicSituation, rng: &mut ChaCha8Rng) -> Self {
        let mut guess = Self::default();
        let estimate = situation.enemy_estimate();
        for id in
            situation.board.map.fortress_ids().filter(|&id| !situation.war.is_friendly(id, situation.country))
        {
            guess.add_garrison(situation, id, rng);
        }
        let mut unseen: f64 = estimate.unseen_troops.iter().map(|&(_, points)| points).sum();
        for foe in &estimate.foes {
            match whereabouts(situation, foe, rng) {
                Some(hex) => guess.add_located(situation, foe, hex, rng),
                None => unseen += foe.points,
            }
        }
        unseen *= rng.random_range(0.7..1.3);
        let armies_needed = (unseen / situation.board.tables.supply.most_fed.fraction().max(1.0)) as u32;
        let armies = armies_needed.clamp(1, MOST_UNSEEN_ARMIES) + rng.random_range(0..=MOST_SPARE_ARMIES);
        for _ in 0..armies {
            let Ok(&(id, _)) = estimate.unseen_troops.choose_weighted(rng, |&(_, points)| points) else {
                break;
            };
            let holder = situation.war.fortress(id).holder;
            let mut army =
                guess.raise(situation, holder, situation.hex_of(id), unseen / f64::from(armies), false);
            equip(situation, &mut army, None, rng);
            guess.keep(army);
        }
        guess
    }

    fn add_garrison(&mut self, situation: &StrategicSituation, id: FortressId, rng: &mut ChaCha8Rng) {
        let place = situation.board.map.fortress(id);
        let known = situation.known_garrison(id);
        let standard = situation.board.tables.book.garrison[place.class].fraction();
        let points = known.unwrap_or_else(|| standard * rng.random_range(0.5..1.0));
        let garrison = self.raise(situation, situation.war.fortress(id).holder, place.hex, points, true);
        if known.is_some() {
            self.note(situation, &garrison, place.hex, points, 0);
        }
        self.keep(garrison);
    }

    fn add_located(
        &mut self,
        situation: &StrategicSituation,
        foe: &EstimatedEnemyInHex,
        hex: Hex,
        rng: &mut ChaCha8Rng,
    ) {
        let StrategicSituation { board, war, country, .. } = *situation;
        let doubt = if foe.is_known { 0.1 } else { 0.35 };
        let points = foe.points * rng.random_range(1.0 - doubt..1.0 + doubt);
        let mut force = self.raise(situation, foe.country, hex, points, false);
        force.post.inside_walls = foe.is_inside && war.friendly_fortress(board, hex, foe.country).is_some();
        if war.friendly_fortress(board, hex, country).is_some_and(|id| war.is_besieged(id)) {
            force.orders.order = Order::Besiege;
        }
        if foe.is_army {
            equip(situation, &mut force, Some(foe), rng);
        }
        if foe.is_known {
            self.note(situation, &force, foe.hex, foe.points, foe.weeks_unseen);
        }
        self.keep(force);
    }

    /// A force of line troops, with names and an id that no other guessed force has.
    fn raise(
        &self,
        situation: &StrategicSituation,
        country: CountryId,
        hex: Hex,
        points: f64,
        is_garrison: bool,
    ) -> Force {
        let number = self.forces.len() as u32;
        let mut force =
            Force::empty(ForceId(country, number), format!("Force {number}").into(), hex, is_garrison);
        let table = &situation.board.tables.troops;
        let mut left = Points::nearest(points);
        for (index, &arm) in FIELD_MIX.iter().cycle().enumerate() {
            let arm = if is_garrison { Arm::Foot } else { arm };
            let full_strength = table.full_strength[arm].max(Points::nearest(points).scaled(1, MOST_UNITS));
            let points = left.min(full_strength);
            if points < table.smallest_unit || points == Points::ZERO {
                break;
            }
            left -= points;
            let unit = Unit::new(
                format!("Unit {number} {index}").into(),
                arm,
                TroopQualityClass::Line,
                full_strength,
            );
            force.troops.0.push(Unit { points, ..unit });
        }
        force
    }

    /// Records that the force was counted at `points`, in `hex`, so many weeks ago.
    fn note(&mut self, situation: &StrategicSituation, force: &Force, hex: Hex, points: f64, weeks_ago: u32) {
        if !force.is_empty() {
            let date = CampaignWeek(situation.view.date.0.saturating_sub(weeks_ago));
            let strength = KnownStrength::Estimated { points: Points::nearest(points), date };
            self.sightings.hear(force.id(), force.kind(&situation.board.tables), hex, date, strength);
        }
    }

    fn keep(&mut self, force: Force) {
        if !force.troops.0.is_empty() {
            self.forces.push(force);
        }
    }
}

/// Where troops are now: in sight, or else where they were seen or at a fortress near it. `None` if all those places
/// are seen to be empty.
fn whereabouts(
    situation: &StrategicSituation,
    foe: &EstimatedEnemyInHex,
    rng: &mut ChaCha8Rng,
) -> Option<Hex> {
    if foe.weeks_unseen == 0 {
        return Some(foe.hex);
    }
    let fortresses =
        situation.board.map.fortress_ids().filter(|&id| situation.war.is_friendly(id, foe.country));
    let near = fortresses
        .map(|id| situation.hex_of(id))
        .filter(|hex| hex.distance(foe.hex) <= HEXES_IN_A_WEEK * foe.weeks_unseen);
    let unwatched: Vec<_> = near.chain([foe.hex]).filter(|&hex| !situation.is_watched(hex)).collect();
    unwatched.choose(rng).copied()
}

/// Gives an army the commander and equipment that it declared, or else likely ones.
fn equip(
    situation: &StrategicSituation,
    army: &mut Force,
    seen: Option<&EstimatedEnemyInHex>,
    rng: &mut ChaCha8Rng,
) {
    let mut equipment = seen.map(|foe| foe.equipment.clone()).unwrap_or_default();
    let declared = seen.and_then(|foe| foe.commander.clone());
    if equipment.is_empty() && declared.is_none() {
        let trains = (army.points().fraction() / POINTS_TO_A_SUPPLY_TRAIN) as usize + 1;
        equipment =
            vec![Equipment::SupplyTrain; trains.min(situation.board.tables.supply.most_trains.into())];
        if rng.random_bool(CHANCE_OF_A_SIEGE_TRAIN) {
            equipment.extend([Equipment::SiegeGuns, Equipment::Engineers]);
        }
    }
    army.baggage =
        equipment.into_iter().map(|kind| EquipmentPiece::new(kind, &situation.board.tables)).collect();
    let commander = declared
        .unwrap_or_else(|| Commander::new(&format!("General {}", army.id().1), rng.random_range(0..=2)));
    army.banner.commanders.push(commander);
}
