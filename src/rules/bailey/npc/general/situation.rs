//! The facts that computer generals plan from: their forces, the enemy's, and the routes between.

use std::cell::OnceCell;

use super::doctrine::Doctrine;
use super::intelligence::{AllEnemyTroopsEstimate, EstimatedEnemyInHex};
use super::plan::AllianceStrategy;
use super::regrouping;
use crate::campaign::CountryId;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::calendar::{Season, Weather};
use crate::rules::bailey::events::MarshalsDirective;
use crate::rules::bailey::knowledge;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::PromiseToAlly;
use crate::rules::bailey::npc::book::appreciation::is_at_liberty;
use crate::rules::bailey::pieces::{Equipment, Force, ForceKind};
use crate::rules::bailey::reckoning::communications;
use crate::rules::bailey::reckoning::marching::{LandRouter, MarchAllowance};
use crate::rules::bailey::reckoning::supply::{self, ForcesAffectingSupply, HexesInSupply};
use crate::rules::bailey::view::View;

/// The extra cost, in quarters of a movement point, of a route through an unwatched enemy fortress that might hide
/// an army.
const PAST_THE_WALLS: u32 = 6;
/// A marshal who orders his generals to seek or refuse battle makes the enemy seem this much weaker or stronger.
const CHANGE_OF_HEART: f64 = 1.3;
/// An army within this many hexes of a battle can usually march to it.
const SUPPORTING_DISTANCE: u32 = 2;

/// The war as an alliance's computer generals see it when planning: their forces, the enemy's and the supply lines.
pub struct StrategicSituation<'a> {
    pub view: &'a View,
    pub board: &'a Board,
    pub war: &'a War,
    pub country: CountryId,
    pub doctrine: Doctrine,
    /// The generals' land forces that are ashore, other than garrisons and scouts, the largest first.
    pub forces: Vec<&'a Force>,
    pub scouts: Vec<&'a Force>,
    pub favours: &'a [PromiseToAlly],
    beliefs: Vec<(CountryId, Points)>,
    enemy_estimate: OnceCell<AllEnemyTroopsEstimate>,
    traffic: OnceCell<ForcesAffectingSupply>,
    lines: OnceCell<HexesInSupply<'a>>,
    lookouts: OnceCell<Vec<(Hex, bool)>>,
}

impl<'a> StrategicSituation<'a> {
    pub fn new(
        view: &'a View,
        members: &[CountryId],
        favours: &'a [PromiseToAlly],
        plan: &AllianceStrategy,
    ) -> Self {
        let scouts: Vec<_> =
            members.iter().filter_map(|&member| regrouping::scouts_of(view, member)).collect();
        let is_ours = |it: &&Force| {
            members.contains(&it.country())
                && it.is_afield()
                && scouts.iter().all(|scout| scout.id() != it.id())
        };
        let mut forces: Vec<_> = view.forces.iter().filter(is_ours).collect();
        forces.sort_by_cached_key(|force| std::cmp::Reverse(force.points()));
        let mut doctrine = Doctrine::of(view.seats[members[0].index()]);
        match plan.directive() {
            Some(MarshalsDirective::Press | MarshalsDirective::Relieve(_)) => {
                doctrine.wariness /= CHANGE_OF_HEART
            }
            Some(MarshalsDirective::Refuse) => doctrine.wariness *= CHANGE_OF_HEART,
            _ => {}
        }
        Self {
            view,
            board: &view.board,
            war: &view.war,
            country: members[0],
            doctrine,
            forces,
            scouts,
            favours,
            beliefs: plan.beliefs.clone(),
            enemy_estimate: OnceCell::new(),
            traffic: OnceCell::new(),
            lines: OnceCell::new(),
            lookouts: OnceCell::new(),
        }
    }

    pub fn enemy_estimate(&self) -> &AllEnemyTroopsEstimate {
        self.enemy_estimate.get_or_init(|| AllEnemyTroopsEstimate::of(self.view, self.country, &self.beliefs))
    }

