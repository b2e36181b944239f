//! The estimates that the computer's `book` level decides by: strengths, distances and what is at stake.

use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::events::{ComputerRollSubject, Event, ForceNamedInEvent};
use crate::rules::bailey::knowledge::{KnownStrength, Sighting};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::orders::ForceOrders;
use crate::rules::bailey::pieces::{Force, ForceKind, SupplyState};
use crate::rules::bailey::reckoning::marching::{LandRouter, MarchAllowance};
use crate::rules::bailey::roll::{ModifierCause, RollModifiers};
use crate::rules::bailey::tables::BookTable;
use crate::rules::bailey::view::View;

impl<'a> ComputerDecisionInputs<'a> {
    pub fn table(&self) -> &'a BookTable {
        &self.view.board.tables.book
    }

    /// The country's land forces that are ashore and are not garrisons, the largest first.
    pub fn field_forces(&self) -> Vec<&'a Force> {
        let is_ours = |force: &&Force| force.country() == self.country && force.is_afield();
        let mut forces: Vec<_> = self.view.forces.iter().filter(is_ours).collect();
        forces.sort_by_key(|force| std::cmp::Reverse(force.points()));
        forces
    }

    /// The country's field forces that can still be ordered to march this week.
    pub fn free_forces(&self) -> Vec<&'a Force> {
        let mut forces = self.field_forces();
        forces.retain(|force| is_at_liberty(self.view, force) && !self.memory.busy.contains(&force.id()));
        forces
    }

    pub fn is_army(&self, force: &Force) -> bool {
        force.kind(&self.view.board.tables) == ForceKind::Army
    }

    /// The fortress that the force has under siege.
    pub fn siege_of(&self, force: &Force) -> Option<FortressId> {
        let fortress = self.view.war.enemy_fortress(&self.view.board, force.hex(), self.country)?;
        (force.orders.besieges() && self.view.war.is_besieged(fortress)).then_some(fortress)
    }

    pub fn objective_of(&self, force: &Force) -> Option<FortressId> {
        self.memory.objectives.iter().find(|(army, _)| *army == force.id()).map(|(_, fortress)| *fortress)
    }

    pub fn give_up_objective(&mut self, force: &Force) {
        let given_up = self.memory.objectives.extract_if(.., |(army, _)| *army == force.id());
        self.memory.abandoned.extend(given_up.map(|(_, fortress)| (fortress, self.view.date)));
    }

    /// The enemy armies and detachments that are in sight and outside fortress walls.
    pub fn enemies_afield(&self) -> impl Iterator<Item = &'a Sighting> + use<'a> {
        let has_troops =
            |sighting: &Sighting| matches!(sighting.kind, ForceKind::Army | ForceKind::Detachment);
        let view = self.view;
        let country = self.country;
        view.sightings.iter().filter(move |it| {
            it.in_sight && !it.inside_walls && has_troops(it) && view.war.are_hostile(it.country, country)
        })
    }

    /// An enemy force's points as recently declared or estimated, or else a standard figure for its kind.
    pub fn guess(&self, sighting: &Sighting) -> Points {
        let is_recent =
            |date| self.view.date.weeks_since(date) <= self.view.board.tables.sight.weeks_remembered.into();
        match sighting.strength {
            KnownStrength::Declared { points, date, .. } | KnownStrength::Estimated { points, date }
                if is_recent(date) =>
            {
                points
            }
            KnownStrength::Included { date } if is_recent(date) => Points::ZERO,
            _ if sighting.kind == ForceKind::Army => self.table().unseen_army,
            _ => self.table().unseen_detachment,
        }
    }

    pub fn enemy_strength(&self, hex: Hex) -> Points {
        self.enemies_afield()
            .filter(|sighting| sighting.hex == hex)
            .map(|sighting| self.guess(sighting))
            .sum()
    }

    /// The hex of the strongest enemy army near the force, if that enemy outnumbers the force and the allies with
    /// it.
    pub fn danger_to(&self, force: &Force) -> Option<Hex> {
        let armies = self
            .enemies_afield()
            .filter(|sighting| sighting.kind == ForceKind::Army)
            .map(|sighting| sighting.hex);
        let near = armies.filter(|hex| hex.distance(force.hex()) <= self.table().danger_hexes.into());
        near.max_by_key(|&hex| self.enemy_strength(hex))
            .filter(|&hex| self.enemy_strength(hex) > self.strength_with(force))
    }

    /// The points of the force, plus those of friendly forces outside the walls in the same hex.
    pub fn strength_with(&self, force: &Force) -> Points {
        let is_with_it = |other: &&Force| {
            other.id() == force.id() || (other.hex() == force.hex() && !other.post.inside_walls)
        };
        self.view.forces.iter().filter(is_with_it).map(Force::points).sum()
    }

    /// The cheapest route to a goal hex, avoiding stronger enemies if possible. The route enters neutral land only
    /// if the goal is a neutral fortress.
    pub fn route(&self, force: &Force, is_goal: impl Fn(Hex) -> bool) -> Option<Vec<Hex>> {
        let hexes = self.enemies_afield().map(|sighting| sighting.hex);
        let dangers: Vec<_> =
            hexes.filter(|&hex| self.enemy_strength(hex) > force.points() && !is_goal(hex)).collect();
        let marcher = LandRouter::new(&self.view.board, &self.view.war, force);
        let View { board, war, .. } = self.view;
        let is_neutral = |hex| war.trespass(board, hex, self.country).is_some();
        let means_war = board.map.fortresses.iter().any(|it| is_neutral(it.hex) && is_goal(it.hex));
        let search = |dangers: &[Hex]| {
            let avoid = |hex| dangers.contains(&hex) || (!means_war && is_neutral(hex));
            marcher.explore(force.hex(), avoid, &is_goal).route_to_goal()
        };
        search(&dangers).or_else(|| search(&[]))
    }

    pub fn route_to_quarters(&self, force: &Force) -> Vec<Hex> {
        let View { board, war, .. } = self.view;
        let is_safe =
            |hex| war.friendly_fortress(board, hex, self.country).is_some_and(|id| !war.is_besieged(id));
        self.route(force, is_safe).unwrap_or_default()
    }

    /// The weeks that the force would take to march the route, if this week's weather lasted.
    pub fn weeks_to_march(&self, force: &Force, route: &[Hex]) -> u32 {
        let board = &self.view.board;
        let weather =
            board.weather_zone(force.hex()).map_or(Weather::Fair, |zone| self.view.weather[zone.index()]);
        let mp = MarchAllowance::of(force, weather, &board.tables).mp();
        LandRouter::new(board, &self.view.war, force)
            .timetable(force.hex(), route, mp)
            .last()
            .map_or(0, |stage| stage.week)
    }

    pub fn temperament(&self) -> RollModifiers {
        let temperament = self.view.board.country(self.country).temperament;
        let mut modifiers = RollModifiers::default();
        modifiers.add(ModifierCause::Temperament(temperament), self.table().temperament[temperament]);
        modifiers
    }

    /// The die modifiers for seeking battle: the country's temperament, the odds, and any shortage of food.
    pub fn battle_modifiers(&self, force: &Force, ours: Points, theirs: Points) -> RollModifiers {
        let table = self.table();
        let mut modifiers = self.temperament();
        match table.odds.iter().find(|(odds, _)| odds.are_met(ours, theirs)) {
            Some(&(odds, value)) => modifiers.add(ModifierCause::Odds(odds), value),
            None => modifiers.add(ModifierCause::WorseOdds, table.worse_odds),
        }
        if force.condition.supply != SupplyState::Full {
            modifiers.add(ModifierCause::Hungry, table.hungry);
        }
        modifiers
    }

    pub fn add_stake(&self, modifiers: &mut RollModifiers, fortress: FortressId) {
        if self.view.board.is_capital(fortress) {
            modifiers.add(ModifierCause::CapitalAtStake, self.table().capital_at_stake);
        } else {
            modifiers.add(ModifierCause::FortressAtStake, self.table().fortress_at_stake);
        }
    }

    /// Rolls a die with the modifiers, records the roll, and returns whether the total is high enough for the force
    /// to act.
    pub fn rolls_to_act(
        &mut self,
        force: &Force,
        about: ComputerRollSubject,
        modifiers: RollModifiers,
    ) -> bool {
        let roll = modifiers.on(self.d10(force.hex()));
        let acts = roll.total() >= self.table().acts_from.into();
        self.record(
            force.hex(),
            Event::Deliberated { force: ForceNamedInEvent::of(force, &self.view.board), about, roll },
        );
        acts
    }
}

/// Whether the force is inside a fortress with an enemy army in the same hex.
pub fn is_shut_in(view: &View, force: &Force) -> bool {
    let is_at_the_gates =
        |enemy: &Sighting| enemy.in_sight && enemy.hex == force.hex() && enemy.kind == ForceKind::Army;
    force.post.inside_walls && view.sightings.iter().any(is_at_the_gates)
}

/// Whether the force can still march this week: it has not moved, and is not halted, retreating or shut in a
/// fortress.
pub fn is_at_liberty(view: &View, force: &Force) -> bool {
    force.condition.compulsion.is_none()
        && !force.march.has_moved()
        && !force.march.in_contact
        && !force.march.halted
        && !is_shut_in(view, force)
}

/// The force's present orders, changed to a march along `route`. An empty route makes the force hold.
pub fn marching(force: &Force, route: Vec<Hex>) -> ForceOrders {
    let mut orders = force.orders.clone();
    orders.march(route);
    orders
}
