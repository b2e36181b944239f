use super::table::*;

fn hand_over(trial: &mut TestCampaign, rows: &str) -> Result<(), String> {
    trial.sheet("Blue", &format!("Force,From,Takes,Route\n{rows}"))
}

#[test]
fn a_new_force_marches_in_the_week_that_it_is_split_off() {
    let army = format!(
        "units: [{}], equipment: [Engineers], commander: (name: \"Chief\", rating: 1), generals: [(name: \"Junior\", rating: 0)]",
        foot(1000)
    );
    let mut trial = table().force("Blue Army", A, &army).start();
    hand_over(&mut trial, "Vanguard,Blue Army,4 foot + engineers + junior,0507").unwrap();
    let vanguard = trial.manoeuvre().force("Vanguard");
    assert_eq!(
        (trial.hex("Vanguard").as_str(), vanguard.points(), trial.points("Blue Army")),
        (C, points(200.0), points(800.0))
    );
    assert_eq!(
        (vanguard.equipment(), &*vanguard.banner.commanders[0].name),
        (vec![Equipment::Engineers], "Junior")
    );
}

#[test]
fn merging_keeps_the_worse_supply_and_any_retreat() {
    let mut trial = table().army("Blue Army", E, 1000).army("Blue Corps", E, 300).start();
    trial.rig("Blue Corps", |corps| {
        corps.condition.supply = SupplyState::HalfRations;
        corps.condition.compulsion = Some(ForcedRetreatOrRest::Retreat { weeks: 1 });
    });
    assert!(hand_over(&mut trial, "Blue Army,Blue Corps,all,0510").unwrap_err().contains("must retreat"));
    hand_over(&mut trial, "Blue Army,Blue Corps,all,").unwrap();
    assert_eq!((trial.manoeuvre().hex("Blue Army").as_str(), trial.points("Blue Army")), (C, points(1300.0)));
    assert!(trial.find("Blue Corps").is_none());
}

#[test]
fn leaving_a_garrison_and_taking_it_up_again() {
    let mut trial = table().army("Blue Army", "0503", 1000).start();
    hand_over(&mut trial, "Garrison,Blue Army,2 battalions,").unwrap();
    assert!(trial.week().force("Northby Garrison").post.inside_walls);
    hand_over(&mut trial, "Blue Army,Northby Garrison,all,").unwrap();
    assert_eq!((trial.week().points("Blue Army"), trial.find("Northby Garrison")), (points(1000.0), None));
}

#[test]
fn what_cannot_be_handed_over_is_refused() {
    let mut trial = table().army("Blue Army", A, 300).army("Blue Corps", B, 300).start();
    for (row, cause) in [
        ("Blue Army,Blue Corps,all", "not in the same hex"),
        ("Garrison,Blue Army,all", "no friendly fortress at 0505"),
        ("Blue Army,Blue Army,all", "to itself"),
        ("Van,Blue Army,7 foot", "only 6 battalions"),
        ("Van,Blue Army,siege guns", "no siege guns"),
        ("Van,Blue Army,1st Foot + 1st Foot", "no 1st Foot"),
    ] {
        let refusal = hand_over(&mut trial, row).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
