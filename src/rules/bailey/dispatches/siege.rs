//! Dispatches about sieges, storms and engineers' work (phase 11).

use super::{DispatchText, DispatchWriter, faces};
use crate::campaign::{CountryId, DispatchKind, DispatchWeight};
use crate::files::english;
use crate::rules::bailey::events::{
    EngineeringWork, Event, ForceNamedInEvent, HowFortressWasTaken, NoSiegeReason, SallyRoll, SurrenderRoll,
};
use crate::rules::bailey::measures::Points;

pub(super) fn tell(teller: &DispatchWriter, event: &Event) -> Option<DispatchText> {
    let table = &teller.board.tables.siege;
    Some(match event {
        Event::SiegeLaid { besiegers, defenders, trenches_open } => {
            let deed = if *trenches_open { "opens trenches before" } else { "blockades" };
            let strengths = format!(
                "{} points against {} inside",
                besiegers.declared.points.rounded(),
                defenders.points.rounded()
            );
            DispatchText::new(
                DispatchKind::Siege,
                DispatchWeight::Grave,
                format!("{} {deed} {}.", teller.side(besiegers), teller.here()),
            )
            .because(format!("{strengths}; trenches take {}.", table.trench_odds))
        }
        Event::NoSiege { force, why } => {
            let in_brief = if matches!(why, NoSiegeReason::Outnumbered { .. }) {
                ", as there are too many inside"
            } else {
                ""
            };
            let text = format!("{} cannot besiege {}{in_brief}.", teller.force(force), teller.here());
            DispatchText::new(DispatchKind::NoSiege, teller.weight_for(force.country), text).because(
                match why {
                    NoSiegeReason::Outnumbered { besiegers } => {
                        format!(
                            "A blockade takes {} against those inside, and its {} points are too few.",
                            table.blockade_odds,
                            besiegers.rounded()
                        )
                    }
                    NoSiegeReason::EnemyOutside => {
                        "The enemy is still in the field outside the walls.".into()
                    }
                    NoSiegeReason::TooSmall => "It is no longer large enough to be an army.".into(),
                },
            )
        }
        Event::SiegeLifted { by } => DispatchText::new(
            DispatchKind::Siege,
            DispatchWeight::Notable,
            format!("The {} siege of {} is lifted.", teller.adjective(*by), teller.here()),
        ),
        Event::Trenches { by, roll, sally, gained, damage, breach, casualties } => {
            let place = teller.here();
            let whose = teller.adjective(*by);
            let (weight, text) = match (gained, roll) {
                (1.., _) if damage >= breach => {
                    (DispatchWeight::Notable, format!("The walls of {place} are breached."))
                }
                (1.., _) => {
                    let steps = english::count((*gained).into(), "step", "steps");
                    (
                        DispatchWeight::Routine,
                        format!(
                            "The {whose} trenches before {place} gain {steps}, making {damage} of the {breach} for a breach."
                        ),
                    )
                }
                (0, _) if sally.is_some_and(SallyRoll::succeeds) => (
                    DispatchWeight::Routine,
                    format!(
                        "The garrison of {place} sallies out and wrecks the week's work. The {whose} trenches stay at \
                         {damage} of the {breach} steps for a breach."
                    ),
                ),
                (0, Some(_)) => (
                    DispatchWeight::Routine,
                    format!(
                        "The {whose} trenches before {place} stay at {damage} of the {breach} steps for a breach."
                    ),
                ),
                (0, None) if damage >= breach => (
                    DispatchWeight::Routine,
                    format!("The {whose} batteries keep the breach at {place} open."),
                ),
                (0, None) => (
                    DispatchWeight::Routine,
                    format!("Without siege guns the walls of {place} cannot be breached."),
                ),
            };
            let mut telling = DispatchText::new(DispatchKind::Trenches, weight, text);
            if let Some(roll) = roll.as_ref().filter(|_| teller.knows(*by)) {
                telling = telling.because(format!(
                    "{roll}; {} gains one step and {} two.",
                    table.one_step_from, table.two_steps_from
                ));
            }
            if let Some(SallyRoll { die, succeeds_on }) = sally {
                telling = telling.because(format!(
                    "Die {die}; a sally by so many spoils the work on {}.",
                    faces(*succeeds_on)
                ));
            }
            let shares = format!(
                "{}% and {}% of those inside",
                table.besiegers_casualties, table.defenders_casualties
            );
            telling.because(format!(
                "Casualties: {} men of the besiegers and {} of the defenders ({shares}).",
                teller.men(casualties[0]),
                teller.men(casualties[1])
            ))
        }
        Event::HeldOut { summons, .. } => DispatchText::new(
            DispatchKind::Summons,
            DispatchWeight::Routine,
            format!("{} is summoned, and holds out.", teller.here()),
        )
        .because(summoned(*summons)),
        Event::FortressTaken { from, by, holder, defenders, how } => {
            taken(teller, [*from, *by, *holder], *defenders, *how)
        }
        Event::Paroled { country, points } => DispatchText::new(
            DispatchKind::Summons,
            DispatchWeight::Notable,
            format!(
                "{} points of {} troops are on parole, and may not serve again until the interphase.",
                points.rounded(),
                teller.adjective(*country)
            ),
        ),
        Event::Stormed { by, die, carried_from, casualties } => {
            let outcome = if die >= carried_from { "carries the walls" } else { "is thrown back" };
            DispatchText::new(
                DispatchKind::Storm,
                DispatchWeight::Grave,
                format!("The {} assault on {} {outcome}.", teller.adjective(*by), teller.here()),
            )
            .because(format!(
                "Die {die}; it takes {carried_from} or more. The stormers have {} men killed and wounded.",
                teller.men(*casualties)
            ))
        }
        Event::NoStorm { by, is_too_weak } => {
            let why = if *is_too_weak {
                format!("A storm takes {} against those inside.", table.storm_odds)
            } else {
                "Walls of that class must be breached first.".into()
            };
            DispatchText::new(
                DispatchKind::NoStorm,
                teller.weight_for(*by),
                format!("{} cannot be stormed, and the siege goes on.", teller.here()),
            )
            .because(why)
        }
        Event::Worked { force, work } => worked(teller, force, *work),
        _ => return None,
    })
}

