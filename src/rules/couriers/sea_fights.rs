//! Fights at sea: meeting engagements, pursuits and breakouts.

use super::dice::RollPurpose;
use super::ids::{SquadronId, TownId};
use super::navy::{NavalSquadron, SquadronLocation};
use super::{Context, War};
use crate::campaign::DispatchWeight;
use crate::rules::contest::{NewsTopic, Side};

/// How a fight at sea came about.
#[derive(Clone, Copy, PartialEq)]
enum SeaFightKind {
    /// Both sides were patrolling the same sea.
    Meeting,
    /// Patrolling warships caught squadrons that were under way.
    Pursuit,
    /// Squadrons tried to leave a port that this side was blockading.
    Breakout(Side),
}

impl War {
    fn squadrons_at(
        &self,
        berth: SquadronLocation,
        side: Side,
        fit: impl Fn(&NavalSquadron) -> bool,
    ) -> Vec<SquadronId> {
        self.squadrons
            .iter()
            .filter(|it| it.berth == berth && it.side == side && it.ready <= self.day && fit(it))
            .map(|it| it.id)
            .collect()
    }

    pub(super) fn fight_at_sea(&mut self, context: &mut Context) {
        let rules = context.board.tables.navy.clone();
        let day = self.day;
        let seas = self.sea_ids().filter(|&sea| !self.seas[sea].is_open).map(SquadronLocation::Sea);
        for berth in seas
            .chain(self.seas.iter().flat_map(|sea| &sea.ports).map(|&port| SquadronLocation::Port(port)))
            .collect::<Vec<_>>()
        {
            let patrols = Side::BOTH
                .map(|side| self.squadrons_at(berth, side, |it| it.is_warlike(day) && it.course.is_none()));
            if matches!(berth, SquadronLocation::Sea(_))
                && patrols.iter().all(|it| !it.is_empty())
                && context.die(100, RollPurpose::Sighting, Side::First) <= rules.meeting
            {
                self.engage(context, berth, patrols, SeaFightKind::Meeting);
                continue;
            }
            for side in Side::BOTH {
                let mut runners = self.squadrons_at(berth, side.other(), |it| {
                    it.course.is_some_and(|course| course.to != berth) && self.can_sail(it)
                });
                let mut hunters =
                    self.squadrons_at(berth, side, |it| it.is_warlike(day) && it.course.is_none());
                hunters.truncate(runners.len());
                hunters.retain(|&id| {
                    let hunter =
                        self.squadrons.iter().find(|it| it.id == id).expect("the hunter was just listed");
                    context.die(100, RollPurpose::Sighting, side) <= rules.interception[hunter.rate as usize]
                });
                runners.truncate(hunters.len());
                if !runners.is_empty() {
                    let fleets = if side == Side::First { [hunters, runners] } else { [runners, hunters] };
                    self.engage(
                        context,
                        berth,
                        fleets,
                        if matches!(berth, SquadronLocation::Port(_)) {
                            SeaFightKind::Breakout(side)
                        } else {
                            SeaFightKind::Pursuit
                        },
                    );
                }
            }
        }
        self.remove_destroyed_units(context);
    }

