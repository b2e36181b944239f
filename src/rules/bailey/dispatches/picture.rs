//! The data from which the window animates a dispatch. Like the text, it leaves out what the viewer may not know.

use super::DispatchWriter;
use crate::campaign::{CountryId, Dispatch};
use crate::files::english;
use crate::files::names::Name;
use crate::map::Hex;
use crate::rules::bailey::calendar::CampaignWeek;
use crate::rules::bailey::events::{EngagedSide, Event, ForceNamedInEvent};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Force, ForceKind};
use crate::rules::bailey::reckoning::battle::{BattleResult, BattleRole, DegreeOfVictory};
use crate::rules::bailey::reckoning::losses::Losses;
use crate::rules::bailey::reckoning::voyage::Berth;
use crate::rules::bailey::roll::{ModifiedRoll, RollModifiers};

/// A dispatch, with the forces that it concerns and what the map should animate for it.
#[derive(Clone, Debug)]
pub struct DispatchWithAnimation {
    pub dispatch: Dispatch,
    pub date: CampaignWeek,
    pub phase: u8,
    /// The viewer's own and allied forces that the dispatch mentions.
    pub forces: Vec<(CountryId, Name)>,
    pub deed: Option<DispatchAnimation>,
}

impl DispatchWithAnimation {
    pub fn is_about(&self, force: &Force) -> bool {
        self.forces.iter().any(|(country, name)| *country == force.country() && name == force.name())
    }
}

/// A force in an animation, as far as the viewer can identify it.
#[derive(Clone, Debug, PartialEq)]
pub struct ForceInAnimation {
    pub country: CountryId,
    pub kind: ForceKind,
    /// The force's name, or `None` for an enemy, whose name is secret.
    pub name: Option<Name>,
}

/// What the map animates for one dispatch.
#[derive(Clone, Debug)]
pub enum DispatchAnimation {
    Went {
        actor: ForceInAnimation,
        from: Hex,
        path: Vec<Hex>,
    },
    Sailed {
        actor: ForceInAnimation,
        course: Vec<Berth>,
    },
    /// The force has landed or been sighted in the dispatch's hex.
    Appeared(ForceInAnimation),
    Vanished(Vec<ForceInAnimation>),
    Fought(Box<BattleSummary>),
    Extricated(RollAsSeenByViewer),
}

/// A die roll as the viewer knows it. `roll` is `None` when the die and modifiers are an enemy's secret.
#[derive(Clone, Debug)]
pub struct RollAsSeenByViewer {
    pub total: i32,
    pub roll: Option<ModifiedRoll>,
}

/// What one side brought to the dice of a battle.
#[derive(Clone, Debug)]
pub enum BattleSideDice {
    OwnDie(RollAsSeenByViewer),
    /// Its modifiers to the one die of Bailey's table, or `None` if they are an enemy's secret.
    SharedDie(Option<RollModifiers>),
}

