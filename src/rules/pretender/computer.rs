//! The computer player on the map. As the rebels, it recruits until it is strong enough or short of time, and
//! then marches on the capital. As the King, it hunts the rebels with the troops that the capital can spare.

use std::collections::BTreeMap;

use super::tactics::{self, power};
use super::{Action, BandId, BandOfSquads, KING, REBELS, War};
use crate::map::Hex;
use crate::rules::contest::{Board, Side};

/// The rebels set out for the capital early enough to arrive with this many turns left.
const SPARE_TURNS: u32 = 5;
/// The fighting power that the rebels assume the King has in hiding, while they have seen none of his bands.
const UNSEEN_POWER: i32 = 100;

fn power_of<'a>(bands: impl IntoIterator<Item = &'a BandOfSquads>) -> i32 {
    power(bands.into_iter().flat_map(|band| band.squads.iter().copied()))
}

pub fn choose(war: &War, board: &Board<War>, side: Side) -> Action {
    let allowed = war.allowed(board, side);
    let Some(encounter) = &war.encounter else {
        return PretenderComputerPlayer { war, board, side, capital: board.sides[KING].capital }
            .choose(&allowed);
    };
    let preferred = tactics::preferred_answer(war, board, encounter, side);
    if allowed.contains(&preferred) { preferred } else { allowed[allowed.len() - 1] }
}

/// Chooses where one side's bands begin and where they march, for the computer player.
#[derive(Clone, Copy)]
struct PretenderComputerPlayer<'a> {
    war: &'a War,
    board: &'a Board<War>,
    side: Side,
    /// The King's capital.
    capital: Hex,
}

/// The hex that a band is making for, with the distance to it over land from every other hex.
struct MarchGoal<'a> {
    band: &'a BandOfSquads,
    hex: Hex,
    distances: BTreeMap<Hex, u32>,
}

impl MarchGoal<'_> {
    fn distance_from(&self, hex: Hex) -> i32 {
        self.distances.get(&hex).map_or(999, |&steps| steps as i32)
    }
}

