//! Finds the aims that their side cannot meet, however well it plays, and says what is in the way.

use std::collections::BTreeMap;

use super::means::{SideMeans, first_week_of, week_of_arrival};
use crate::campaign::{CountryId, CountrySet};
use crate::files::{ProblemCollector, RonErrorLocation, names};
use crate::map::{FortressId, Hex};
use crate::rules::bailey::aims::{Aim, AimEntry, AimGoal};
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::generals::Commander;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Equipment, Force};
use crate::rules::bailey::reckoning::levy::LevyItem;
use crate::rules::bailey::reckoning::siege;
use crate::rules::bailey::scenario::file::ScenarioEntries;
use crate::rules::bailey::scenario_events::{EventEffect, EventTrigger, ScenarioEvent};

/// The most that a week in the trenches gains.
const MOST_STEPS_A_WEEK: u8 = 2;
/// The whole map is searched for each alliance, so on a vast one only the first few alliances' aims are tried.
const MOST_HEXES_FOR_ALL_ALLIANCES: usize = 400_000;

/// These are only warnings, since the scenario can be played. Under a muster there are none: the armies are not yet chosen.
pub fn warn_of_any_that_cannot_be_met(
    entries: &ScenarioEntries,
    board: &Board,
    war: &War,
    forces: &[Force],
    review: &mut ProblemCollector,
) {
    if board.tables.switches.muster {
        return;
    }
    let most_sides = MOST_HEXES_FOR_ALL_ALLIANCES / board.map.hexes().count();
    let mut sides = BTreeMap::new();
    let mut obstacle_to = |entry: &AimEntry, bringer: Option<&ScenarioEvent>| {
        let aim = entry.checked(board, war).ok()?;
        if sides.len() >= most_sides && !sides.contains_key(war.alliance(aim.country)) {
            return None;
        }
        let [ours, theirs] = &*sides.entry(war.alliance(aim.country)).or_insert_with(|| {
            let enemies = board.country_ids().filter(|&other| !war.are_allied(other, aim.country)).collect();
            [friends_of(aim.country, entries, board, war), enemies]
                .map(|countries| SideMeans::of(countries, board, forces, &entries.events))
        });
        let last_week = aim.by.or(board.last_week).map_or(u32::MAX, |last| last.weeks_since(board.start) + 1);
        let cause = match bringer {
            Some(event) if first_week_of(event, board) >= last_week => {
                "its time is up before it is set".into()
            }
            _ => AimOnTrial { entries, board, forces, ours, theirs, last_week }.try_to_meet(&aim).err()?,
        };
        Some(format!("\"{}\" cannot be met: {cause}", entry.text.trim_end_matches('.')))
    };
    for (number, entry) in (1..).zip(&entries.aims) {
        if let Some(cause) = obstacle_to(entry, None) {
            review.warn(
                &RonErrorLocation::field("aims").entry(format_args!("aim {number}"), &entry.text),
                cause,
            );
        }
    }
    for event in &entries.events {
        let place =
            RonErrorLocation::field("events").entry(format_args!("event \"{}\"", event.name), &event.name);
        for cause in event.new_aims().filter_map(|entry| obstacle_to(entry, Some(event))) {
            review.warn(&place, cause);
        }
    }
}

/// The country's alliance, with every country that an event may bring into it, or into whose alliance one may bring it.
fn friends_of(country: CountryId, entries: &ScenarioEntries, board: &Board, war: &War) -> CountrySet {
    let mut unions = Vec::new();
    for event in &entries.events {
        for effect in event.all_effects() {
            if let EventEffect::Joins(joiner) = effect
                && let (Ok(host), Ok(joiner)) =
                    (board.country_named(&event.country), board.country_named(joiner))
            {
                unions.push((host, joiner));
            }
        }
    }
    let mut friends = war.side_of(country);
    let is_linked = |friends: CountrySet, &(host, joiner): &(CountryId, CountryId)| {
        friends.contains(host) || joiner == country
    };
    while let Some(at) = unions.iter().position(|union| is_linked(friends, union)) {
        let (host, joiner) = unions.swap_remove(at);
        friends = friends | war.side_of(host) | CountrySet::one(joiner);
    }
    friends
}

