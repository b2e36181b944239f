//! Dispatches about flotillas, fleets and sea battles.

use super::{DispatchText, DispatchWriter, faces};
use crate::campaign::{DispatchKind, DispatchWeight};
use crate::files::english;
use crate::rules::bailey::calendar::SeaWeather;
use crate::rules::bailey::events::{Event, NavalSide, RiverBlocker};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::ForceKind;
use crate::rules::bailey::reckoning::voyage::Berth;
use crate::rules::bailey::roll::ModifiedRoll;

fn ships(count: u16) -> String {
    english::count(count.into(), "ship", "ships")
}

pub(super) fn tell(teller: &DispatchWriter, event: &Event) -> Option<DispatchText> {
    let map = &teller.board.map;
    let here = || teller.here();
    Some(match event {
        Event::Boarded { force, vessel } => {
            let text = format!("{} boards {} at {}.", teller.force(force), vessel.name, here());
            DispatchText::new(DispatchKind::Boarding, DispatchWeight::Routine, text)
                .because("Boarding ends its week, so it cannot land before the next.")
        }
        Event::Sailed { vessel, course, allowance, mp_left, has_arrived, .. } => {
            let (way, distance) = match course.last() {
                Some(&Berth::River(side)) => (
                    format!("follows the {} to", map.river_at(side).map_or("river", |river| &river.name)),
                    english::count(course.len(), "hexside", "hexsides"),
                ),
                _ => ("sails to".into(), english::count(course.len(), "hex", "hexes")),
            };
            let weight =
                if *has_arrived { teller.weight_for(vessel.country) } else { DispatchWeight::Routine };
            DispatchText::new(
                DispatchKind::Voyage,
                weight,
                format!("{} {way} {}.", teller.force(vessel), here()),
            )
            .because(format!("{distance} on {allowance}, with {mp_left} left."))
        }
        Event::Landed { force, vessel } => {
            let text = format!("{} lands from {} at {}.", teller.force(force), vessel.name, here());
            DispatchText::new(DispatchKind::Landing, teller.weight_for(force.country), text)
        }
        Event::LeftBehind { force } => {
            let text = format!("{} stays at {}, and its passage is cancelled.", teller.force(force), here());
            DispatchText::new(DispatchKind::Halt, teller.weight_for(force.country), text)
                .because("Its vessel is gone, full, or bound elsewhere.")
        }
        Event::RiverClosed { vessel, by } => {
            let text = format!(
                "{} finds the river closed at {}, and its route is cancelled.",
                teller.force(vessel),
                here()
            );
            DispatchText::new(DispatchKind::Halt, teller.weight_for(vessel.country), text).because(
                match *by {
                    RiverBlocker::Fortress(hex) => {
                        format!("The guns of {} command the river until it is besieged.", map.name_of(hex))
                    }
                    RiverBlocker::Bridge(hex) => format!(
                        "Enemy troops hold the bridge from {}, and no friend is beside it.",
                        map.name_of(hex)
                    ),
                },
            )
        }
        Event::SeaWeather { die, weather } => sea_weather(teller, *die, *weather),
        Event::Blockaded { fleet, slipped_out } => {
            let (kind, deed, why) = if *slipped_out {
                (DispatchKind::Voyage, "slips out of", "A blockade does not hold in a storm.")
            } else {
                (
                    DispatchKind::Halt,
                    "cannot leave",
                    "In a calm it can neither fight the blockader nor get past.",
                )
            };
            let text = format!("{} {deed} {}.", teller.force(fleet), here());
            DispatchText::new(kind, teller.weight_for(fleet.country), text).because(why)
        }
        Event::WeatheredStorm { fleet, ships: count, lost, drowned } => {
            let (weight, fate) = match (*lost, *drowned) {
                (0, _) => (DispatchWeight::Routine, "rides out the storm".into()),
                (lost, Points::ZERO) => {
                    (teller.weight_for(fleet.country), format!("loses {} in the storm", ships(lost)))
                }
                (lost, drowned) => (
                    teller.weight_for(fleet.country),
                    format!("loses {} in the storm, with {} points aboard", ships(lost), drowned.rounded()),
                ),
            };
            let sinks_on = faces(teller.board.tables.sea_weather.sinks_on);
            DispatchText::new(DispatchKind::Sea, weight, format!("{} {fate}.", teller.force(fleet)))
                .because(format!("It had {} at sea, and each sinks on {sinks_on}.", ships(*count)))
        }
        Event::SeaContact { sides } => contact(teller, sides),
        Event::SeaBattle { sides, rolls, ships_lost, drowned } => {
            battle(teller, sides, rolls, *ships_lost, *drowned)
        }
        Event::Prize { vessel, ships: count, captor, die, capture_on } => {
            let size = if vessel.kind == ForceKind::Fleet {
                format!(", of {},", ships(*count))
            } else {
                String::new()
            };
            let (weight, text) = match die {
                Some(die) if die > capture_on => {
                    (DispatchWeight::Routine, format!("{} gets clear.", teller.force(vessel)))
                }
                _ => (
                    DispatchWeight::Notable,
                    format!(
                        "{} takes {}{size} at {}.",
                        teller.country(*captor),
                        teller.force(vessel),
                        here()
                    ),
                ),
            };
            DispatchText::new(DispatchKind::Prize, weight, text).because(match die {
                Some(die) => {
                    format!("Die {die}; barges beside a beaten army are captured on {}.", faces(*capture_on))
                }
                None => "A vessel falls with its fortress, or with an army that cannot be extricated.".into(),
            })
        }
        _ => return None,
    })
}

