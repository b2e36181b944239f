//! Finds the kinds of bad play that a person would notice in a finished war, to measure the computer countries by.
//!
//! It reads the whole journal and the chronicle, and takes the alliances to be as they were at the end.

use super::board::{Board, War};
use super::calendar::{CampaignWeek, WEEKS_IN_YEAR};
use super::chronicle::{ForceAtWeekEnd, WeekEndWarSnapshot};
use super::decisions::{DecisionChoice, DiplomaticOffer};
use super::events::{EngagedSide, Event, HowFortressWasTaken, ProposalOutcome};
use super::measures::Points;
use super::pieces::ForceKind;
use crate::campaign::{Blunder, CountryId, EndedBy, JournalEntry};
use crate::map::{FortressId, Hex};

/// A return to a siege, or a second attack, is tied to what happened in so many weeks before it.
const WEEKS_REMEMBERED: u32 = 4;
/// A smaller army may be no more than a guard, and is not expected to go anywhere.
const SMALLEST_IDLE_ARMY: Points = Points::whole(500);

type Entry = JournalEntry<CampaignWeek, Event>;
/// Who blundered, when and where.
type Occasion = (CountryId, CampaignWeek, Hex);

/// Searches everything that is on record about a war.
pub struct BlunderFinder<'a> {
    pub board: &'a Board,
    pub war: &'a War,
    pub journal: &'a [Entry],
    pub chronicle: &'a [WeekEndWarSnapshot],
}

/// A siege from the week that it was laid to the week that it ended, if it has.
struct PastSiege {
    fortress: FortressId,
    hex: Hex,
    by: CountryId,
    holder: CountryId,
    laid: CampaignWeek,
    ended: Option<CampaignWeek>,
    has_fallen: bool,
    besiegers: EngagedSide,
    defenders: Points,
}

/// A battle on land. The attacker comes first.
struct PastBattle<'a> {
    date: CampaignWeek,
    hex: Hex,
    sides: &'a [EngagedSide; 2],
    loser: &'a EngagedSide,
    winner: &'a EngagedSide,
}

fn share_a_force(a: &EngagedSide, b: &EngagedSide) -> bool {
    b.forces.iter().any(|it| (it.country, &it.name) == (a.forces[0].country, &a.forces[0].name))
}

fn is_soon_after(later: CampaignWeek, earlier: CampaignWeek) -> bool {
    later > earlier && later.weeks_since(earlier) <= WEEKS_REMEMBERED
}