/// One side's column in a battle report: its name, strength, roll and losses.
#[derive(Clone, Debug)]
pub struct BattleSideSummary {
    pub country: CountryId,
    pub name: String,
    pub strength: String,
    pub dice: BattleSideDice,
    /// Two lists of captioned figures: the losses in the fighting, and then what became of those troops.
    pub losses: [Vec<(&'static str, Points)>; 2],
}

/// A battle on land or at sea, as the window's battle report shows it.
#[derive(Clone, Debug)]
pub struct BattleSummary {
    /// The two sides. In a land battle the attacker is first.
    pub sides: [BattleSideSummary; 2],
    /// A sentence on how the dice gave the result.
    pub reading: String,
    /// The index in `sides` of the winner, or `None` for a Stand Off or a draw.
    pub winner: Option<usize>,
    /// The grade and casualties of a land battle. `None` at sea.
    pub verdict: Option<BattleResult>,
}

pub(super) fn deed(teller: &DispatchWriter, event: &Event) -> Option<DispatchAnimation> {
    let actor = |party: &ForceNamedInEvent| ForceInAnimation {
        country: party.country,
        kind: party.kind,
        name: teller.knows(party.country).then(|| party.name.clone()),
    };
    let throw = |country, roll: &ModifiedRoll| RollAsSeenByViewer {
        total: roll.total(),
        roll: teller.knows(country).then(|| roll.clone()),
    };
    let deed = match event {
        Event::Marched { force, from, path, .. } => {
            DispatchAnimation::Went { actor: actor(force), from: *from, path: path.clone() }
        }
        Event::FellBack { force, route, .. } => {
            DispatchAnimation::Went { actor: actor(force), from: teller.hex, path: route.clone() }
        }
        Event::Sailed { vessel, from, course, .. } => {
            DispatchAnimation::Sailed { actor: actor(vessel), course: [&[*from], &course[..]].concat() }
        }
        Event::Landed { force, .. } => DispatchAnimation::Appeared(actor(force)),
        &Event::Sighted { country, kind, .. } => {
            DispatchAnimation::Appeared(ForceInAnimation { country, kind, name: None })
        }
        Event::Surrendered { side, .. } if teller.knows(side.declared.country) => {
            DispatchAnimation::Vanished(side.forces.iter().map(actor).collect())
        }
        Event::Surrendered { side, .. } => {
            DispatchAnimation::Vanished(side.forces.iter().take(1).map(actor).collect())
        }
        Event::Disbanded { force } | Event::Boarded { force, .. } => {
            DispatchAnimation::Vanished(vec![actor(force)])
        }
        Event::Extricated { side, roll, .. } => {
            DispatchAnimation::Extricated(throw(side.declared.country, roll))
        }
        Event::Battle { sides, rolls, verdict, losses, conduct } => {
            let dice = [0, 1].map(|at| BattleSideDice::OwnDie(throw(sides[at].declared.country, &rolls[at])));
            let plans =
                conduct.iter().flat_map(|conduct| super::battle::conduct_in_words(teller, sides, conduct));
            let reading = plans.chain([margin(rolls)]).collect::<Vec<_>>().join("\n");
            land_battle(teller, sides, dice, reading, verdict, losses)
        }
        Event::PrintedBattle { sides, odds, die, modifiers, verdict, losses } => {
            let known = |at: usize| teller.knows(sides[at].declared.country).then(|| modifiers[at].clone());
            let dice = [0, 1].map(|at| BattleSideDice::SharedDie(known(at)));
            land_battle(
                teller,
                sides,
                dice,
                super::battle::printed_reading(teller, *odds, *die, modifiers),
                verdict,
                losses,
            )
        }
        Event::SeaBattle { sides, rolls, ships_lost, drowned } => {
            let sides = [0, 1].map(|at| {
                let country = sides[at].flagship.country;
                let troops =
                    ("Points drowned", if teller.knows(country) { drowned[at] } else { Points::ZERO });
                BattleSideSummary {
                    country,
                    name: english::capitalise(&teller.force(&sides[at].flagship)),
                    strength: english::count(sides[at].ships.into(), "ship", "ships"),
                    dice: BattleSideDice::OwnDie(RollAsSeenByViewer {
                        total: rolls[at].total(),
                        roll: Some(rolls[at].clone()),
                    }),
                    losses: [vec![("Ships lost", Points::whole(ships_lost[at].into())), troops], Vec::new()],
                }
            });
            let winner = match rolls[0].total() - rolls[1].total() {
                0 => None,
                1.. => Some(0),
                _ => Some(1),
            };
            DispatchAnimation::Fought(Box::new(BattleSummary {
                sides,
                reading: margin(rolls),
                winner,
                verdict: None,
            }))
        }
        _ => return None,
    };
    // A damaged save may name a country that does not exist, and the window could not draw its counter.
    let countries: Vec<_> = match &deed {
        DispatchAnimation::Went { actor, .. }
        | DispatchAnimation::Sailed { actor, .. }
        | DispatchAnimation::Appeared(actor) => {
            vec![actor.country]
        }
        DispatchAnimation::Fought(combat) => combat.sides.iter().map(|side| side.country).collect(),
        DispatchAnimation::Vanished(_) | DispatchAnimation::Extricated(_) => Vec::new(),
    };
    countries.iter().all(|country| country.index() < teller.board.countries.len()).then_some(deed)
}

fn margin(rolls: &[ModifiedRoll; 2]) -> String {
    let [first, second] = rolls.each_ref().map(ModifiedRoll::total);
    format!("Totals of {first} and {second}: a margin of {}.", first.abs_diff(second))
}

fn land_battle(
    teller: &DispatchWriter,
    sides: &[EngagedSide; 2],
    dice: [BattleSideDice; 2],
    reading: String,
    verdict: &BattleResult,
    losses: &[Losses; 2],
) -> DispatchAnimation {
    let sides = [BattleRole::Attacker, BattleRole::Defender].map(|role| {
        let side = &sides[role.index()];
        BattleSideSummary {
            country: side.declared.country,
            name: english::capitalise(teller.side(side).trim_end_matches(',')),
            strength: format!("{} points", side.declared.points.rounded()),
            dice: dice[role.index()].clone(),
            losses: captioned_losses(verdict, role, &losses[role.index()]),
        }
    });
    let winner = (verdict.grade != DegreeOfVictory::StandOff).then(|| verdict.loser.other().index());
    DispatchAnimation::Fought(Box::new(BattleSummary { sides, reading, winner, verdict: Some(*verdict) }))
}

fn captioned_losses(
    verdict: &BattleResult,
    role: BattleRole,
    losses: &Losses,
) -> [Vec<(&'static str, Points)>; 2] {
    let (casualties, routed) = if role == verdict.loser {
        (verdict.losers_casualties, verdict.routed)
    } else {
        (verdict.winners_casualties, Points::ZERO)
    };
    let [dead, wounded, prisoners, _] = losses.in_whole_points();
    let rejoin = (casualties.rounded() + routed.rounded()).less(dead + wounded + prisoners);
    [
        vec![("Casualties", casualties), ("Routed", routed)],
        vec![("Dead", dead), ("In hospital", wounded), ("Captured", prisoners), ("Rejoin", rejoin)],
    ]
}

pub(super) fn friends_in(teller: &DispatchWriter, event: &Event) -> Vec<(CountryId, Name)> {
    let all = |sides: &[EngagedSide]| sides.iter().flat_map(|side| side.forces.clone()).collect();
    let parties: Vec<ForceNamedInEvent> = match event {
        Event::Deliberated { force, .. }
        | Event::Intends { force, .. }
        | Event::Marched { force, .. }
        | Event::Blocked { force, .. }
        | Event::StoppedShort { force }
        | Event::Caught { force, .. }
        | Event::FellBack { force, .. }
        | Event::Followed { force }
        | Event::Booty { force, .. }
        | Event::NoSiege { force, .. }
        | Event::Worked { force, .. }
        | Event::Fed { force, .. }
        | Event::CommunicationsCut { force, .. }
        | Event::Blockaded { fleet: force, .. }
        | Event::WeatheredStorm { fleet: force, .. }
        | Event::Deserted { force, .. }
        | Event::Regiments { force, .. }
        | Event::Disbanded { force }
        | Event::LeftBehind { force }
        | Event::Sailed { vessel: force, .. }
        | Event::RiverClosed { vessel: force, .. }
        | Event::Prize { vessel: force, .. } => vec![force.clone()],
        Event::Regrouped { from: a, to: b, .. }
        | Event::Boarded { force: a, vessel: b }
        | Event::Landed { force: a, vessel: b } => vec![a.clone(), b.clone()],
        Event::Contact { sides }
        | Event::Battle { sides, .. }
        | Event::PrintedBattle { sides, .. }
        | Event::TableBattle { sides, .. } => all(sides),
        Event::Extricated { side, .. }
        | Event::Surrendered { side, .. }
        | Event::SiegeLaid { besiegers: side, .. } => side.forces.clone(),
        Event::Chose { choices } => choices.iter().map(|(force, _)| force.clone()).collect(),
        Event::SeaContact { sides } | Event::SeaBattle { sides, .. } => {
            sides.iter().map(|side| side.flagship.clone()).collect()
        }
        _ => Vec::new(),
    };
    parties
        .into_iter()
        .filter(|party| teller.knows(party.country))
        .map(|party| (party.country, party.name))
        .collect()
}