fn sea_weather(teller: &DispatchWriter, die: u8, weather: SeaWeather) -> DispatchText {
    let map = &teller.board.map;
    let sea = map.sea_at(teller.hex).map_or("at sea".into(), |sea| map.where_is_sea(sea));
    let (kind, name, effect) = match weather {
        SeaWeather::Fair => (DispatchKind::Fair, "Fair weather", ""),
        SeaWeather::Calm => (DispatchKind::Weather, "A calm", " Fleets are slowed, and do not fight."),
        SeaWeather::Storm => {
            (DispatchKind::Weather, "A storm", " Fleets do not fight, and ships at sea may sink.")
        }
    };
    let season = teller.date.season().spelling().to_lowercase();
    DispatchText::new(kind, DispatchWeight::Routine, format!("{name} {sea}."))
        .because(format!("Weather die {die}, in {season}.{effect}"))
}

fn contact(teller: &DispatchWriter, [first, second]: &[NavalSide; 2]) -> DispatchText {
    let (ours, theirs) = if teller.knows(first.flagship.country) { (first, second) } else { (second, first) };
    let text = format!(
        "{} meets {} at sea, in {}.",
        teller.force(&ours.flagship),
        teller.force(&theirs.flagship),
        teller.here()
    );
    let declares = |side: &NavalSide| {
        format!("{} declares {}.", teller.country(side.flagship.country), ships(side.ships))
    };
    DispatchText::new(DispatchKind::Contact, DispatchWeight::Notable, text)
        .because(declares(ours))
        .because(declares(theirs))
}

fn battle(
    teller: &DispatchWriter,
    sides: &[NavalSide; 2],
    rolls: &[ModifiedRoll; 2],
    lost: [u16; 2],
    drowned: [Points; 2],
) -> DispatchText {
    let country = |side: usize| teller.country(sides[side].flagship.country);
    let margin = rolls[0].total() - rolls[1].total();
    let table = &teller.board.tables.fleets;
    let loser = if margin > 0 { 1 } else { 0 };
    let result = match margin {
        0 => "It is drawn, and both fleets stay".into(),
        _ if lost[loser] == sides[loser].ships => {
            format!("{} wins, and sinks every ship", country(1 - loser))
        }
        _ => format!("{} wins", country(1 - loser)),
    };
    let [first, second] = [0, 1].map(|side| teller.force(&sides[side].flagship));
    let text = format!("Battle at sea in {}: {first} engages {second}. {result}.", teller.here());
    let mut telling = DispatchText::new(DispatchKind::Battle, DispatchWeight::Grave, text);
    for side in [0, 1] {
        let is_known = drowned[side] > Points::ZERO && teller.knows(sides[side].flagship.country);
        let troops = if is_known {
            format!(", with {} points aboard", drowned[side].rounded())
        } else {
            String::new()
        };
        let size = ships(sides[side].ships);
        let loss = ships(lost[side]);
        telling =
            telling.because(format!("{}, {size}; {}. It loses {loss}{troops}.", country(side), rolls[side]));
    }
    telling.because(format!(
        "The loser loses {}% of its ships for each point of margin, and the winner one for every {} of those.",
        table.loss, table.exchange
    ))
}
