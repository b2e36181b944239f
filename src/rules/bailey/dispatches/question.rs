//! Describes in words a decision that is waiting for a player, for the command line.

use super::DispatchWriter;
use crate::campaign::{CountrySet, OpenDecision};
use crate::rules::bailey::decisions::{Decision, DecisionSubject, ForceQuestion, ReasonForForceDecision};
use crate::rules::bailey::knowledge;
use crate::rules::bailey::pieces::Equipment;
use crate::rules::bailey::reckoning::sea_battle::FleetsInContact;

impl DispatchWriter<'_> {
    pub fn waiting(&self, decision: &Decision) -> OpenDecision {
        let is_ours = self.viewer.is_among(CountrySet::one(decision.country));
        OpenDecision {
            id: is_ours.then_some(decision.id),
            country: self.country(decision.country).into(),
            kind: is_ours.then(|| decision.question.kind()),
            options: if is_ours {
                decision.question.options().into_iter().map(Into::into).collect()
            } else {
                Vec::new()
            },
            text: is_ours.then(|| self.question(&decision.question)),
        }
    }

    fn question(&self, question: &DecisionSubject) -> String {
        match question {
            DecisionSubject::Battle(engagement) => {
                let [attacker, defender] = engagement.arrays.each_ref().map(|it| {
                    format!("{}'s {}", self.country(it.declared.country), it.declared.points.rounded())
                });
                let hints = [
                    (
                        engagement.takes_real_dice && self.board.tables.switches.printed_battle,
                        " \"dice 7 5\" gives your own rolls: the battle's, and the loser's for extrication.",
                    ),
                    (
                        engagement.takes_real_dice && !self.board.tables.switches.printed_battle,
                        " \"dice 7 3 5\" gives your own rolls: the attacker's, the defender's, and the loser's for extrication.",
                    ),
                    (
                        engagement.may_be_tabled && !engagement.is_tabled,
                        " \"table 120 90\" scales the armies to the figures that each side owns.",
                    ),
                    (
                        engagement.is_tabled,
                        " It is on the table: `musket print --what battle` gives each side's briefing, and `musket result` takes the result.",
                    ),
                ];
                let hints: String =
                    hints.into_iter().filter(|(applies, _)| *applies).map(|(_, hint)| hint).collect();
                let wish =
                    engagement.wish_for_the_dice(self.board).map(|it| format!(" {it}")).unwrap_or_default();
                format!(
                    "At {}, {attacker} points attack {defender}.{hints}{wish}",
                    self.place(engagement.hex)
                )
            }
            DecisionSubject::Proposal(proposal) => proposal.describe(self.board),
            DecisionSubject::Force(dilemma) => self.dilemma(dilemma),
            DecisionSubject::Muster(muster) => format!(
                "There are {} points to spend on an army, and at most {} of them on guard. \"standard\" musters {}. Or \
                 list purchases, such as \"10 foot, 2 guard horse, 4 militia, siege guns at {}\". Each that names no \
                 fortress is made at the capital.",
                muster.budget.points,
                muster.budget.most_on_guard.unwrap_or_default(),
                muster.standard.describe(self.board),
                muster.budget.depots.first().map_or("", |&depot| &self.board.map.fortress(depot).name),
            ),
            DecisionSubject::Levy(levy) => format!(
                "The levy is {} points. The army has room for {}, and its units lack {}. \"recruit\" refills them and \
                 raises foot with the rest; or list purchases, such as \"refill, 2 horse, siege guns at {}\".",
                levy.points,
                levy.room,
                levy.shortfall,
                levy.depots.first().map_or("", |&depot| &self.board.map.fortress(depot).name),
            ),
        }
    }

    fn dilemma(&self, ForceQuestion { name, hex, mp, matter, .. }: &ForceQuestion) -> String {
        let place = self.place(*hex);
        match matter {
            ReasonForForceDecision::Contact(prospect) => {
                let theirs = &prospect.theirs;
                let battles = prospect.possible_battles(*hex, self.board).into_iter();
                let wins: Vec<_> = battles
                    .map(|(caption, chances)| format!("{caption}: it wins {} times in 100", chances.win))
                    .collect();
                format!(
                    "{name}, with {mp} MP left, is in contact at {place}: {} points against {}'s {}{}, with {}. {} {}, \
                     assuming that the enemy are line troops.",
                    prospect.ours.points,
                    self.country(theirs.country),
                    theirs.points,
                    knowledge::under(theirs.commander.as_ref()),
                    Equipment::describe(&theirs.equipment),
                    prospect.describe_the_field(),
                    wins.join(". "),
                )
            }
            &ReasonForForceDecision::SeaContact { ours, theirs, blockader, enemy } => format!(
                "{name}, with {mp} MP left, is in contact at sea in {place}: {ours} ships against {}'s {theirs}. In a battle it wins {} times in 100.",
                self.country(enemy),
                FleetsInContact { ours, theirs, blockader }.chances(&self.board.tables).win
            ),
            ReasonForForceDecision::Refuge => {
                format!("{name} is beaten at {place}. It may withdraw inside the walls, or leave.")
            }
            &ReasonForForceDecision::RefugeAhead { fortress, beyond } => format!(
                "{name} is beaten at {place}. It may withdraw to {} and stop there, or leave it behind and make its \
                 full retreat towards {}.",
                self.place(fortress),
                self.place(beyond)
            ),
            ReasonForForceDecision::Pursuit { route, .. } => {
                let end = self.place(route.last().copied().unwrap_or(*hex));
                format!(
                    "{name} holds the field at {place} with {mp} MP left. The enemy has fallen back to {end}."
                )
            }
        }
    }
}