impl BlunderFinder<'_> {
    pub fn blunders(&self) -> Vec<Blunder> {
        let sieges = self.sieges();
        let battles = self.battles();
        let (in_conquests, at_home): (Vec<_>, Vec<_>) =
            self.weak_garrisons(&sieges).into_iter().partition(|&(holder, _, hex)| {
                let fortress = self.board.map.fortress_at(hex);
                fortress.is_some_and(|id| !self.war.are_allied(self.board.first_owner(id), holder))
            });
        let kinds = [
            ("swaps sieges", self.swapped_sieges(&sieges)),
            ("attacks again at worse odds", attacks_at_worse_odds(&battles)),
            ("returns to where it was beaten", returns_after_defeat(&sieges, &battles)),
            ("does not relieve a siege", self.unrelieved_sieges(&sieges, &battles)),
            ("leaves a fortress nearly empty", at_home),
            ("stands idle for a year", self.idle_years(&sieges, &battles)),
            ("passes and loses the war", self.fatal_refusals()),
            ("leaves a captured capital weak", in_conquests),
            ("fills a fortress that it attacks", self.self_defeating_exchanges(&sieges)),
        ];
        let describe = |kind, (country, date, hex): Occasion| Blunder {
            kind,
            country: self.board.country(country).name.clone(),
            turn: date.weeks_since(self.board.start) + 1,
            place: self.board.map.name_of(hex).to_string(),
        };
        kinds.into_iter().flat_map(|(kind, all)| all.into_iter().map(move |it| describe(kind, it))).collect()
    }

    fn week(&self, date: CampaignWeek) -> Option<&WeekEndWarSnapshot> {
        self.chronicle.iter().rfind(|week| week.date == date)
    }

    /// Who held the fortress as the week began.
    fn holder(&self, fortress: FortressId, date: CampaignWeek) -> CountryId {
        let before = self.chronicle.iter().rfind(|week| week.date < date);
        before.map_or(self.board.first_owner(fortress), |week| week.holders[fortress.index()])
    }

    fn sieges(&self) -> Vec<PastSiege> {
        let mut sieges = Vec::<PastSiege>::new();
        for entry in self.journal {
            let Some(hex) = entry.hex else { continue };
            let Some(fortress) = self.board.map.fortress_at(hex) else { continue };
            let open = sieges.iter_mut().find(|it| it.hex == hex && it.ended.is_none());
            match (&entry.event, open) {
                (Event::SiegeLaid { besiegers, defenders, .. }, None) => sieges.push(PastSiege {
                    fortress,
                    hex,
                    by: besiegers.declared.country,
                    holder: self.holder(fortress, entry.date),
                    laid: entry.date,
                    ended: None,
                    has_fallen: false,
                    besiegers: besiegers.clone(),
                    defenders: defenders.points,
                }),
                (Event::SiegeLifted { .. } | Event::FortressTaken { .. }, Some(siege)) => {
                    siege.ended = Some(entry.date);
                    siege.has_fallen = matches!(entry.event, Event::FortressTaken { .. });
                }
                _ => {}
            }
        }
        sieges
    }

    fn battles(&self) -> Vec<PastBattle<'_>> {
        let battles = self.journal.iter().filter_map(|entry| {
            let (sides, _) = entry.event.land_battle()?;
            let [loser, winner] = entry.event.loser_and_winner()?;
            Some(PastBattle { date: entry.date, hex: entry.hex?, sides, loser, winner })
        });
        battles.collect()
    }

    /// An army leaves a siege, lays another, leaves that too, and is soon back at the first.
    fn swapped_sieges(&self, sieges: &[PastSiege]) -> Vec<Occasion> {
        let is_a_return = |third: &&PastSiege| {
            let mut earlier = sieges
                .iter()
                .rev()
                .filter(|it| it.laid < third.laid && share_a_force(&third.besiegers, &it.besiegers));
            let (Some(second), Some(first)) = (earlier.next(), earlier.next()) else { return false };
            first.hex == third.hex
                && second.hex != third.hex
                && !first.has_fallen
                && !second.has_fallen
                && first.ended.is_some_and(|left| third.laid.weeks_since(left) <= 2 * WEEKS_REMEMBERED)
        };
        sieges.iter().filter(is_a_return).map(|it| (it.by, it.laid, it.hex)).collect()
    }

    /// A fortress falls with no battle, though for two weeks its side had as many troops as the enemy within a
    /// week's march of it, or two weeks' of a capital.
    fn unrelieved_sieges(&self, sieges: &[PastSiege], battles: &[PastBattle]) -> Vec<Occasion> {
        let unrelieved = |siege: &PastSiege| {
            let fell = siege.ended.filter(|_| siege.has_fallen)?;
            let weeks_of_march = if self.board.is_capital(siege.fortress) { 2 } else { 1 };
            let reach = self.board.tables.march.allowance.quarters() * weeks_of_march;
            let near = |week: &WeekEndWarSnapshot, side: CountryId| -> Points {
                let armies = self.armies(week, side).filter(|army| {
                    self.board.distance(army.3, siege.fortress, false).is_some_and(|cost| cost <= reach)
                });
                armies.filter(|army| army.3 != siege.hex || side == siege.by).map(|army| army.4).sum()
            };
            let chances = self.chronicle.iter().filter(|week| {
                (siege.laid..fell).contains(&week.date) && near(week, siege.holder) >= near(week, siege.by)
            });
            let was_fought_for =
                battles.iter().any(|it| it.hex == siege.hex && (siege.laid..=fell).contains(&it.date));
            (chances.count() >= 2 && !was_fought_for).then_some((siege.holder, fell, siege.hex))
        };
        sieges.iter().filter_map(unrelieved).collect()
    }

    fn armies<'w>(
        &self,
        week: &'w WeekEndWarSnapshot,
        side: CountryId,
    ) -> impl Iterator<Item = &'w ForceAtWeekEnd> {
        week.marks.iter().filter(move |it| it.1 == ForceKind::Army && self.war.are_allied(it.0, side))
    }

    /// A capital, or a country's own fortress, is attacked with under half the standard garrison. One that was
    /// under siege in the weeks before is excused, since it has had no time to be refilled.
    fn weak_garrisons(&self, sieges: &[PastSiege]) -> Vec<Occasion> {
        let besieged = sieges.iter().map(|it| (it.holder, it.laid, it.fortress, it.defenders));
        let walked_into = self.journal.iter().filter_map(|entry| {
            let fortress = self.board.map.fortress_at(entry.hex?)?;
            match entry.event {
                Event::FortressTaken { from, how: HowFortressWasTaken::Undefended, .. }
                | Event::Rose { against: from, .. } => Some((from, entry.date, fortress, Points::ZERO)),
                _ => None,
            }
        });
        let is_weak = |&(holder, date, id, defenders): &(CountryId, CampaignWeek, FortressId, Points)| {
            let was_just_besieged = sieges.iter().any(|it| {
                (it.fortress, it.holder) == (id, holder)
                    && it.laid < date
                    && it.ended.is_some_and(|ended| date.weeks_since(ended) <= WEEKS_REMEMBERED)
            });
            (self.board.is_capital(id) || self.war.are_allied(self.board.first_owner(id), holder))
                && defenders < self.board.tables.book.garrison[self.board.map.fortress(id).class].half()
                && !was_just_besieged
        };
        let weak = besieged.chain(walked_into).filter(is_weak);
        weak.map(|(holder, date, id, _)| (holder, date, self.board.map.fortress(id).hex)).collect()
    }

    /// An army stays in one hex for a year with no siege or battle there, while its side has more troops than all
    /// its enemies.
    fn idle_years(&self, sieges: &[PastSiege], battles: &[PastBattle]) -> Vec<Occasion> {
        let mut idle = Vec::new();
        let mut standing = Vec::<(&ForceAtWeekEnd, u32)>::new();
        for week in self.chronicle {
            let troops = |is_counted: &dyn Fn(CountryId) -> bool| -> Points {
                self.board.country_ids().filter(|&it| is_counted(it)).map(|it| week.serving[it.index()]).sum()
            };
            let has_nothing_to_do = |&army: &&ForceAtWeekEnd| {
                let &ForceAtWeekEnd(country, _, _, hex, points) = army;
                let is_at_a_siege = sieges.iter().any(|it| {
                    it.hex == hex && it.laid <= week.date && it.ended.is_none_or(|ended| ended >= week.date)
                });
                points >= SMALLEST_IDLE_ARMY
                    && !self.war.is_neutral(country)
                    && !is_at_a_siege
                    && battles.iter().all(|it| (it.date, it.hex) != (week.date, hex))
                    && troops(&|it| self.war.are_allied(it, country))
                        > troops(&|it| self.war.are_hostile(it, country))
            };
            let weeks_so_far = |army: &ForceAtWeekEnd| {
                let same = standing.iter().find(|(it, _)| (it.0, &it.2, it.3) == (army.0, &army.2, army.3));
                same.map_or(0, |&(_, weeks)| weeks)
            };
            standing = week
                .marks
                .iter()
                .filter(has_nothing_to_do)
                .map(|army| (army, weeks_so_far(army) + 1))
                .collect();
            let whole_years = standing.iter().filter(|(_, weeks)| weeks % WEEKS_IN_YEAR == 0);
            idle.extend(whole_years.map(|(army, _)| (army.0, week.date, army.3)));
        }
        idle
    }

    /// The loser of a war that ended with the capitals had an army at one of them that week, which refused battle.
    fn fatal_refusals(&self) -> Vec<Occasion> {
        let last = self.journal.last().map(|entry| entry.date);
        let is_for_the_capitals = self.war.ending.is_some_and(|ending| ending.by == EndedBy::Capitals);
        let last_week =
            || self.journal.iter().filter(|entry| is_for_the_capitals && Some(entry.date) == last);
        let refusal = |entry: &Entry| {
            let Event::Chose { choices } = &entry.event else { return None };
            let hex = entry.hex?;
            self.board.map.fortress_at(hex).filter(|&id| self.board.is_capital(id))?;
            let (army, _) = choices.iter().find(|(force, choice)| {
                force.kind == ForceKind::Army
                    && *choice != DecisionChoice::Fight
                    && self.war.winner.as_ref() != Some(self.war.alliance(force.country))
            })?;
            let was_fought = last_week().any(|it| it.hex == Some(hex) && it.event.land_battle().is_some());
            (!was_fought).then_some((army.country, entry.date, hex))
        };
        last_week().find_map(refusal).into_iter().collect()
    }

    /// A country offers an exchange, and the prisoners that it frees go to a fortress that its side has an army
    /// beside, and then besieges.
    fn self_defeating_exchanges(&self, sieges: &[PastSiege]) -> Vec<Occasion> {
        let exchange = |entry: &Entry| {
            let Event::Answered { proposal, outcome: ProposalOutcome::Accepted } = entry.event else {
                return None;
            };
            let DiplomaticOffer::Exchange { .. } = proposal.offer else { return None };
            let homecoming = self.journal.iter().find(|it| {
                it.date == entry.date
                    && matches!(it.event, Event::PrisonersReturned { country, .. } if country == proposal.to)
            });
            let home = homecoming?.hex?;
            let is_at_the_gates =
                self.armies(self.week(entry.date)?, proposal.from).any(|army| army.3.distance(home) <= 1);
            let is_then_besieged = sieges.iter().any(|it| {
                it.hex == home
                    && is_soon_after(it.laid, entry.date)
                    && self.war.are_allied(it.by, proposal.from)
            });
            (is_at_the_gates && is_then_besieged).then_some((proposal.from, entry.date, home))
        };
        self.journal.iter().filter_map(exchange).collect()
    }
}

