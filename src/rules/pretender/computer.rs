//! The computer's choice. The rebels recruit until they are strong enough or late; the King hunts them with what the capital can spare.

use super::{Action, Band, KING, Pause, REBELS, Squad, Troops, War};
use crate::map::Hex;
use crate::rules::contest::{Board, Side};

/// Turns in hand that the rebels keep for the assault.
const SPARE_TURNS: u32 = 5;
/// What the King's hidden troops are taken to be worth.
const UNSEEN: i32 = 100;

/// In tenths of a fresh man.
fn power(squads: impl IntoIterator<Item = Squad>) -> i32 {
    let power = |it: Squad| it.men as i32 * ([10, 11, 6][it.troops as usize] - it.markers.min(5) as i32);
    squads.into_iter().map(power).sum()
}

fn power_of<'a>(bands: impl Iterator<Item = &'a Band>) -> i32 {
    power(bands.flat_map(|band| band.squads.iter().copied()))
}

pub fn choose(war: &War, board: &Board<War>, side: Side) -> Action {
    let allowed = war.allowed(board, side);
    let wanted = match war.encounter.as_ref().map(|encounter| encounter.pause) {
        Some(Pause::Morale(_)) => help(war, board, side),
        Some(_) => manoeuvre(war, board, side),
        None => return Staff { war, board, side, capital: board.sides[KING].capital }.choose(&allowed),
    };
    allowed.iter().copied().find(|&action| action == wanted).unwrap_or(allowed[allowed.len() - 1])
}

/// Officers are kept for the fights that matter.
fn help(war: &War, board: &Board<War>, side: Side) -> Action {
    let is_serious = war
        .encounter
        .as_ref()
        .is_some_and(|it| it.villagers.is_empty() || it.hex == board.sides[KING].capital);
    Action::Help(if is_serious && war.line(side).iter().any(|it| it.morale(&board.tables) < 75) {
        10
    } else {
        0
    })
}

fn manoeuvre(war: &War, board: &Board<War>, side: Side) -> Action {
    let Some(it) = &war.encounter else { return Action::Stand };
    let [ours, theirs] = [side, side.other()].map(|side| power(war.line(side)));
    let is_the_capital = it.hex == board.sides[KING].capital;
    let is_last_stand = is_the_capital
        && (side == KING && !it.is_villagers(REBELS) || side == REBELS && war.turn + 1 >= war.last_turn);
    let horse = power(war.line(side).into_iter().filter(|squad| squad.troops == Troops::Horse));
    // There is nothing to win from villagers, except in the capital.
    let is_pointless = it.is_villagers(side.other()) && !(is_the_capital && side == REBELS);
    match () {
        () if is_pointless || (ours * 10 < theirs * 8 && !is_last_stand) => Action::PullBack,
        () if horse * 2 > ours || ours > theirs * 2 => Action::Advance,
        () => Action::Stand,
    }
}

#[derive(Clone, Copy)]
struct Staff<'a> {
    war: &'a War,
    board: &'a Board<War>,
    side: Side,
    capital: Hex,
}

