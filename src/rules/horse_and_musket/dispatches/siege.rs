//! Phase 11.

use super::{
    super::{
        events::{Event, NoSiege, Summons},
        measures::Points,
    },
    Teller, Telling, faces,
};
use crate::{
    campaign::{CountryId, Weight},
    files::words,
};

pub(super) fn tell(teller: &Teller, event: &Event) -> Option<Telling> {
    let table = &teller.board.tables.siege;
    Some(match event {
        Event::SiegeLaid { besiegers, defenders, trenches_open } => {
            let deed = if *trenches_open { "opens trenches before" } else { "blockades" };
            let strengths = format!(
                "{} points against {} inside",
                besiegers.declared.points.rounded(),
                defenders.points.rounded()
            );
            Telling::new(
                "siege",
                Weight::Grave,
                format!("{} {deed} {}.", teller.side(besiegers), teller.here()),
            )
            .because(format!("{strengths}; trenches take {}.", table.trench_odds))
        }
        Event::NoSiege { force, why } => {
            let text = format!("{} cannot besiege {}.", teller.force(force), teller.here());
            Telling::new("no-siege", teller.weight_for(force.country), text).because(match why {
                NoSiege::Outnumbered { besiegers } => {
                    format!(
                        "A blockade takes {} against those inside, and its {besiegers} points are too few.",
                        table.blockade_odds
                    )
                }
                NoSiege::EnemyOutside => "The enemy is still in the field outside the walls.".into(),
                NoSiege::TooSmall => "It is no longer large enough to be an army.".into(),
            })
        }
        Event::SiegeLifted { by } => Telling::new(
            "siege",
            Weight::Notable,
            format!("The {} siege of {} is lifted.", teller.adjective(*by), teller.here()),
        ),
        Event::Trenches { by, roll, gained, damage, breach, casualties } => {
            let (place, whose) = (teller.here(), teller.adjective(*by));
            let (weight, text) = match (gained, roll) {
                (1.., _) if damage >= breach => {
                    (Weight::Notable, format!("The walls of {place} are breached."))
                }
                (1.., _) => {
                    let steps = words::count((*gained).into(), "step", "steps");
                    (
                        Weight::Routine,
                        format!(
                            "The {whose} trenches before {place} gain {steps}, making {damage} of the {breach} for a breach."
                        ),
                    )
                }
                (0, Some(_)) => (
                    Weight::Routine,
                    format!(
                        "The {whose} trenches before {place} stay at {damage} of the {breach} steps for a breach."
                    ),
                ),
                (0, None) if damage >= breach => {
                    (Weight::Routine, format!("The {whose} batteries keep the breach at {place} open."))
                }
                (0, None) => {
                    (Weight::Routine, format!("Without siege guns the walls of {place} cannot be breached."))
                }
            };
            let mut telling = Telling::new("trenches", weight, text);
            if let Some(roll) = roll.as_ref().filter(|_| teller.knows(*by)) {
                telling = telling.because(format!(
                    "{roll}; {} gains one step and {} two.",
                    table.one_step_from, table.two_steps_from
                ));
            }
            let shares = format!(
                "{}% and {}% of those inside",
                table.besiegers_casualties, table.defenders_casualties
            );
            telling.because(format!(
                "Casualties: besiegers {}, defenders {} ({shares}).",
                casualties[0], casualties[1]
            ))
        }
        Event::HeldOut { summons, .. } => {
            Telling::new("summons", Weight::Routine, format!("{} is summoned, and holds out.", teller.here()))
                .because(summoned(*summons))
        }
        Event::FortressTaken { from, by, holder, prisoners, summons } => {
            taken(teller, [*from, *by, *holder], *prisoners, *summons)
        }
        _ => return None,
    })
}

fn summoned(Summons { die, surrenders_on, is_breached }: Summons) -> String {
    let plight = if is_breached { "the walls breached" } else { "nothing left to eat" };
    format!("Die {die}; with {plight} it surrenders on {}.", faces(surrenders_on))
}

fn taken(
    teller: &Teller,
    [from, by, holder]: [CountryId; 3],
    prisoners: Points,
    summons: Option<Summons>,
) -> Telling {
    let (place, captor) = (teller.here(), teller.country(by));
    let restored =
        if holder == by { String::new() } else { format!(", and is restored to {}", teller.country(holder)) };
    match summons {
        _ if !teller.knows(from) && !teller.knows(by) => {
            Telling::new("capture", Weight::Notable, format!("{place} falls to {captor}{restored}."))
        }
        Some(summons) => {
            let text = format!(
                "{place} surrenders to {captor}{restored}. {} points march out as prisoners.",
                prisoners.rounded()
            );
            Telling::new("surrender", Weight::Grave, text).because(summoned(summons))
        }
        None => {
            Telling::new("capture", Weight::Grave, format!("{place} opens its gates to {captor}{restored}."))
                .because(format!("{} had left no troops in it.", teller.country(from)))
        }
    }
}
