//! The umpire's changes, seats that change hands, and countries with several players.

use super::table::*;
use crate::files::SourceFile;
use crate::rules::bailey::amendments::VERBS;

fn trial() -> TestCampaign {
    let table = table()
        .highway()
        .bridge("0507/0508")
        .country("Green", "West", "Weston", "0209")
        .garrison("Red", "0514", 200);
    table.army("Blue Army", A, 1000).army("Blue Corps", A, 300).army("Red Army", H, 500).start()
}

fn amend(trial: &mut TestCampaign, change: &str) -> Result<String, String> {
    trial.game.amend(&change.split('|').collect::<Vec<_>>())
}

#[test]
fn each_change_takes_effect_is_journalled_and_keeps_the_accounts() {
    type Sign = fn(&TestCampaign) -> bool;
    let changes: [(&str, Sign); 18] = [
        ("move|blue army|507", |it| it.hex("Blue Army") == C),
        ("raise|Red|Levy|Southam|2 foot, engineers", |it| {
            it.find("Levy").is_some_and(|levy| levy.points() == points(100.0))
        }),
        ("add|Blue Army|siege guns", |it| it.force("Blue Army").has(Equipment::SiegeGuns)),
        ("take|Blue Army|2 foot", |it| it.points("Blue Army") == points(900.0)),
        ("remove|Blue Corps", |it| it.find("Blue Corps").is_none()),
        ("points|Blue Army|1,234.5", |it| it.points("Blue Army") == points(1234.5)),
        ("supply|Blue Army|out", |it| it.force("Blue Army").condition.supply == SupplyState::Out),
        ("release|Red Army", |it| it.force("Red Army").condition.compulsion.is_none()),
        ("rename|Blue Corps|Van", |it| it.find("Van").is_some()),
        ("commander|Blue Army|Saxe +2", |it| {
            it.force("Blue Army").banner.commanders.first().is_some_and(|chief| chief.rating == 2)
        }),
        ("holder|Weston|Blue", |it| it.fortress("Weston").holder == it.country("Blue")),
        ("stores|Northby|10", |it| it.fortress("Northby").stores == points(10.0)),
        ("damage|Northby|4", |it| it.fortress("Northby").damage == 4),
        ("bridge|0507/0508|broken", |it| it.view("Red").war.broken_bridges.len() == 1),
        ("alliance|Green|North", |it| it.view("Red").war.are_allied(it.country("Green"), it.country("Blue"))),
        ("seat|Red|book", |it| {
            it.game.seating("Red").unwrap().seat == CountryController::Computer(ComputerLevel::Book)
        }),
        ("player|Blue Corps|Ann", |it| it.view("Blue").deputies(it.country("Blue")).len() == 1),
        ("rule|march.allowance|5", |it| it.view("Red").board.tables.march.allowance == mp(5.0)),
    ];
    for ((change, holds), verb) in changes.into_iter().zip(VERBS) {
        let mut trial = trial();
        trial.rig("Red Army", |army| army.condition.compulsion = Some(ForcedRetreatOrRest::RetreatToCity));
        assert!(change.starts_with(verb.name) && !holds(&trial), "{change}");
        amend(&mut trial, change).unwrap();
        trial.game = reloaded(&trial.game);
        assert!(holds(&trial) && trial.story(None).contains("umpire"), "{change}: {}", trial.story(None));
        trial.weeks(2);
    }
}

#[test]
fn a_refused_change_says_why_and_alters_nothing() {
    let mut trial = trial();
    let before = trial.game.to_save();
    for (change, cause) in [
        ("mvoe|Blue Army|0507", "choose from move"),
        ("move|Blue Army", "takes: force; place"),
        ("move|Blue Armi|0507", "did you mean \"Blue Army\""),
        ("move|Red 0514 Garrison|0507", "a garrison stays"),
        ("take|Blue Corps|7 foot", "cannot spare 7 foot"),
        ("points|Blue Army|-3", "not a number"),
        ("rule|march.by_road.open|0", "must cost something"),
    ] {
        let refusal = amend(&mut trial, change).unwrap_err();
        assert!(refusal.contains(cause) && trial.game.to_save() == before, "{refusal}");
    }
}

#[test]
fn a_change_to_a_force_is_kept_from_its_enemies_and_voids_orders_that_it_spoils() {
    let mut trial = trial();
    trial.march("Red Army", &[G], "");
    assert!(amend(&mut trial, "move|Red Army|0114").unwrap().contains("orders for this week are void"));
    assert!(trial.story(Some("Red")).contains("0114") && !trial.story(Some("Blue")).contains("0114"));
}

