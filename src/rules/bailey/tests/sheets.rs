use super::table::*;

fn trial() -> TestCampaign {
    table()
        .highway()
        .fortress("Bad Münster", "Red", E, 3)
        .army("Blue Army", A, 1000)
        .army("Blue Corps", A, 300)
        .start()
}

fn sheet_of(trial: &TestCampaign) -> String {
    trial.game.sheet(trial.country("Blue"))
}

#[test]
fn every_way_of_writing_an_order_reads_alike() {
    let read = |csv: &str| {
        let mut trial = trial();
        trial.sheet("Blue", csv).unwrap();
        trial.view("Blue").sheet
    };
    let clean = read(
        "Force,Hex,Type,Route,Order,On contact,Rations\nBlue Army,0505,Army,0506 0507 0508 0509,Besiege,Fight,Full",
    );
    assert_eq!(clean.orders[0].1.route.len(), 4);
    for csv in [
        "force;route;order;on contact;hex\nBLUE ARMY;506 507 508 509;besiege;FIGHT;505",
        "Orders for week 1\n\n,,,\nOrder\tOn Contact\tRoute\tForce\tNotes\n\n Besiege \tfight\tbad munster\t blue army \tgo!\n\t\t\t\t\n",
        "sep=,\nForce,Route,Order,On contact\nBlue Army,\"0505, 0507 > Bad Münster\",Besiege,Fight",
    ] {
        assert_eq!(read(csv), clean, "{csv}");
    }
}

#[test]
fn a_printed_sheet_reads_back_unchanged() {
    let mut trial = trial();
    trial.sheet("Blue", "Force,From,Takes,Route,On contact,Rations\n=SUM(A1),Blue Army,3 foot + supply train,0507,Fight at 3:2,Half\nBlue Army,Blue Corps,all,,,").unwrap();
    let printed = sheet_of(&trial);
    assert!(printed.contains("\n'=SUM(A1),0505,Detachment,0506 0507,March,Fight at 3:2,Half,"), "{printed}");
    let mut fresh = self::trial();
    fresh.sheet("Blue", &printed).unwrap();
    assert_eq!(sheet_of(&fresh), printed);
    assert_eq!(fresh.week().hex("=SUM(A1)"), C);
}

#[test]
fn a_force_that_is_left_out_keeps_its_orders() {
    let mut trial = trial();
    trial.march("Blue Army", &["0116"], "").week().march("Blue Corps", &[B], "");
    let before = trial.hex("Blue Army");
    assert_ne!(trial.week().hex("Blue Army"), before);
}

#[test]
fn all_of_a_sheets_errors_come_at_once_and_nothing_changes() {
    let mut trial = trial();
    let before = trial.game.to_save();
    let csv = "Force,Hex,Type,Route,Order\nBlue Armi,,,,\n\nBlue Army,0506,Garrison,Northbee,Skirmish\nBlue Corps,,,0506,Hold\nBlue Corps,,,9999,";
    assert_eq!(
        trial.sheet("Blue", csv).unwrap_err().replace("error: orders.csv: ", "").lines().collect::<Vec<_>>(),
        [
            "line 2, Force: there is no force of yours called \"Blue Armi\"; did you mean \"Blue Army\"?",
            "line 4, Hex: Blue Army is in 0505, not 0506",
            "line 4, Type: Blue Army is of type Army, not Garrison",
            "line 4, Order: there is no order \"Skirmish\"; choose from March, Hold, Besiege, Inside, Storm, Sortie, Intercept, Entrench, BreakBridge, RebuildBridge, Surrender, Barge, Sail",
            "line 4, Route: there is no place \"Northbee\"; did you mean \"Northby\"?",
            "line 5, Order: Blue Corps is told both to hold and to march; clear the route or change the order",
            "line 6, Force: Blue Corps already has orders on line 5",
            "line 6, Route: hex 9999 is off the map, which runs from 0101 to 0916",
        ]
    );
    assert!(trial.game.to_save() == before);
}

#[test]
fn a_sheet_for_another_week_or_campaign_is_refused() {
    let mut trial = trial();
    let printed = sheet_of(&trial);
    let mut other = table().army("Blue Army", A, 1000).start_with_seed(2).unwrap();
    assert!(other.sheet("Blue", &printed).unwrap_err().contains("line 2, Campaign"));
    assert!(trial.week().sheet("Blue", &printed).unwrap_err().contains("it is now Summer 1757, week 2"));
}

#[test]
fn a_broken_header_is_explained() {
    for (csv, cause) in [
        ("Force,Hex\nBlue Army,0505", "line 1: the header needs a column for Route"),
        ("", "needs a column for Force and Route"),
        ("Force,Route,Ratoins", "did you mean \"Rations\""),
        ("Force,Route\nBlue Army,0506,0507", "line 2: the row has more cells"),
    ] {
        let refusal = trial().sheet("Blue", csv).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn no_orders_are_taken_while_the_week_is_paused() {
    let mut trial = table().army("Blue Army", A, 500).army("Red Army", B, 500).start();
    assert_eq!(trial.march("Blue Army", &[B], "").play(), WhyPlayStopped::Waiting);
    assert_eq!(trial.game.hand_in(trial.country("Blue"), Default::default()), Err(Refusal::WeekUnderWay));
    let id = trial.view("Blue").decisions[0].id;
    assert_eq!(
        trial.game.answer(trial.country("Red"), id, DecisionAnswer::Choice(DecisionChoice::Fight)),
        Err(Refusal::NoSuchDecision(id))
    );
}

#[test]
fn a_transfers_hex_and_type_are_checked_too() {
    let refusal =
        trial().sheet("Blue", "Force,Hex,Route,From,Takes\nVan,0101,,Blue Army,1 foot").unwrap_err();
    assert!(refusal.contains("line 2, Hex: Van is in 0505"), "{refusal}");
}

#[test]
fn a_column_that_is_absent_leaves_its_setting_alone_and_a_blank_cell_resets_it() {
    let mut trial = trial();
    trial
        .sheet("Blue", "Force,Route,Action,Contact,Rations\nBlue Army,Bad Münster,Besiege,Fight,Half")
        .unwrap();
    let mut after = |csv: &str| {
        trial.sheet("Blue", csv).unwrap();
        let orders = trial.view("Blue").sheet.orders.remove(0).1;
        format!("{} {} {}", orders.order.name(), orders.on_contact, orders.rations.spelling())
    };
    assert_eq!(after("Force,Route\nBlue Army,0507 Bad Münster"), "Besiege Fight Half");
    assert_eq!(after("Force,Route,Task\nBlue Army,0507,Cover the ford"), "March Fight Half");
    assert_eq!(after("Force,Route,On contact\nBlue Army,0507,"), "March Ask Half");
}

#[test]
fn a_sheet_that_would_be_misread_is_refused() {
    let for_red = trial().game.sheet(trial().country("Blue")).replace(",Blue\n", ",Red\n");
    for (csv, cause) in [
        ("Force,Route\nBlue Army,\"0506,051\"", "the decimal number 0506,051"),
        ("Force,Route\nBlue Army,506.507", "the decimal number 506.507"),
        ("Force,Route,When we meet\nBlue Army,0506,withdraw", "\"withdraw\" is under \"When we meet\""),
        (&for_red, "the sheet is for Red, and not for Blue"),
    ] {
        let refusal = trial().sheet("Blue", csv).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