impl Staff<'_> {
    fn choose(&self, allowed: &[Action]) -> Action {
        let Self { war, side, .. } = *self;
        let is_mounted = |band| war.band(band).is_some_and(Band::is_mounted);
        let gathers = side == KING || self.is_time_to_strike();
        let goals: Vec<_> = war
            .bands_of(side)
            .filter(|it| !it.has_moved && it.hex.is_some())
            .take(1)
            .map(|it| (it, self.goal(it)))
            .collect();
        let ways = goals.first().map(|(_, goal)| self.board.ground.spread(*goal, u32::MAX, |_| false));
        let away = |hex: Hex| ways.as_ref().and_then(|ways| ways.get(&hex)).map_or(999, |way| way.0 as i32);
        let merit = |action: &&Action| match **action {
            Action::Place(band, hex) => self.siting(band, hex),
            Action::Join { band, host } if gathers && is_mounted(band) == is_mounted(host) && band > host => {
                i32::MAX
            }
            Action::March(id, hex) => match goals.first().filter(|(band, _)| band.id == id) {
                Some((band, goal)) => self.march(band, *goal, hex, &away),
                None => -1,
            },
            Action::Done => 0,
            _ => -1,
        };
        match (allowed.iter().max_by_key(merit).copied().unwrap_or(Action::Done), goals.first()) {
            // The first band stands fast, so the next is considered.
            (Action::Done, Some((band, _))) => {
                let mut rest = war.clone();
                let at = rest.index_of(band.id);
                rest.bands[at].has_moved = true;
                Staff { war: &rest, ..*self }.choose(allowed)
            }
            (best, _) => best,
        }
    }

    fn siting(&self, band: u32, hex: Hex) -> i32 {
        let whim =
            (self.war.lot[self.side] / (1 + band) + u32::from(hex.column) * 7 + u32::from(hex.row) * 13) % 17;
        let nearest_town = self.board.ground.towns.iter().map(|town| town.distance(hex)).min().unwrap_or(0);
        let from_capital = hex.distance(self.capital) as i32;
        match self.side {
            KING if !self.war.band(band).is_some_and(Band::is_mounted)
                || self.war.bands_of(KING).count() == 1 =>
            {
                -from_capital
            }
            KING => whim as i32 - 3 * from_capital.max(6),
            REBELS => whim as i32 + from_capital.min(14) - 9 * nearest_town.max(2) as i32,
        }
    }

    fn enemy_power(&self) -> i32 {
        let is_all_seen = self.side == KING || self.war.bands_of(KING).count() >= 3;
        power_of(self.war.bands_of(self.side.other()))
            + if is_all_seen { 0 } else { UNSEEN / (1 + self.war.bands_of(KING).count() as i32) }
    }

    fn is_time_to_strike(&self) -> bool {
        let farthest = self
            .war
            .bands_of(REBELS)
            .filter_map(|band| Some(band.hex?.distance(self.capital)))
            .max()
            .unwrap_or(0);
        self.war.turn + farthest / 2 + SPARE_TURNS >= self.war.last_turn
            || power_of(self.war.bands_of(REBELS)) * 10 > self.enemy_power() * 14
    }

    fn goal(&self, band: &Band) -> Hex {
        let Self { war, side, capital, .. } = *self;
        let here = band.hex.unwrap_or(self.capital);
        let enemies = || war.bands_of(side.other()).filter_map(|enemy| enemy.hex);
        let turns =
            |hex: Hex, band: &Band| hex.distance(capital).div_ceil(band.hexes_a_turn(&self.board.tables));
        let town = |fit: &dyn Fn(Hex) -> bool| {
            self.board.ground.towns.iter().copied().filter(|&it| fit(it)).min_by_key(|it| it.distance(here))
        };
        if side == REBELS {
            let main =
                war.bands_of(REBELS).max_by_key(|it| (it.men(), it.id)).and_then(|it| it.hex).unwrap_or(here);
            let is_gathered = war.bands_of(REBELS).all(|it| it.men() * 4 < band.men() || it.id == band.id);
            let is_late = war.turn + here.distance(capital) / 2 + 2 >= war.last_turn;
            let is_safe = |town: Hex| town != capital && self.peril(band, town) == 0;
            return match () {
                () if !self.is_time_to_strike() => town(&is_safe)
                    .or(war.bands_of(REBELS).filter_map(|it| it.hex).find(|&it| it != here))
                    .unwrap_or(here),
                () if is_gathered || is_late || (main == here && here.distance(capital) > 4) => capital,
                () => main,
            };
        }
        let rebels_need = war.bands_of(REBELS).filter_map(|it| Some(turns(it.hex?, it))).min().unwrap_or(99);
        let guard = power_of(war.bands_at(capital, KING).filter(|it| it.id != band.id));
        let can_be_spared =
            guard * 12 >= power_of(war.bands_of(REBELS)) * 10 || turns(here, band) + 1 < rebels_need;
        let odds = if band.is_mounted() { 10 } else { 14 };
        let prey = enemies().filter(|&hex| {
            can_be_spared && power_of([band].into_iter()) * 10 >= power_of(war.bands_at(hex, REBELS)) * odds
        });
        let prey = prey.min_by_key(|hex| hex.distance(here));
        // Towns cost the King more men than they give him, so he does not recruit.
        prey.unwrap_or(capital)
    }

    /// By how much those who could attack it there are stronger.
    fn peril(&self, band: &Band, hex: Hex) -> i32 {
        let can_reach =
            |it: &&Band| it.hex.is_some_and(|at| at.distance(hex) <= it.hexes_a_turn(&self.board.tables));
        let strongest =
            self.war.bands_of(self.side.other()).filter(can_reach).map(|it| power_of([it].into_iter())).max();
        (strongest.unwrap_or(0) - power_of([band].into_iter()) * 12 / 10).max(0)
    }

    fn march(&self, band: &Band, goal: Hex, to: Hex, away: &dyn Fn(Hex) -> i32) -> i32 {
        let here = band.hex.unwrap_or(goal);
        let is_town = |hex| self.board.ground.towns.contains(&hex);
        let enemy = power_of(self.war.bands_at(to, self.side.other()));
        let is_forced = to == goal && (goal == self.capital || self.side == KING);
        if enemy > 0 && !is_forced {
            return if power_of([band].into_iter()) * 10 >= enemy * 15 { 500 } else { -1 };
        } else if here == goal {
            // A town is recruited from by stepping out and in again.
            return if is_town(goal) && goal != self.capital && !is_town(to) {
                50 - away(to) - self.peril(band, to)
            } else {
                -1
            };
        }
        100 * (away(here) - away(to))
            + if is_forced { 0 } else { self.peril(band, here) - self.peril(band, to) }
    }
}