#[test]
fn a_caretaker_keeps_routes_and_sieges_going_and_starts_nothing() {
    let table = table().highway().garrison("Red", "0514", 200).army_with(
        "Blue Army",
        F,
        1000,
        "SiegeGuns, SupplyTrain, SupplyTrain",
    );
    let mut trial = table.army("Blue Corps", A, 900).start();
    amend(trial.order("Blue Army", "Southam,Besiege"), "seat|Blue|caretaker").unwrap();
    trial.dice(RollPurpose::Trenches, 1).week().week().week();
    assert!(trial.fortress("Southam").siege.is_some() && trial.hex("Blue Corps") == A);
    amend(&mut trial, "seat|Blue|player").unwrap();
    assert_eq!(trial.march("Blue Corps", &[B], "").week().hex("Blue Corps"), B);
}

#[test]
fn a_week_that_waits_for_a_dropout_goes_on_when_the_seat_changes_hands() {
    for seat in ["caretaker", "book"] {
        let mut trial = table().army("Blue Army", A, 500).army("Red Army", B, 500).start();
        assert_eq!(trial.march("Blue Army", &[B], "Fight").play(), WhyPlayStopped::Waiting);
        amend(&mut trial, &format!("seat|Red|{seat}")).unwrap();
        trial.week();
    }
}

#[test]
fn players_who_share_a_country_each_order_only_their_own_forces() {
    let mut trial = trial();
    amend(&mut trial, "player|Blue Corps|Ann").unwrap();
    let blue = trial.game.seating("Blue").unwrap();
    let [ann, chief] = ["ann", "Blue"].map(|player| trial.game.seat_of(&blue, Some(player)).unwrap());
    let sheet = trial.game.sheet_for(ann).unwrap().csv();
    assert!(sheet.contains("Blue Corps") && !sheet.contains("Blue Army"));
    let mut hand_in = |seat, row| {
        let sheet = SourceFile::new("orders.csv", format!("Force,Route\n{row}"));
        trial.game.hand_in_sheet_for(seat, &sheet).map_err(|problems| problems.to_string())
    };
    assert!(hand_in(ann, "Blue Army,0506").unwrap_err().contains("another player leads Blue Army"));
    assert!(hand_in(chief, "Blue Corps,0506").unwrap_err().contains("another player leads Blue Corps"));
    hand_in(ann, "Blue Corps,0507").unwrap();
    assert!(trial.game.order_writers().contains(&("Blue".into(), false)));
    assert!(trial.game.order_writers().contains(&("Ann".into(), true)));
    let sheet = SourceFile::new("orders.csv", "Force,Route\nBlue Army,0506");
    trial.game.hand_in_sheet_for(chief, &sheet).unwrap();
    // Each sees only the orders for their own forces.
    for (seat, force) in [(ann, "Blue Corps"), (chief, "Blue Army")] {
        let view = trial.game.view(Viewer::Seat(seat));
        let ordered: Vec<_> =
            view.sheet.orders.iter().map(|(id, _)| &**view.force(*id).unwrap().name()).collect();
        assert_eq!(ordered, [force]);
        assert!(trial.game.orders_in_brief(seat).iter().all(|line| line.starts_with(force)));
    }
    // Ann's sheet says whose it is, so it cannot cancel the chief's transfer.
    trial.sheet("Blue", "Force,From,Takes,Route\nVan,Blue Army,2 foot,").unwrap();
    trial.sheet("Blue", &trial.game.sheet_for(ann).unwrap().csv()).unwrap();
    assert_eq!(trial.view("Blue").sheet.transfers.len(), 1);
    trial.week();
    assert_eq!([trial.hex("Blue Army"), trial.hex("Blue Corps")], [B, C]);
}

#[test]
fn an_old_secret_stays_with_those_who_shared_it_when_an_alliance_changes() {
    let mut trial = table().army("Blue Army", "0505", 600).army("Red Army", "0507", 600).start();
    trial.march("Blue Army", &["0506"], "Fight").march("Red Army", &["0506"], "Fight").week();
    let blue = Viewer::of(trial.country("Blue"));
    let told = trial.game.dispatches(blue, 0);
    let battle = told.iter().find(|it| it.kind == DispatchKind::Battle).unwrap();
    assert!(battle.text.contains("Blue Army") && !battle.text.contains("Red Army"), "{}", battle.text);
    let alliance = trial.game.seating("Blue").unwrap().alliance;
    amend(&mut trial, &format!("alliance|Red|{alliance}")).unwrap();
    assert_eq!(reloaded(&trial.game).dispatches(blue, 0)[..told.len()], told);
}
