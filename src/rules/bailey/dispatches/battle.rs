//! Dispatches about contact, land battles and retreats (phases 9 and 10).

use super::{Teller, Telling, faces};
use crate::campaign::{CountryId, DispatchKind, Viewer, Weight};
use crate::files::words;
use crate::rules::bailey::decisions::Choice;
use crate::rules::bailey::events::{Capitulation, Caught, Event, Party, Side};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::Equipment;
use crate::rules::bailey::reckoning::battle::{Grade, Role, Verdict};
use crate::rules::bailey::reckoning::losses::Losses;
use crate::rules::bailey::roll::Roll;
use crate::rules::bailey::tables::Sequel;

pub(super) fn tell(teller: &Teller, event: &Event) -> Option<Telling> {
    Some(match event {
        Event::Contact { sides } => contact(teller, sides),
        Event::Chose { choices } => {
            let phrase = |(force, choice): &(Party, Choice)| {
                let deed = match choice {
                    Choice::Fight => "offers battle",
                    Choice::Withdraw | Choice::Leave => "tries to withdraw",
                    _ => "does not seek battle",
                };
                format!("{} {deed}", teller.force(force))
            };
            Telling::new(
                DispatchKind::Choice,
                Weight::Notable,
                format!("{}.", choices.iter().map(phrase).collect::<Vec<_>>().join("; ")),
            )
        }
        Event::Caught { force, how } => caught(teller, force, *how),
        Event::FellBack { force, route, inside_walls } => {
            let force = teller.force(force);
            let end = teller.place(route.last().copied().unwrap_or(teller.hex));
            let text = if *inside_walls {
                format!("{force} falls back inside the walls of {end}.")
            } else {
                format!("{force} falls back to {end}.")
            };
            Telling::new(DispatchKind::Retreat, Weight::Notable, text)
        }
        Event::Followed { force } => {
            Telling::new(DispatchKind::Pursuit, Weight::Notable, format!("{} follows.", teller.force(force)))
        }
        Event::Battle { sides, rolls, verdict, losses } => {
            battle(teller, sides, Some(rolls), verdict, losses)
        }
        Event::TableBattle { sides, verdict, losses } => battle(teller, sides, None, verdict, losses),
        Event::Extricated { side, roll, share, losses, then } => {
            let loss = match losses.total() {
                Points::ZERO => "gets off the field in good order".into(),
                lost => format!("loses {} more points in getting off the field", lost.rounded()),
            };
            let text = match then {
                Sequel::Retreat(weeks) => format!(
                    "{loss}, and must retreat for {} or to a friendly fortress",
                    words::count((*weeks).into(), "more week", "more weeks")
                ),
                Sequel::RetreatToCity => {
                    format!("{loss}, and must retreat to a friendly fortress and reorganise")
                }
                Sequel::Surrender => "cannot get off the field".into(),
            };
            let telling = Telling::new(
                DispatchKind::Extrication,
                Weight::Notable,
                format!("{} {text}.", teller.side(side)),
            )
            .because(format!(
                "Extrication {}, for a loss of {share}%.",
                teller.roll(side.declared.country, roll)
            ));
            if losses.total() == Points::ZERO {
                telling
            } else {
                telling.because(format!("{}.", fates(losses)))
            }
        }
        Event::Surrendered { side, to, why } => {
            let text = format!(
                "{} lays down its arms at {}: {} points are prisoners of {}.",
                teller.side(side),
                teller.here(),
                side.declared.points.rounded(),
                teller.country(*to)
            );
            Telling::new(DispatchKind::Surrender, Weight::Grave, text).because(match why {
                Capitulation::Overwhelmed => format!(
                    "At {} in fighting value there is no battle.",
                    teller.board.tables.battle.surrender_odds
                ),
                Capitulation::InPort => "It was aboard ship when the port fell.".into(),
                Capitulation::Ordered => "Its commander gave it up.".into(),
                Capitulation::Cornered => "It was beaten, and had nowhere to retreat to.".into(),
                Capitulation::NotExtricated => "It was beaten, and could not be extricated.".into(),
            })
        }
        Event::Booty { force, captor, pieces, capture_on } => {
            booty(teller, force, *captor, pieces, *capture_on)
        }
        _ => return None,
    })
}

fn contact(teller: &Teller, [first, second]: &[Side; 2]) -> Telling {
    let (ours, theirs) = if teller.knows(first.declared.country) { (first, second) } else { (second, first) };
    let text = format!(
        "{} meets {} at {}.",
        teller.side(ours),
        teller.side(theirs).trim_end_matches(','),
        teller.here()
    );
    let declares = |side: &Side| {
        let declared = &side.declared;
        format!(
            "{} declares {} points, with {}.",
            teller.country(declared.country),
            declared.points.rounded(),
            Equipment::describe(&declared.equipment)
        )
    };
    Telling::new(DispatchKind::Contact, Weight::Notable, text)
        .because(declares(ours))
        .because(declares(theirs))
}

