//! The written history of a war, and the marks that a war leaves on the map.

use super::table::*;
use crate::campaign::UmpireRunOptions;
use crate::chart::MapMarkKind;
use crate::paper::DocumentBlock;

#[test]
fn a_history_keeps_the_enemys_secrets_until_the_war_ends() {
    let mut game = played_by("prague-1757", 6, |_| ComputerLevel::General);
    let prussia = Viewer::of(game.view(Viewer::Umpire).board.country_named("Prussia").unwrap());
    for _ in 0..12 {
        game.play(UmpireRunOptions::default());
    }
    let secrets = ["Army of Bohemia", "Daun takes the field", "Austrian veteran"];
    let so_far = game.history(prussia).to_string();
    assert!(so_far.contains("as far as it is known to Prussia") && so_far.contains("Battle "), "{so_far}");
    assert_eq!(secrets.iter().find(|it| so_far.contains(**it)), None);
    while game.play(UmpireRunOptions::default()) != WhyPlayStopped::Over {}
    let history = game.history(prussia);
    let text = history.to_string();
    let chapters = ["Summer 1757", "What turned it", "The generals", "The regiments", "is lifted"];
    assert_eq!(secrets.iter().chain(&chapters).find(|it| !text.contains(**it)), None, "{text}");
    let captions = history.0.iter().filter_map(|block| match block {
        DocumentBlock::Figure(_, caption) => caption.split([' ', ',']).nth(1),
        _ => None,
    });
    let count = |subject| captions.clone().filter(|it| *it == subject).count();
    let counts = ["marches", "battle", "score"].map(count);
    assert!(matches!(counts, [3, (3..), 1]), "{counts:?}");
}

#[test]
fn a_siege_and_an_open_aim_are_marked_for_the_side_that_has_them() {
    let table = table().fortress("Midfort", "Red", A, 1).garrison("Red", A, 50).army("Blue Army", A, 500);
    let mut trial = table.last_week(12).aims(&[aim("Blue", 4, "Take(\"Midfort\")")]).start();
    trial.order("Blue Army", ",Besiege").week();
    let marks = |country| {
        let marks = trial.game.picture(Viewer::of(trial.country(country))).marks;
        marks.into_iter().map(|mark| mark.kind).collect::<Vec<_>>()
    };
    assert!(matches!(
        marks("Blue")[..],
        [MapMarkKind::Siege { made: 0, .. }, MapMarkKind::Aim { points: 4 }]
    ));
    assert!(matches!(marks("Red")[..], [MapMarkKind::Siege { .. }]));
}

#[test]
fn men_are_given_in_round_figures() {
    let tables = crate::rules::bailey::tables::Tables::standard();
    assert_eq!(
        [0.4, 29.0, 194.85, 1240.0].map(|it| tables.men(points(it))),
        ["16", "1,160", "7,800", "49,600"]
    );
}