    /// Fights an action at sea. In random order, each squadron tests for defeat at the odds among the squadrons
    /// not yet tested.
    fn engage(
        &mut self,
        context: &mut Context,
        berth: SquadronLocation,
        fleets: [Vec<SquadronId>; 2],
        fight: SeaFightKind,
    ) {
        let board = context.board.clone();
        let rules = &board.tables.navy;
        let ids = fleets.concat();
        let mut untested: Vec<_> = self.squadrons.iter().filter(|it| ids.contains(&it.id)).cloned().collect();
        let all = untested.clone();
        let mut why = Vec::new();
        let mut defeats = [0; 2];
        while !untested.is_empty() {
            let strength = |side: Side| {
                untested
                    .iter()
                    .filter(|it| it.side == side)
                    .map(|it| rules.strength[it.rate as usize])
                    .sum::<u32>()
            };
            let strengths = Side::BOTH.map(strength);
            let at = context.die(untested.len() as u32, RollPurpose::Lot, Side::First);
            let squadron = untested.remove(at as usize - 1);
            let side = squadron.side;
            let odds = (rules.defeat * strengths[side.other()] / strengths[side])
                .clamp(rules.defeat_limits.0, rules.defeat_limits.1);
            let chance = if fight == SeaFightKind::Breakout(side) { rules.blockaders_defeat } else { odds };
            let die = context.die(100, RollPurpose::Defeat, side);
            let fate = if die <= chance {
                defeats[side] += 1;
                self.drive_off(context, &squadron)
            } else {
                // The fight delays even a squadron that holds on.
                if let Some(survivor) = self.squadrons.iter_mut().find(|it| it.id == squadron.id) {
                    survivor.moves += 1;
                }
                "holds on"
            };
            why.push(format!(
                "A {} squadron of {} {fate}. D100: {die}, against {chance}%.",
                squadron.rate.spelling().to_lowercase(),
                board.name(side)
            ));
        }
        let winner = Side::BOTH.into_iter().find(|&side| defeats[side] < defeats[side.other()]);
        if let (SquadronLocation::Sea(sea), Some(winner)) = (berth, winner) {
            self.seas[sea].master = Some((winner, self.next_sunday()));
        }
        let kind = match fight {
            SeaFightKind::Meeting => "A meeting engagement",
            SeaFightKind::Pursuit => "A chase",
            SeaFightKind::Breakout(_) => "A breakout",
        };
        let outcome = winner.map_or("neither side has the better of it".into(), |side| {
            format!("{} has the better of it", board.name(side))
        });
        let text = format!("{kind} at {}: {outcome}.", self.berth_name(&board, berth));
        context.tell(NewsTopic::Sea, text.clone()).notable().only(None);
        for (at, squadron) in all.iter().enumerate() {
            if all[..at].iter().all(|other| other.wing != squadron.wing) {
                self.signal_home(context, squadron, DispatchWeight::Notable, text.clone(), why.clone());
            }
        }
    }

    /// Destroys a beaten squadron or sends it to a refuge. Returns its fate in words, such as "is driven off".
    fn drive_off(&mut self, context: &mut Context, squadron: &NavalSquadron) -> &'static str {
        if context.die(100, RollPurpose::Wreck, squadron.side) <= context.board.tables.navy.destroyed {
            for unit in self.units.iter_mut().filter(|unit| unit.aboard == Some(squadron.id)) {
                unit.steps = 0;
            }
            self.squadrons.retain(|it| it.id != squadron.id);
            return "is dispersed";
        }
        let is_home = |port: &TownId| self.towns[*port].holder == Some(squadron.side);
        let refuge = match squadron.berth {
            SquadronLocation::Port(port) if is_home(&port) => None,
            SquadronLocation::Port(port) => self.sea_off(port).map(SquadronLocation::Sea),
            SquadronLocation::Sea(sea) => {
                // With no friendly port on this sea, a squadron that has just entered turns back, and any other
                // sails on.
                let back = squadron.came.filter(|came| came.1 + 1 >= self.day).map(|came| came.0);
                let onward = squadron
                    .course
                    .and_then(|course| self.next_berth(squadron, course.to))
                    .filter(|it| matches!(it, SquadronLocation::Sea(_)));
                let port = self.seas[sea].ports.iter().copied().find(is_home).map(SquadronLocation::Port);
                port.or(back).or(onward).or(self.seas[sea].joins.first().copied().map(SquadronLocation::Sea))
            }
        };
        if let Some(beaten) = self.squadrons.iter_mut().find(|it| it.id == squadron.id) {
            beaten.course = None;
        }
        if let Some(to) = refuge {
            self.move_squadron(context, squadron.id, to);
        }
        "is driven off"
    }
}