/// One aim's side and its enemies, and the time that the aim allows. Each check gives what is in the way as its error.
struct AimOnTrial<'a, 'board> {
    entries: &'a ScenarioEntries,
    board: &'a Board,
    forces: &'a [Force],
    ours: &'a SideMeans<'board>,
    theirs: &'a SideMeans<'board>,
    /// Counted from 1 for the first week of the war.
    last_week: u32,
}

impl AimOnTrial<'_, '_> {
    fn try_to_meet(&self, aim: &Aim) -> Result<(), String> {
        match aim.goal {
            AimGoal::Take(hex) | AimGoal::Hold(hex) => match self.board.map.fortress_at(hex) {
                Some(id) if !self.ours.countries.contains(self.board.first_owner(id)) => self.take(id),
                _ => Ok(()),
            },
            AimGoal::Bring { points, to } => self.reach(to).and_then(|_| self.raise(points)),
            AimGoal::KeepArmy(points) => self.raise(points),
            AimGoal::KeepGeneral(ref name) => self.keep(name),
            AimGoal::WinBattle { against, .. } => self.fight(against),
            AimGoal::Blockade { port, weeks } => {
                let name = self.board.map.name_of(port);
                let arrival = self.ours.first_week_off(port);
                let arrival = arrival
                    .ok_or(format!("its side has no ships that can get to {name}, and can build none"))?;
                self.in_time(
                    arrival + u32::from(weeks) - 1,
                    &format!("the blockade of {name} cannot be complete"),
                )
            }
        }
    }

    /// Refuses a week that is after the aim's last. `failure` says what cannot be done any sooner.
    fn in_time(&self, week: u32, failure: &str) -> Result<(), String> {
        if week <= self.last_week {
            return Ok(());
        }
        let [soonest, last] = [week, self.last_week].map(|week| self.board.start.after(week - 1));
        Err(format!("{failure} before {soonest}, and its time is up after {last}"))
    }

    /// Returns the first week in which troops can be there.
    fn reach(&self, hex: Hex) -> Result<u32, String> {
        let name = self.board.map.name_of(hex);
        let week = week_of_arrival(&self.ours.journeys(self.last_week), hex).ok_or(format!(
            "its side's troops have no way to {name}, for want of a road, a bridge, pontoons or boats"
        ))?;
        self.in_time(week, &format!("no troops can get to {name}")).map(|()| week)
    }

    fn raise(&self, points: Points) -> Result<(), String> {
        let most = self.ours.most_troops(self.last_week);
        if most < points {
            return Err(format!(
                "it needs {points} points, and its side can have only {most}, garrisons and all"
            ));
        }
        Ok(())
    }

    /// The garrison is taken to stay as it starts.
    fn take(&self, id: FortressId) -> Result<(), String> {
        let Board { map, setting, .. } = self.board;
        let (fortress, tables) = (map.fortress(id), &setting.tables);
        let name = &fortress.name;
        let arrival = self.reach(fortress.hex)?;
        let garrisons =
            self.forces.iter().filter(|force| force.banner.is_garrison && force.hex() == fortress.hex);
        let garrison: Points = garrisons.map(Force::points).sum();
        let troops = self.ours.most_troops(self.last_week);
        if garrison == Points::ZERO {
            return Ok(());
        } else if troops <= tables.troops.largest_detachment {
            return Err(format!(
                "only an army of over {} points can besiege {name}, and its side can have only {troops}",
                tables.troops.largest_detachment
            ));
        } else if siege::investment(troops, garrison, tables).is_none() {
            return Err(format!(
                "its side's {troops} points are too few to besiege the {garrison} in {name}"
            ));
        }

        let can_storm = tables.siege.storm_odds.are_met(troops, garrison)
            && siege::storm(fortress.class, false, tables).is_some();
        let can_dig = tables.siege.trench_odds.are_met(troops, garrison);
        let needs_guns = tables.siege.needs_guns[fortress.class];
        let guns = if needs_guns {
            self.ours.first_week_with(LevyItem::Equipment(Equipment::SiegeGuns))
        } else {
            Some(1)
        };
        let breach = tables.siege.breach[fortress.class];
        let steps_to_a_summons =
            (0..=breach).find(|steps| siege::is_half_breached(breach - steps, fortress.class, tables));
        let weeks_of_digging = u32::from(steps_to_a_summons.unwrap_or(breach).div_ceil(MOST_STEPS_A_WEEK));
        let by_trenches = guns.filter(|_| can_dig).map(|guns| guns.max(arrival) + weeks_of_digging);
        let weeks_of_stores =
            u32::try_from(tables.supply.stores[fortress.class].0 / garrison.0).unwrap_or(u32::MAX);
        let by_hunger =
            if map.is_coast(fortress.hex) { self.ours.first_week_off(fortress.hex) } else { Some(1) }
                .map(|shut_off| shut_off.max(arrival).saturating_add(weeks_of_stores));

        let lack = if !can_dig {
            "with too few troops to open trenches, "
        } else if guns.is_none_or(|week| week > self.last_week) {
            "with no siege guns, "
        } else {
            ""
        };
        match [can_storm.then_some(arrival), by_trenches, by_hunger].into_iter().flatten().min() {
            Some(week) => self.in_time(week, &format!("{lack}{name} cannot fall")),
            None => Err(format!(
                "{lack}{name} must be starved, and its side has no ships to stop food coming by sea"
            )),
        }
    }