fn caught(teller: &Teller, force: &Party, how: Caught) -> Telling {
    let why = match how {
        // Only the umpire reads both sides' MP, since an enemy's MP would betray its state of supply.
        Caught::Slower { mp, pursuers_mp } if teller.viewer == Viewer::Umpire => {
            format!("It has {mp} MP left to its pursuer's {pursuers_mp}.")
        }
        Caught::Slower { mp, .. } if teller.knows(force.country) => {
            format!("It has {mp} MP left, and its pursuer has more.")
        }
        Caught::Slower { pursuers_mp, .. } => {
            format!("Its pursuer has {pursuers_mp} MP left, and it has fewer.")
        }
        Caught::Besieging => "A besieger that withdraws is always caught.".into(),
        Caught::Cornered => "Enemy troops or the ground close every way out.".into(),
        Caught::Followed => "The winner followed with more MP left.".into(),
    };
    Telling::new(DispatchKind::Caught, Weight::Notable, format!("{} cannot get away.", teller.force(force)))
        .because(why)
}

fn battle(
    teller: &Teller,
    sides: &[Side; 2],
    rolls: Option<&[Roll; 2]>,
    verdict: &Verdict,
    losses: &[Losses; 2],
) -> Telling {
    let country = |role: Role| teller.country(sides[role.index()].declared.country);
    let result = match verdict.grade {
        Grade::StandOff => {
            format!("It is a Stand Off, and {} must give up the field", country(verdict.loser))
        }
        grade => format!("{} wins a {} victory", country(verdict.loser.other()), grade.name()),
    };
    let [attacker, defender] = [&sides[0], &sides[1]].map(|side| teller.side(side));
    let text = format!(
        "Battle at {}: {attacker} attacks {}. {result}.",
        teller.here(),
        defender.trim_end_matches(',')
    );
    let mut telling = Telling::new(DispatchKind::Battle, Weight::Grave, text);
    for role in [Role::Attacker, Role::Defender] {
        let declared = &sides[role.index()].declared;
        let roll = rolls
            .map(|rolls| format!("; {}", teller.roll(declared.country, &rolls[role.index()])))
            .unwrap_or_default();
        telling = telling.because(format!("{}, {} points{roll}.", country(role), declared.points.rounded()));
    }
    let margin = |rolls: &[Roll; 2]| {
        format!("A margin of {} is {}.", rolls[0].total().abs_diff(rolls[1].total()), verdict.grade.name())
    };
    telling = telling.because(rolls.map_or("It was fought on the table.".into(), margin));
    for role in [verdict.loser.other(), verdict.loser] {
        let hurt = match verdict.routed {
            _ if role != verdict.loser => format!("{} casualties", verdict.winners_casualties.rounded()),
            Points::ZERO => format!("{} casualties", verdict.losers_casualties.rounded()),
            routed => {
                format!("{} casualties and {} routed", verdict.losers_casualties.rounded(), routed.rounded())
            }
        };
        telling = telling.because(format!(
            "{} has {hurt}: {}; the rest rejoin.",
            country(role),
            fates(&losses[role.index()])
        ));
    }
    telling
}

/// Lists losses in words, such as "90 dead and 115 captured".
fn fates(losses: &Losses) -> String {
    if losses.total().rounded() == Points::ZERO {
        return "none are lost".into();
    }
    let fates = losses.in_whole_points().into_iter().zip(["dead", "in hospital", "captured", "deserted"]);
    words::list(fates.filter(|fate| fate.0 > Points::ZERO).map(|(points, fate)| format!("{points} {fate}")))
}

fn booty(
    teller: &Teller,
    force: &Party,
    captor: CountryId,
    pieces: &[(Equipment, Option<u8>)],
    capture_on: u8,
) -> Telling {
    let taken: Vec<_> = pieces
        .iter()
        .filter(|(_, die)| die.is_none_or(|die| die <= capture_on))
        .map(|(kind, _)| *kind)
        .collect();
    let telling = if taken.is_empty() {
        Telling::new(
            DispatchKind::Equipment,
            Weight::Routine,
            format!("{} saves its equipment.", teller.force(force)),
        )
    } else {
        let text = format!(
            "{} captures {} from {} at {}.",
            teller.country(captor),
            Equipment::describe(&taken),
            teller.force(force),
            teller.here()
        );
        Telling::new(DispatchKind::Equipment, Weight::Notable, text)
    };
    let dice: Vec<_> =
        pieces.iter().filter_map(|(kind, die)| Some(format!("{} {}", kind.name(), (*die)?))).collect();
    if dice.is_empty() {
        telling
    } else {
        telling.because(format!("Captured on {}. Dice: {}.", faces(capture_on), dice.join(", ")))
    }
}
