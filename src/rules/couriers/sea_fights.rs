//! Meeting engagements, pursuits and breakouts.

use super::navy::{Berth, Squadron};
use super::{Roll, Umpire, War};
use crate::campaign::Weight;
use crate::rules::contest::{Side, Topic};

#[derive(Clone, Copy, PartialEq)]
enum Fight {
    Meeting,
    Pursuit,
    /// With the blockading side.
    Breakout(Side),
}

impl War {
    fn afloat(&self, berth: Berth, side: Side, fit: impl Fn(&Squadron) -> bool) -> Vec<u32> {
        self.squadrons
            .iter()
            .filter(|it| it.berth == berth && it.side == side && it.ready <= self.day && fit(it))
            .map(|it| it.id)
            .collect()
    }

    pub(super) fn fight_at_sea(&mut self, umpire: &mut Umpire) {
        let rules = umpire.board.tables.navy.clone();
        let day = self.day;
        let seas = (0..self.seas.len()).filter(|&sea| !self.seas[sea].is_open).map(Berth::Sea);
        for berth in seas
            .chain(self.seas.iter().flat_map(|sea| &sea.ports).map(|&port| Berth::Port(port)))
            .collect::<Vec<_>>()
        {
            let patrols = Side::BOTH
                .map(|side| self.afloat(berth, side, |it| it.is_warlike(day) && it.course.is_none()));
            if matches!(berth, Berth::Sea(_))
                && patrols.iter().all(|it| !it.is_empty())
                && umpire.die(100, Roll::Sighting, Side::First) <= rules.meeting
            {
                self.engage(umpire, berth, patrols, Fight::Meeting);
                continue;
            }
            for side in Side::BOTH {
                let mut runners = self.afloat(berth, side.other(), |it| {
                    it.course.is_some_and(|course| course.to != berth) && self.can_sail(it)
                });
                let mut hunters = self.afloat(berth, side, |it| it.is_warlike(day) && it.course.is_none());
                hunters.truncate(runners.len());
                hunters.retain(|&id| {
                    let rate = self.squadrons.iter().find(|it| it.id == id).map_or(0, |it| it.rate as usize);
                    umpire.die(100, Roll::Sighting, side) <= rules.interception[rate]
                });
                runners.truncate(hunters.len());
                if !runners.is_empty() {
                    let fleets = if side == Side::First { [hunters, runners] } else { [runners, hunters] };
                    self.engage(
                        umpire,
                        berth,
                        fleets,
                        if matches!(berth, Berth::Port(_)) { Fight::Breakout(side) } else { Fight::Pursuit },
                    );
                }
            }
        }
        self.bury(umpire);
    }

    /// Squadrons are tested one at a time, by lot, against those that are yet to be.
    fn engage(&mut self, umpire: &mut Umpire, berth: Berth, fleets: [Vec<u32>; 2], fight: Fight) {
        let board = umpire.board.clone();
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
            let at = umpire.die(untested.len() as u32, Roll::Lot, Side::First);
            let squadron = untested.remove(at as usize - 1);
            let side = squadron.side;
            let odds = (rules.defeat * strengths[side.other()] / strengths[side])
                .clamp(rules.defeat_limits.0, rules.defeat_limits.1);
            let chance = if fight == Fight::Breakout(side) { rules.blockaders_defeat } else { odds };
            let die = umpire.die(100, Roll::Defeat, side);
            let fate = if die > chance { "holds on" } else { self.drive_off(umpire, &squadron) };
            defeats[side] += u32::from(die <= chance);
            self.squadrons
                .iter_mut()
                .filter(|it| it.id == squadron.id && die > chance)
                .for_each(|it| it.moves += 1);
            why.push(format!(
                "A {} squadron of {} {fate}. D100: {die}, against {chance}%.",
                squadron.rate.spelling().to_lowercase(),
                board.name(side)
            ));
        }
        let winner = Side::BOTH.into_iter().find(|&side| defeats[side] < defeats[side.other()]);
        if let (Berth::Sea(sea), Some(winner)) = (berth, winner) {
            self.seas[sea].master = Some((winner, self.next_sunday()));
        }
        let kind = match fight {
            Fight::Meeting => "A meeting engagement",
            Fight::Pursuit => "A chase",
            Fight::Breakout(_) => "A breakout",
        };
        let outcome = winner.map_or("neither side has the better of it".into(), |side| {
            format!("{} has the better of it", board.name(side))
        });
        let text = format!("{kind} at {}: {outcome}.", self.berth_name(&board, berth));
        umpire.tell(Topic::Sea, text.clone()).notable().only(None);
        for (at, squadron) in all.iter().enumerate() {
            if all[..at].iter().all(|other| other.wing != squadron.wing) {
                self.signal_home(umpire, squadron, Weight::Notable, text.clone(), why.clone());
            }
        }
    }

    /// Says what becomes of it.
    fn drive_off(&mut self, umpire: &mut Umpire, squadron: &Squadron) -> &'static str {
        let at = self.squadrons.iter().position(|it| it.id == squadron.id).unwrap_or_default();
        if umpire.die(100, Roll::Wreck, squadron.side) <= umpire.board.tables.navy.destroyed {
            self.units
                .iter_mut()
                .filter(|unit| unit.aboard == Some(squadron.id))
                .for_each(|unit| unit.steps = 0);
            self.squadrons.remove(at);
            return "is dispersed";
        }
        let is_home = |port: &usize| self.towns[*port].holder == Some(squadron.side);
        let refuge = match squadron.berth {
            Berth::Port(port) if is_home(&port) => None,
            Berth::Port(port) => self.sea_off(port).map(Berth::Sea),
            Berth::Sea(sea) => {
                // Caught on its first day in, it goes back; later, it runs on.
                let back = squadron.came.filter(|came| came.1 + 1 >= self.day).map(|came| came.0);
                let onward = squadron
                    .course
                    .and_then(|course| self.next_berth(squadron, course.to))
                    .filter(|it| matches!(it, Berth::Sea(_)));
                let port = self.seas[sea].ports.iter().copied().find(is_home).map(Berth::Port);
                port.or(back).or(onward).or(self.seas[sea].joins.first().copied().map(Berth::Sea))
            }
        };
        self.squadrons[at].course = None;
        refuge.into_iter().for_each(|to| self.shift(umpire, at, to));
        "is driven off"
    }
}
