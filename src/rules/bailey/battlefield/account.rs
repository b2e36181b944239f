//! A battle in words. Every statement comes from what the rules did, and only the wording varies.

use super::FieldSketch;
use crate::files::english;
use crate::map::{Hex, Terrain};
use crate::rules::bailey::board::Board;
use crate::rules::bailey::dispatches::{DispatchAnimation, DispatchWithAnimation, LandBattleSummary};
use crate::rules::bailey::kinds::{BattlePlan, DegreeOfVictory, ReserveUse};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::reckoning::battle::BattleRole::{self, Attacker, Defender};

/// What a passage of the account is about, which decides where its letter stands on the plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Episode {
    Approach,
    Position,
    Clash,
    /// A second army came from that hex.
    SecondCorps(Hex),
    Reserve(BattleRole),
    /// Each of these two has the side that lost.
    Decision(BattleRole),
    Retreat(BattleRole),
}

/// A battle as passages, which are lettered from A.
#[derive(Clone, Debug)]
pub struct BattleAccount {
    pub passages: Vec<(Episode, String)>,
}

/// Chooses the words for one battle.
struct Narrator<'a> {
    board: &'a Board,
    battle: &'a LandBattleSummary,
    sketch: &'a FieldSketch,
    aftermath: &'a [DispatchWithAnimation],
    /// Each sentence has several wordings, and successive battles take them in turn.
    earlier_battles: usize,
}

impl BattleAccount {
    pub fn of(
        board: &Board,
        battle: &LandBattleSummary,
        sketch: &FieldSketch,
        aftermath: &[DispatchWithAnimation],
        earlier_battles: usize,
    ) -> Self {
        let narrator = Narrator { board, battle, sketch, aftermath, earlier_battles };
        let loser = battle.verdict.loser;
        let mut passages =
            vec![(Episode::Approach, narrator.approach()), (Episode::Position, narrator.position())];
        passages.extend([Attacker, Defender].into_iter().filter_map(|role| narrator.second_corps(role)));
        passages.extend((!battle.was_on_the_table).then(|| (Episode::Clash, narrator.clash())));
        passages.extend(narrator.reserves());
        passages.push((Episode::Decision(loser), narrator.decision()));
        passages.extend(narrator.retreat().map(|text| (Episode::Retreat(loser), text)));
        Self { passages }
    }
}