fn worked(teller: &DispatchWriter, force: &ForceNamedInEvent, work: EngineeringWork) -> DispatchText {
    let map = &teller.board.map;
    let bridge = |far| format!("the bridge between {} and {}", teller.here(), map.name_of(far));
    let who = teller.force(force);
    let whose = teller.adjective(force.country);
    let weight = teller.weight_for(force.country);
    match work {
        EngineeringWork::Entrenched => DispatchText::new(
            DispatchKind::Works,
            weight,
            format!("{who} is entrenched at {}.", teller.here()),
        )
        .because(format!("It adds {} in defence until it moves.", teller.board.tables.battle.entrenched)),
        EngineeringWork::Rebuilding(far) => DispatchText::new(
            DispatchKind::Works,
            DispatchWeight::Routine,
            format!("{who} is at work on {}.", bridge(far)),
        ),
        EngineeringWork::BridgeBroken(far) => DispatchText::new(
            DispatchKind::Works,
            DispatchWeight::Notable,
            format!("{whose} engineers break {}.", bridge(far)),
        )
        .because("Only pontoons cross there until it is rebuilt."),
        EngineeringWork::BridgeRebuilt(far) => DispatchText::new(
            DispatchKind::Works,
            DispatchWeight::Notable,
            format!("{whose} engineers rebuild {}.", bridge(far)),
        ),
    }
}

fn summoned(SurrenderRoll { die, surrenders_on, is_breached, is_early, honours }: SurrenderRoll) -> String {
    let plight = match (is_breached, is_early) {
        (true, _) => "the walls breached",
        (false, true) => "the trenches half way to a breach",
        (false, false) => "nothing left to eat",
    };
    let terms = if honours.is_some() { " and the honours of war offered," } else { "" };
    format!("Die {die}; with {plight}{terms} it surrenders on {}.", faces(surrenders_on))
}

fn taken(
    teller: &DispatchWriter,
    [from, by, holder]: [CountryId; 3],
    defenders: Points,
    how: HowFortressWasTaken,
) -> DispatchText {
    let place = teller.here();
    let captor = teller.country(by);
    let defenders = teller.men(defenders);
    let restored =
        if holder == by { String::new() } else { format!(", and is restored to {}", teller.country(holder)) };
    match how {
        _ if !teller.knows(from) && !teller.knows(by) => DispatchText::new(
            DispatchKind::Capture,
            DispatchWeight::Notable,
            format!("{place} falls to {captor}{restored}."),
        ),
        HowFortressWasTaken::Surrendered(summons) => {
            let fate = if summons.honours.is_some() { "with the honours of war" } else { "as prisoners" };
            let text = format!("{place} surrenders to {captor}{restored}. {defenders} men march out {fate}.");
            DispatchText::new(DispatchKind::Surrender, DispatchWeight::Grave, text).because(summoned(summons))
        }
        HowFortressWasTaken::Stormed => DispatchText::new(
            DispatchKind::Capture,
            DispatchWeight::Grave,
            format!("{place} falls to {captor} by storm{restored}. {defenders} men are prisoners."),
        ),
        HowFortressWasTaken::Undefended => DispatchText::new(
            DispatchKind::Capture,
            DispatchWeight::Grave,
            format!("{place} opens its gates to {captor}{restored}."),
        )
        .because(format!("{} had no troops in it.", teller.country(from))),
    }
}