/// An army that has just been beaten attacks the same enemy, at worse odds than before and under 1:1.
fn attacks_at_worse_odds(battles: &[PastBattle]) -> Vec<Occasion> {
    let odds = |ours: &EngagedSide, theirs: &EngagedSide| {
        ours.declared.points.fraction() / theirs.declared.points.fraction().max(1.0)
    };
    let is_rash = |again: &&PastBattle| {
        let [attacker, defender] = again.sides;
        battles.iter().any(|first| {
            is_soon_after(again.date, first.date)
                && share_a_force(attacker, first.loser)
                && share_a_force(defender, first.winner)
                && odds(attacker, defender) < odds(first.loser, first.winner).min(1.0)
        })
    };
    battles.iter().filter(is_rash).map(|it| (it.sides[0].declared.country, it.date, it.hex)).collect()
}

/// An army that was beaten at its siege is soon back there no stronger, and is beaten again.
fn returns_after_defeat(sieges: &[PastSiege], battles: &[PastBattle]) -> Vec<Occasion> {
    let was_besieging = |battle: &PastBattle| {
        sieges.iter().any(|it| {
            (it.hex, it.ended) == (battle.hex, Some(battle.date))
                && share_a_force(battle.loser, &it.besiegers)
        })
    };
    let is_a_repeat = |again: &&PastBattle| {
        battles.iter().any(|first| {
            first.hex == again.hex
                && again.date > first.date
                && again.date.weeks_since(first.date) <= 2 * WEEKS_REMEMBERED
                && share_a_force(again.loser, first.loser)
                && again.loser.declared.points <= first.loser.declared.points
                && was_besieging(first)
        })
    };
    battles.iter().filter(is_a_repeat).map(|it| (it.loser.declared.country, it.date, it.hex)).collect()
}