impl Narrator<'_> {
    fn pick<const N: usize>(&self, wordings: [String; N]) -> String {
        english::capitalise(&wordings[self.earlier_battles % N])
    }

    fn adjective(&self, role: BattleRole) -> &str {
        &self.board.country(self.battle.declared[role.index()].country).adjective
    }

    /// The side's general by name, if it has one.
    fn leader(&self, role: BattleRole) -> String {
        let commander = self.battle.declared[role.index()].commander.as_ref();
        commander.map_or_else(|| format!("the {} commander", self.adjective(role)), |it| it.name.to_string())
    }

    fn men(&self, role: BattleRole) -> String {
        self.board.tables.men(self.battle.declared[role.index()].points)
    }

    fn plan(&self, role: BattleRole) -> Option<BattlePlan> {
        self.battle.conduct.map(|conduct| conduct[role.index()].plan)
    }

    fn foresaw(&self, role: BattleRole) -> bool {
        self.battle.conduct.is_some_and(|conduct| conduct[role.index()].foresaw)
    }

    /// The defender's flank that faces the attacker's open wing.
    fn exposed_flank(&self) -> String {
        format!(
            "the {} {}",
            self.adjective(Defender),
            if self.sketch.ground.open_wing > 0.0 { "left" } else { "right" }
        )
    }

    fn approach(&self) -> String {
        let (leader, men) = (self.leader(Attacker), self.men(Attacker));
        let ground = &self.sketch.ground;
        let from = self.battle.field.approach.map(|from| ground.hex.bearing_of(from));
        let arrival = match (from, ground.river_in_front(&self.board.map)) {
            _ if self.battle.field.has_landed => self.pick([
                format!("{leader} lands {men} men from boats, in the face of the enemy."),
                format!("{men} men come ashore under {leader}, and form on the bank."),
            ]),
            (Some(from), Some(river)) => self.pick([
                format!(
                    "{leader} comes from the {from} with {men} men, and must cross the {river} under fire."
                ),
                format!(
                    "The {river} lies across the path of {leader}, who brings {men} men from the {from}."
                ),
                format!("{leader} forms {men} men behind the {river}, to force a crossing from the {from}."),
            ]),
            (Some(from), None) => self.pick([
                format!("{leader} comes on from the {from} with {men} men."),
                format!("{men} men march in from the {from}, and {leader} forms them for the attack."),
                format!("The columns of {leader}, {men} strong, appear to the {from}."),
                format!("{leader} brings {men} men up from the {from}, and deploys."),
            ]),
            (None, _) => self.pick([
                format!("{leader} draws up {men} men to attack."),
                format!("{leader} has {men} men, and leads them against the enemy."),
            ]),
        };
        let Some(plan) = self.plan(Attacker) else { return arrival };
        let flank = self.exposed_flank();
        let intention = match plan {
            BattlePlan::Assault => {
                ["to break the centre".into(), "to go straight at the middle of the line".into()]
            }
            BattlePlan::Flank => {
                [format!("to hold the front and turn {flank}"), format!("to march round {flank}")]
            }
            _ => ["only to probe the position".into(), "to feel the enemy out, and risk little".into()],
        };
        let intention = &intention[self.earlier_battles / 2 % 2];
        let resolve = if self.foresaw(Attacker) {
            format!("He reads the enemy's dispositions, and decides {intention}.")
        } else {
            self.pick([
                format!("He means {intention}."),
                format!("His plan is {intention}."),
                format!("He resolves {intention}."),
            ])
        };
        format!("{arrival} {resolve}")
    }

    fn position(&self) -> String {
        let (leader, men) = (self.leader(Defender), self.men(Defender));
        let (map, hex) = (&self.board.map, self.sketch.ground.hex);
        let ground = match map.terrain(hex) {
            Terrain::Hills => "on the heights",
            Terrain::HillsAndWoods => "on wooded heights",
            Terrain::Mountains => "across the pass",
            Terrain::Woods => "between the woods",
            Terrain::Forest => "in a clearing of the forest",
            Terrain::Open | Terrain::Sea => "in the open fields",
        };
        let place = match map.place_at(hex) {
            Some(name) if map.fortress_at(hex).is_some() => format!("before {name}"),
            Some(name) => format!("behind {name}"),
            None => map.whereabouts(hex),
        };
        let works = if self.battle.field.is_entrenched { ", behind earthworks" } else { "" };
        let stance = self.pick([
            format!("{leader} stands {ground} {place} with {men} men{works}."),
            format!("{leader} waits {ground} {place}{works}. He has {men} men."),
            format!("{men} men under {leader} are drawn up {ground} {place}{works}."),
        ]);
        let Some(plan) = self.plan(Defender) else { return stance };
        let deed = match plan {
            BattlePlan::Depth => ["keeps his lines one behind another", "forms in depth"],
            BattlePlan::Extend => {
                ["stretches his line to guard both flanks", "brings up his second line to lengthen the first"]
            }
            _ => [
                "sends most of his army to the rear, and leaves one line to cover it",
                "means to fight only a rearguard action",
            ],
        };
        let foresight = if self.foresaw(Defender) { "sees what is coming, and " } else { "" };
        format!("{stance} He {foresight}{}.", deed[self.earlier_battles % 2])
    }

    fn second_corps(&self, role: BattleRole) -> Option<(Episode, String)> {
        let hex = self.battle.field.second_corps[role.index()]?;
        let (adjective, from) = (self.adjective(role), self.sketch.ground.hex.bearing_of(hex));
        let text = self.pick([
            format!("Part of the {adjective} army has marched separately, and joins from the {from}."),
            format!("A second {adjective} corps reaches the field from the {from}."),
        ]);
        Some((Episode::SecondCorps(hex), text))
    }

    /// How the two plans met, and what that cost the regiments that the viewer may know of.
    fn clash(&self) -> String {
        let (attack, defence, flank) =
            (self.adjective(Attacker), self.adjective(Defender), self.exposed_flank());
        let troops = if self.battle.field.arms[0].foot > Points::ZERO { "foot" } else { "horse" };
        let meeting = match (self.plan(Attacker), self.plan(Defender)) {
            (Some(BattlePlan::Assault), Some(BattlePlan::Extend)) => [
                format!("The {attack} {troops} fall on a centre that has nothing behind it."),
                format!("The {defence} line is long and thin, and the blow lands on its middle."),
                format!(
                    "The assault comes where the {defence} line is weakest, with its supports away on the wings."
                ),
            ],
            (Some(BattlePlan::Assault), Some(BattlePlan::Depth)) => [
                format!("The {attack} {troops} go in against the centre, and find one line behind another."),
                format!("The assault meets the deepest part of the {defence} position."),
                format!("Fresh {defence} battalions step up as fast as the assault wears down the first."),
            ],
            (Some(BattlePlan::Flank), Some(BattlePlan::Depth)) => [
                format!("The {attack} columns come round {flank}, where the deep lines cannot turn in time."),
                format!("The {defence} front is short, and the attack overlaps it."),
                format!("The blow falls on {flank}, and takes line after line from the side."),
            ],
            (Some(BattlePlan::Flank), Some(BattlePlan::Extend)) => [
                format!(
                    "The {attack} columns march round, and find the {defence} line still in front of them."
                ),
                format!("The attack looks for the end of {flank}, but the line reaches too far."),
                "The flank march ends in a frontal fight, against a wing that is ready for it.".into(),
            ],
            (Some(BattlePlan::Probe), _) => [
                format!("The first {attack} line goes forward warily, and the rest hangs back."),
                format!("There is skirmishing along the front, and a cautious push at the {defence} line."),
                format!("The {attack} {troops} try the position here and there, and press nowhere hard."),
            ],
            (_, Some(BattlePlan::Rearguard)) => [
                format!("The {defence} rearguard takes the whole weight of the attack."),
                format!("The attack finds only one {defence} line still in place."),
                format!(
                    "The {attack} {troops} close on the rearguard, while the rest of the enemy files away."
                ),
            ],
            _ => [
                format!("The {attack} {troops} go forward along the whole front."),
                format!("The {attack} attack comes straight on, and the lines close."),
                "The two lines meet, and the fight spreads from wing to wing.".into(),
            ],
        };
        let sentences = [self.pick(meeting)]
            .into_iter()
            .chain([Attacker, Defender].into_iter().filter_map(|it| self.regiment(it)));
        sentences.collect::<Vec<_>>().join(" ")
    }

    fn regiment(&self, role: BattleRole) -> Option<String> {
        let country = self.battle.declared[role.index()].country;
        let hardest_hit = self.aftermath.iter().filter_map(|report| match &report.deed {
            Some(DispatchAnimation::Blooded(whose, news)) if *whose == country => news.hardest_hit.as_ref(),
            _ => None,
        });
        let (unit, per_cent) = hardest_hit.max_by_key(|(_, per_cent)| per_cent)?;
        // A regiment that bears only its colonel's name would be taken for the man.
        let unit = if unit.contains(' ') { unit.to_string() } else { format!("the {unit} regiment") };
        let share = match per_cent {
            ..14 => "a tenth",
            14..19 => "a sixth",
            19..23 => "a fifth",
            23..30 => "a quarter",
            30..43 => "a third",
            43..60 => "half",
            60..72 => "two thirds",
            _ => "most",
        };
        let wordings = [
            format!("{unit} loses {share} of its men."),
            format!("The day costs {unit} {share} of its strength."),
            format!(
                "No {} regiment suffers more than {unit}, which loses {share} of its men.",
                self.adjective(role)
            ),
            format!("{unit} is in the thick of it, and loses {share} of its men."),
        ];
        Some(english::capitalise(&wordings[(self.earlier_battles + role.index()) % wordings.len()]))
    }

    fn reserves(&self) -> Option<(Episode, String)> {
        let uses = self.battle.conduct?.map(|side| side.reserve);
        let role = if uses[0] == ReserveUse::Commit { Attacker } else { Defender };
        let (first, second) = (self.leader(role), self.leader(role.other()));
        let text = match uses {
            [ReserveUse::Keep, ReserveUse::Keep] => return None,
            [ReserveUse::Commit, ReserveUse::Commit] => self.pick([
                format!("{first} throws in his reserve, and {second} answers with his own."),
                format!("Both reserves go in, and neither {first} nor {second} has a man left in hand."),
                format!("{first} and {second} each send forward their last fresh troops."),
            ]),
            _ => self.pick([
                format!("{first} throws in his reserve, while {second} keeps his in hand."),
                format!("{second} holds his reserve back, and {first} sends in every man."),
                format!("The {} reserve goes forward. That of {second} does not stir.", self.adjective(role)),
            ]),
        };
        Some((Episode::Reserve(role), text))
    }

    fn decision(&self) -> String {
        let role = self.battle.verdict.loser;
        let (loser, winner, beaten) = (self.leader(role), self.leader(role.other()), self.adjective(role));
        let routed = self.board.tables.men(self.battle.verdict.routed);
        let gives_ground = match self.plan(Attacker) {
            Some(BattlePlan::Flank) => self.exposed_flank(),
            _ => format!("the {beaten} centre"),
        };
        let outcome = match (self.battle.verdict.grade, role) {
            (DegreeOfVictory::StandOff, _) => [
                format!(
                    "Night ends the fighting with neither line broken, and {loser} must give up the field."
                ),
                format!("Neither side can move the other. At dusk {loser} draws off."),
                format!("The day is drawn, but it is {winner} who camps on the field."),
            ],
            (DegreeOfVictory::Questionable, _) => [
                format!("It is a close thing, but {loser} is the first to give way."),
                format!("{winner} has a little the better of it, and that is enough."),
                format!("Both sides will claim the day, but the {beaten} line is the one that goes back."),
            ],
            (DegreeOfVictory::Minor, Attacker) => [
                format!("The attack is spent, and {loser} calls it off."),
                format!("{winner} holds his ground, and the {beaten} line recoils."),
                format!("The {beaten} attack falters, and the line comes back the way that it went."),
            ],
            (DegreeOfVictory::Minor, Defender) => [
                format!("{gives_ground} gives ground, and {loser} orders the retreat."),
                format!("{winner} carries the position, though the {beaten} army holds together."),
                format!("The {beaten} line is pushed off its ground."),
            ],
            (DegreeOfVictory::Major, _) => [
                format!("One {beaten} wing breaks, and carries much of the line with it."),
                format!("{loser} cannot keep his line together, and {winner} drives it from the field."),
                format!("The {beaten} army is soundly beaten, and {loser} can only try to save it."),
            ],
            (DegreeOfVictory::Decisive, _) => [
                format!("The whole {beaten} line collapses."),
                format!("{winner} sweeps the field, and no line that {loser} forms will stand."),
                format!("The {beaten} army is shattered from wing to wing."),
            ],
        };
        let flight = match self.battle.verdict.routed {
            Points::ZERO => String::new(),
            _ if self.earlier_battles.is_multiple_of(2) => format!(" {routed} men run."),
            _ => format!(" Some {routed} men are routed."),
        };
        let had_the_better_plan = self
            .plan(role)
            .and_then(BattlePlan::answers)
            .is_some_and(|it| Some(it) == self.plan(role.other()));
        let turn = if had_the_better_plan {
            self.pick([
                format!("{loser} has the better plan, but it is not enough. "),
                format!("{loser} has chosen well, but gains too little by it. "),
            ])
        } else {
            String::new()
        };
        if self.battle.was_on_the_table {
            let grade = self.battle.verdict.grade.name();
            return format!(
                "The battle is fought on the table, and the result is: {grade}. The field is left to {winner}.{flight}"
            );
        }
        turn + &self.pick(outcome) + &flight
    }

    fn retreat(&self) -> Option<String> {
        let (lost, has_failed) = self.aftermath.iter().find_map(|report| match report.deed {
            Some(DispatchAnimation::Extricated { lost, has_failed, .. }) => Some((lost, has_failed)),
            _ => None,
        })?;
        let role = self.battle.verdict.loser;
        let (loser, beaten, men) = (self.leader(role), self.adjective(role), self.board.tables.men(lost));
        let has_a_rearguard =
            self.battle.conduct.is_some_and(|it| it[role.index()].reserve == ReserveUse::Keep);
        let cover = if has_a_rearguard { " behind his reserve" } else { "" };
        Some(match lost {
            _ if has_failed => self.pick([
                format!("There is no way off the field, and {loser} surrenders with all that he has left."),
                format!("The pursuit closes every road, and the {beaten} army lays down its arms."),
            ]),
            Points::ZERO => self.pick([
                format!("{loser} gets away{cover}, and the pursuit takes nobody."),
                format!("{loser} draws off{cover}, and loses no more."),
                format!("The retreat is well managed, and {loser} brings his army off{cover}."),
            ]),
            _ => self.pick([
                format!("{loser} gets away{cover}, but leaves {men} more men on the road."),
                format!("The retreat costs {loser} another {men} men, taken or strayed."),
                format!("{men} more are captured or desert before {loser} is clear."),
            ]),
        })
    }
}