    fn fight(&self, against: Points) -> Result<(), String> {
        let enemies = self.theirs.most_troops(self.last_week);
        if enemies < against {
            return Err(format!(
                "it needs an enemy of {against} points, and all the others can have only {enemies}"
            ));
        }
        let [ours, theirs] = [self.ours, self.theirs].map(|side| side.journeys(self.last_week));
        let meeting = |&hex: &Hex| Some(week_of_arrival(&ours, hex)?.max(week_of_arrival(&theirs, hex)?));
        let meetings = || ours.hexes().iter().filter_map(meeting);
        // Any meeting in time will do, so the whole map is gone through only if there is none.
        let week = meetings().find(|&week| week <= self.last_week).or_else(|| meetings().min());
        self.in_time(week.ok_or("the two sides have no way to get at each other")?, "the armies cannot meet")
    }

    fn keep(&self, name: &str) -> Result<(), String> {
        let Self { entries, board, .. } = *self;
        let is_him = |general: &Commander| names::same(&general.name, name);
        let is_ours =
            |country: &str| board.country_named(country).is_ok_and(|it| self.ours.countries.contains(it));
        let our_events = || entries.events.iter().filter(|event| is_ours(&event.country));
        let brings_him =
            |event: &&ScenarioEvent| event.all_effects().filter_map(EventEffect::new_general).any(is_him);
        if let Some(week) = our_events().filter(brings_him).map(|event| first_week_of(event, board) + 1).min()
        {
            return self
                .in_time(week, &format!("{name} cannot be serving"))
                .or_else(|late| self.start_with(name).map_err(|_| late));
        }
        self.start_with(name)?;
        let recalls_him =
            |effect: &EventEffect| matches!(effect, EventEffect::Recall(other) if names::same(other, name));
        let is_certain = |event: &ScenarioEvent| {
            event.when == EventTrigger { from: event.when.from, ..EventTrigger::default() }
                && first_week_of(event, board) < self.last_week
        };
        match our_events().find(|event| is_certain(event) && event.effects.iter().any(recalls_him)) {
            Some(event) => Err(format!("the event \"{}\" is sure to recall {name} first", event.name)),
            None => Ok(()),
        }
    }

    fn start_with(&self, general: &str) -> Result<(), String> {
        let Self { entries, board, forces, ours, .. } = *self;
        let is_him = |other: &Commander| names::same(&other.name, general);
        let mut our_forces = forces.iter().filter(|force| ours.countries.contains(force.country()));
        let is_spare = |country| {
            entries.countries[usize::from(board.country(country).listed)].generals.iter().any(is_him)
        };
        if our_forces.any(|force| force.banner.commanders.iter().any(is_him)) {
            Ok(())
        } else if !ours.countries.iter().any(is_spare) {
            Err(format!("{general} does not serve its side"))
        } else if !board.tables.switches.careers {
            Err(format!("{general} has no force, and so is in the war only under the house rule for careers"))
        } else {
            Ok(())
        }
    }
}