impl PretenderComputerPlayer<'_> {
    /// Picks the order with the most merit. Marches are considered for one band at a time.
    fn choose(&self, allowed: &[Action]) -> Action {
        let Self { war, board, side, .. } = *self;
        let should_combine = side == KING || self.is_time_to_strike();
        let next_to_march = war.bands_of(side).find(|band| !band.has_moved && band.hex.is_some());
        let goal = next_to_march.map(|band| {
            let hex = self.destination(band);
            MarchGoal { band, hex, distances: board.ground.distances(hex) }
        });
        let merit = |action: &Action| match (*action, &goal) {
            (Action::Place(band, hex), _) => self.placing_merit(&war.bands[band], hex),
            (Action::Join { band, host }, _) if should_combine && self.should_join(band, host) => i32::MAX,
            (Action::March(band, to), Some(goal)) if band == goal.band.id => self.march_merit(goal, to),
            (Action::Done, _) => 0,
            _ => -1,
        };
        let best = allowed.iter().copied().max_by_key(merit).unwrap_or(Action::Done);
        match next_to_march {
            // This band does best to stay where it is, so choose again as if it had already marched.
            Some(band) if best == Action::Done => {
                let mut rest = war.clone();
                rest.bands[band.id].has_moved = true;
                PretenderComputerPlayer { war: &rest, ..*self }.choose(allowed)
            }
            _ => best,
        }
    }

    /// A newer band joins an older one, as long as both march at the same speed.
    fn should_join(&self, band: BandId, host: BandId) -> bool {
        band > host && self.war.bands[band].is_mounted() == self.war.bands[host].is_mounted()
    }

    /// The King's foot begin in the capital and his horse near it. The rebels land far from it, close to a
    /// town.
    fn placing_merit(&self, band: &BandOfSquads, hex: Hex) -> i32 {
        let seed = self.war.lot[self.side] / (1 + band.id.0);
        let variety = ((seed + u32::from(hex.column) * 7 + u32::from(hex.row) * 13) % 17) as i32;
        let from_a_town = self.board.ground.towns.iter().map(|town| town.distance(hex)).min().unwrap_or(0);
        let from_capital = hex.distance(self.capital) as i32;
        match self.side {
            KING if !band.is_mounted() || self.war.bands_of(KING).count() == 1 => -from_capital,
            KING => variety - 3 * from_capital.max(6),
            REBELS => variety + from_capital.min(14) - 9 * from_a_town.max(2) as i32,
        }
    }

    /// The power of the enemy's bands in sight, with a guess added for any that the King may still be hiding.
    fn estimated_enemy_power(&self) -> i32 {
        let in_sight = power_of(self.war.bands_of(self.side.other()));
        let kings_bands = self.war.bands_of(KING).count() as i32;
        if self.side == KING || kings_bands >= 3 {
            in_sight
        } else {
            in_sight + UNSEEN_POWER / (1 + kings_bands)
        }
    }

    /// Whether the rebels should stop recruiting, because time is short or they are 40% stronger than the
    /// King.
    fn is_time_to_strike(&self) -> bool {
        let war = self.war;
        let rebel_hexes = war.bands_of(REBELS).filter_map(|band| band.hex);
        let farthest = rebel_hexes.map(|hex| hex.distance(self.capital)).max().unwrap_or(0);
        war.turn + farthest / 2 + SPARE_TURNS >= war.last_turn
            || power_of(war.bands_of(REBELS)) * 10 > self.estimated_enemy_power() * 14
    }

    fn destination(&self, band: &BandOfSquads) -> Hex {
        let here = band.hex.unwrap_or(self.capital);
        match self.side {
            KING => self.hunting_destination(band, here),
            REBELS if self.is_time_to_strike() => self.striking_destination(band, here),
            REBELS => self.recruiting_destination(band, here),
        }
    }

    /// A rebel band recruits in the nearest safe town. If no town is safe, it makes for another rebel band.
    fn recruiting_destination(&self, band: &BandOfSquads, here: Hex) -> Hex {
        let towns = self.board.ground.towns.iter().copied();
        let safe_towns = towns.filter(|&town| town != self.capital && self.peril(band, town) == 0);
        if let Some(town) = safe_towns.min_by_key(|town| town.distance(here)) {
            return town;
        }
        self.war.bands_of(REBELS).filter_map(|other| other.hex).find(|&hex| hex != here).unwrap_or(here)
    }

    /// The rebels gather on their largest band before they attack the capital, unless they have no time to.
    fn striking_destination(&self, band: &BandOfSquads, here: Hex) -> Hex {
        let Self { war, capital, .. } = *self;
        let largest = war.bands_of(REBELS).max_by_key(|other| (other.men(), other.id));
        let rendezvous = largest.and_then(|largest| largest.hex).unwrap_or(here);
        let is_gathered =
            war.bands_of(REBELS).all(|other| other.id == band.id || other.men() * 4 < band.men());
        let is_late = war.turn + here.distance(capital) / 2 + 2 >= war.last_turn;
        let leads_the_approach = rendezvous == here && here.distance(capital) > 4;
        if is_gathered || is_late || leads_the_approach { capital } else { rendezvous }
    }

    /// A band of the King's goes after the nearest rebels that it can beat, if the capital can spare it, and
    /// otherwise to the capital. It never recruits, since towns cost the King more men than they give him.
    fn hunting_destination(&self, band: &BandOfSquads, here: Hex) -> Hex {
        let Self { war, board, capital, .. } = *self;
        let turns_to_capital =
            |band: &BandOfSquads, hex: Hex| hex.distance(capital).div_ceil(band.hexes_a_turn(&board.tables));
        let rebel_turns = war.bands_of(REBELS).filter_map(|rebel| Some(turns_to_capital(rebel, rebel.hex?)));
        let can_return_in_time = turns_to_capital(band, here) + 1 < rebel_turns.min().unwrap_or(99);
        let guard = power_of(war.bands_at(capital, KING).filter(|other| other.id != band.id));
        let is_capital_safe = guard * 12 >= power_of(war.bands_of(REBELS)) * 10;
        if !is_capital_safe && !can_return_in_time {
            return capital;
        }
        let odds_in_tenths = if band.is_mounted() { 10 } else { 14 };
        let can_beat =
            |&hex: &Hex| power_of([band]) * 10 >= power_of(war.bands_at(hex, REBELS)) * odds_in_tenths;
        let prey = war.bands_of(REBELS).filter_map(|rebel| rebel.hex).filter(can_beat);
        prey.min_by_key(|hex| hex.distance(here)).unwrap_or(capital)
    }

    /// The power of the strongest enemy band within a march of `hex`, less 120% of this band's. Never below
    /// 0.
    fn peril(&self, band: &BandOfSquads, hex: Hex) -> i32 {
        let can_reach = |enemy: &&BandOfSquads| {
            enemy.hex.is_some_and(|from| from.distance(hex) <= enemy.hexes_a_turn(&self.board.tables))
        };
        let enemies = self.war.bands_of(self.side.other()).filter(can_reach);
        let strongest = enemies.map(|enemy| power_of([enemy])).max().unwrap_or(0);
        (strongest - power_of([band]) * 12 / 10).max(0)
    }

    /// Staying put has a merit of 0, so a march with a negative merit is never made.
    fn march_merit(&self, goal: &MarchGoal, to: Hex) -> i32 {
        let ground = &self.board.ground;
        let band = goal.band;
        let here = band.hex.unwrap_or(goal.hex);
        let enemy = power_of(self.war.bands_at(to, self.side.other()));
        let ignores_danger = to == goal.hex && (goal.hex == self.capital || self.side == KING);
        if enemy > 0 && !ignores_danger {
            let is_easy_prey = power_of([band]) * 10 >= enemy * 15;
            return if is_easy_prey { 500 } else { -1 };
        }
        if here == goal.hex {
            // A town responds each time that it is entered, so a band recruits by stepping out and back in.
            let steps_out = ground.is_town(here) && here != self.capital && !ground.is_town(to);
            return if steps_out { 50 - goal.distance_from(to) - self.peril(band, to) } else { -1 };
        }
        let progress = 100 * (goal.distance_from(here) - goal.distance_from(to));
        if ignores_danger { progress } else { progress + self.peril(band, here) - self.peril(band, to) }
    }
}