    fn traffic(&self) -> &ForcesAffectingSupply {
        self.traffic.get_or_init(|| self.view.traffic(self.country))
    }

    pub fn supply_lines(&self) -> &HexesInSupply<'a> {
        self.lines.get_or_init(|| supply::lines(self.board, self.war, self.country, self.traffic()))
    }

    /// Whether troops in `hex` would have a supply line, with no enemy army in sight behind them.
    pub fn is_supplied(&self, hex: Hex) -> bool {
        let lines = self.supply_lines();
        lines.reaches(hex)
            && communications::enemy_in_the_rear(
                hex,
                self.country,
                self.board,
                self.war,
                self.traffic(),
                lines,
            )
            .is_none()
    }

    /// Whether troops in `hex` would still be supplied once our sieges of other fortresses were given up.
    pub fn would_be_supplied(&self, hex: Hex) -> bool {
        let is_open = |&on_the_way: &Hex| {
            on_the_way == hex || self.war.enemy_fortress(self.board, on_the_way, self.country).is_none()
        };
        self.is_supplied(hex)
            && self.supply_lines().way_back(hex).is_some_and(|line| line.iter().all(is_open))
    }

    /// Whether the war ends this week unless we win a battle in the hex: the enemy holds every other capital, and
    /// only our siege or our army there keeps him from this one.
    pub fn is_the_last_stand(&self, hex: Hex) -> bool {
        let Some(capital) = self.board.map.fortress_at(hex).filter(|&id| self.board.is_capital(id)) else {
            return false;
        };
        let Some(enemy) = self.war.chief_enemy(self.board, self.country) else { return false };
        let theirs = self.war.capitals_held(self.board, enemy);
        let is_about_to_fall = || self.war.is_breached(self.board, capital) || self.defenders(capital) == 0.0;
        if theirs.contains(&capital) {
            theirs.len() == self.board.countries.len()
        } else {
            theirs.len() + 1 == self.board.countries.len() && is_about_to_fall()
        }
    }

    pub fn is_watched(&self, hex: Hex) -> bool {
        knowledge::is_watched(
            self.board,
            self.war,
            self.country,
            self.lookouts.get_or_init(|| self.view.lookouts()),
            hex,
        )
    }

    pub fn is_winter(&self) -> bool {
        self.view.date.season() == Season::Winter
    }

    pub fn hex_of(&self, fortress: FortressId) -> Hex {
        self.board.map.fortress(fortress).hex
    }

    pub fn is_army(&self, force: &Force) -> bool {
        force.kind(&self.board.tables) == ForceKind::Army
    }

    /// Whether the force can still be ordered to march this week.
    pub fn is_free(&self, force: &Force, plan: &AllianceStrategy) -> bool {
        is_at_liberty(self.view, force) && !plan.committed.contains(&force.id())
    }

    pub fn foes_in_the_open(&self) -> impl Iterator<Item = &EstimatedEnemyInHex> {
        self.enemy_estimate().foes.iter().filter(|foe| foe.is_in_the_open())
    }

    pub fn enemy_outside(&self, hex: Hex) -> f64 {
        self.foes_in_the_open().filter(|foe| foe.hex == hex).map(|foe| foe.points).sum()
    }

    /// The enemy points in the hex, or close enough to join a battle there.
    pub fn enemy_near(&self, hex: Hex) -> f64 {
        let is_close = |foe: &&EstimatedEnemyInHex| {
            foe.weeks_unseen <= 1 && !foe.is_inside && foe.hex.distance(hex) <= SUPPORTING_DISTANCE
        };
        self.enemy_estimate().foes.iter().filter(is_close).map(|foe| foe.points).sum()
    }

    /// The enemy points that an attack on the hex is expected to meet: those there, and some of those close by.
    pub fn enemy_to_be_met(&self, hex: Hex) -> f64 {
        let there = self.enemy_outside(hex);
        there + (self.enemy_near(hex) - there) * self.doctrine.share_of_neighbours
    }

    /// The alliance's field forces that are outside the walls in a hex.
    pub fn friends_at(&self, hex: Hex) -> impl Iterator<Item = &'a Force> + use<'a> {
        self.view.forces.iter().filter(move |it| it.hex() == hex && it.is_afield() && !it.post.inside_walls)
    }

    /// The friendly fortresses that are not besieged and have no enemy army outside.
    pub fn refuges(&self) -> impl Iterator<Item = FortressId> {
        let is_clear =
            |&id: &FortressId| !self.foes_in_the_open().any(|foe| foe.is_army && foe.hex == self.hex_of(id));
        self.board
            .map
            .fortress_ids()
            .filter(|&id| self.war.is_friendly(id, self.country) && !self.war.is_besieged(id))
            .filter(is_clear)
    }

    /// The `count` fortresses nearest to a hex in a straight line. Finding routes to only these saves time.
    pub fn nearest(
        &self,
        fortresses: impl Iterator<Item = FortressId>,
        hex: Hex,
        count: usize,
    ) -> Vec<FortressId> {
        let mut all: Vec<_> = fortresses.map(|id| (self.hex_of(id).distance(hex), id)).collect();
        all.sort_unstable();
        all.into_iter().take(count).map(|(_, id)| id).collect()
    }

    /// The weeks that the force would take to march to a fortress, allowing for bad weather and unspent movement
    /// points.
    pub fn weeks_to(&self, force: &Force, fortress: FortressId) -> Option<f64> {
        let distance = self.board.distance(force.hex(), fortress, force.has(Equipment::PontoonTrain))?;
        let pace = f64::from(MarchAllowance::of(force, Weather::Fair, &self.board.tables).mp().quarters())
            - if self.is_winter() { 3.5 } else { 1.5 };
        Some(f64::from(distance) / pace.max(3.0))
    }

    /// The weeks that a typical enemy army with no pontoons would take to march from a hex to a fortress.
    pub fn enemy_weeks(&self, from: Hex, fortress: FortressId) -> f64 {
        let pace = f64::from(self.board.tables.march.allowance.quarters()) * 0.8;
        self.board
            .distance(from, fortress, false)
            .map_or(f64::INFINITY, |distance| f64::from(distance) / pace.max(1.0))
    }

    /// The marching rules for forces that stay together. They can use pontoons only if every one of them has a
    /// train.
    pub fn marcher(&self, forces: &[&Force]) -> LandRouter<'a> {
        let has_pontoons = forces.iter().all(|force| force.has(Equipment::PontoonTrain));
        LandRouter { board: self.board, war: self.war, country: self.country, has_pontoons }
    }

    /// A route to a fortress for forces that share a hex, avoiding any enemy strong enough to hurt them.
    pub fn route(&self, forces: &[&Force], to: FortressId) -> Option<Vec<Hex>> {
        let points: f64 = forces.iter().map(|force| force.points().fraction()).sum();
        let dangers: Vec<_> =
            self.foes_in_the_open().filter(|foe| foe.points * 3.0 > points).map(|foe| foe.hex).collect();
        let toll = |hex| match self.war.enemy_fortress(self.board, hex, self.country) {
            _ if dangers.contains(&hex) => 100,
            Some(_) if !self.is_watched(hex) => PAST_THE_WALLS,
            _ => 0,
        };
        self.marcher(forces).make_for(forces[0].hex(), to, toll)
    }

    /// The part of the route that all the forces can march this week.
    pub fn weeks_march<'r>(&self, forces: &[&Force], route: &'r [Hex]) -> &'r [Hex] {
        let mp = forces.iter().map(|force| force.march.mp).min().unwrap_or_default();
        let stages = self.marcher(forces).timetable(forces[0].hex(), route, mp);
        &route[..stages.iter().take_while(|stage| stage.week == 1).count()]
    }
}
