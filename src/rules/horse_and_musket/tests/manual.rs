//! The rulebook's tables and figures are those of the rules file.

use super::super::{
    board::Territory,
    calendar::Season,
    pieces::{Arm, Equipment},
    reckoning::battle::Grade,
    roll::signed,
    tables::{Going, Sequel, Tables},
};
use crate::{files::words, map::FortressClass};

const RULEBOOK: &str = include_str!("../../../../docs/rules.md");

fn assert_printed(expected: impl IntoIterator<Item = String>) {
    for text in expected {
        assert!(RULEBOOK.contains(&text), "docs/rules.md lacks: {text}");
    }
}

fn sign(value: i8) -> String {
    signed(value.into())
}

fn joined(values: impl IntoIterator<Item = impl ToString>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
}

/// "9, 6 or 3"
fn by_class(value: impl Fn(FortressClass) -> String) -> String {
    words::list(FortressClass::ALL.iter().copied().map(value)).replace(" and ", " or ")
}

#[test]
fn marching_and_desertion() {
    let Tables { march, desertion, weather, .. } = Tables::standard();
    let goings = [
        ("Open", Going::Open),
        ("Hills, or woods", Going::HillsOrWoods),
        ("Hills and woods", Going::HillsAndWoods),
        ("Forest, or mountains", Going::ForestOrMountains),
    ];
    assert_printed(goings.map(|(name, going)| {
        let across = march.across_country[going].map_or("impassable".into(), |mp| mp.to_string());
        format!("| {name} | {across} | {} |", march.by_road[going])
    }));
    assert_printed(Territory::ALL.iter().map(|&land| {
        format!("| {} | {}% | {}% |", land.spelling(), desertion.bivouacked[land], desertion.marching[land])
    }));
    let rain = |season| desertion.rain[season];
    assert_printed([
        format!("has {} MP, or {} if", march.allowance, march.cavalry_allowance),
        format!(
            "loses {} for each battle, {} for rain, {} for snow, {} for half rations, {} for being out of supply, and {} for siege guns",
            march.battle * -1,
            march.rain * -1,
            march.snow * -1,
            march.half_rations * -1,
            march.out_of_supply * -1,
            march.siege_guns * -1
        ),
        format!("{} more at a bridge and {} more by pontoons", march.bridge, march.pontoons),
        format!(
            "rain on 1 to {} in spring and autumn and on 1 to {} in summer; in winter, snow on 1 to {} and rain on {} to {}",
            weather.spring.rain,
            weather.summer.rain,
            weather.winter.snow,
            weather.winter.snow + 1,
            weather.winter.rain
        ),
        format!(
            "Add {} for rain in summer, {} in spring or autumn and {} in winter; {} for snow; {} for half rations; and {} for",
            rain(Season::Summer),
            rain(Season::Autumn),
            rain(Season::Winter),
            desertion.snow,
            desertion.half_rations,
            desertion.out_of_supply
        ),
    ]);
}

#[test]
fn battle_and_extrication() {
    let Tables { battle, extrication, .. } = Tables::standard();
    assert_printed(Grade::ALL.iter().map(|&grade| {
        let row = &battle.grades[grade];
        let routed = if row.routed.0 == 0 { String::new() } else { format!("{}% ", row.routed) };
        format!("| {} | {}% | {routed}| {}% |", grade.name(), row.loser, row.winner)
    }));
    assert_printed(Grade::ALL.iter().map(|&grade| format!("\n| {} ", battle.grades[grade].margin)));
    assert_printed(extrication.results.iter().filter(|row| row.then != Sequel::Surrender).map(|row| {
        let loss = if row.loss.0 == 0 { "none".into() } else { format!("{}%", row.loss) };
        let line = RULEBOOK
            .lines()
            .rfind(|line| line.starts_with(&format!("| {} ", sign(row.from).trim_start_matches('+'))))
            .unwrap();
        assert!(line.contains(&format!("| {loss} |")), "{line}");
        format!("{}| 1 to {} |", &line[..line.trim_end_matches('|').rfind('|').unwrap()], row.capture_on)
    }));
    assert_printed([
        format!(
            "{} | {} |",
            joined(battle.odds.iter().map(|it| it.0)),
            joined(battle.odds.iter().map(|it| sign(it.1)))
        ),
        format!(
            "Decisive | {} |",
            joined(Grade::ALL.iter().map(|&grade| sign(battle.grades[grade].extrication)))
        ),
        format!("At {} in fighting value", battle.surrender_odds),
        format!("Defending entrenched | {} |", sign(battle.entrenched)),
        format!("over a river | {} |", sign(battle.river)),
        format!("out of supply | {}; {} |", sign(battle.half_rations), sign(battle.out_of_supply)),
        format!("at night | {} |", sign(extrication.night)),
        format!("battalions in reserve | {} |", sign(extrication.two_reserve_battalions)),
        format!("regiments in reserve | {} |", sign(extrication.reserve_regiment)),
        format!("winner used | {} |", sign(extrication.winners_used_regiment)),
        format!("has in reserve | {} |", sign(extrication.winners_reserve_regiment)),
    ]);
}

#[test]
fn troops_sieges_supply_and_the_interphase() {
    let Tables { troops, siege, supply, interphase, score, .. } = Tables::standard();
    let size = |arm| troops.full_strength[arm];
    let price = |kind| interphase.prices[kind];
    assert_printed([
        format!(
            "battalion has {}, a cavalry regiment {} and a battery {}",
            size(Arm::Foot),
            size(Arm::Horse),
            size(Arm::Guns)
        ),
        format!("over {} points is an army", troops.largest_detachment),
        format!("{} gains a step and {} two", siege.one_step_from, siege.two_steps_from),
        format!("A breach takes {} steps", by_class(|class| siege.breach[class].to_string())),
        format!(
            "besiegers {}%, and the defenders {}%",
            siege.besiegers_casualties, siege.defenders_casualties
        ),
        format!("A breach is carried on {} or more", siege.storm_breach.from),
        format!("up to {} MP from", supply.line),
        format!("holds {} point-weeks", supply.train),
        format!("stores of {} point-weeks", by_class(|class| supply.stores[class].to_string())),
        format!("yields {} points", by_class(|class| interphase.levy[class].to_string())),
        format!("scores {} by class", by_class(|class| score[class].to_string())),
        format!("siege guns ({}), engineers ({})", price(Equipment::SiegeGuns), price(Equipment::Engineers)),
        format!("raised to {}% of", interphase.ceiling),
    ]);
}
