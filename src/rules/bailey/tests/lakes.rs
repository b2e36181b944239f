//! Tests that a lake makes no port.

use super::table::*;

fn lakeside() -> TestScenario {
    table().terrain("0606", '~').fortress("Pondside", "Blue", B, 3).garrison("Blue", B, 100)
}

#[test]
fn a_fortress_on_a_lake_is_not_fed_from_the_sea() {
    let mut trial = lakeside().army("Red Army", B, 300).start();
    trial.order("Red Army", ",Besiege").week();
    assert!(trial.fortress("Pondside").stores < points(650.0));
}

#[test]
fn a_fleet_on_a_lake_loads_but_none_can_be_put_there() {
    for hex in ["0606", B] {
        let mut trial = lakeside().fleet("Blue Fleet", hex, 20).start();
        for change in [["raise", "Blue", "Armada", hex, "9 ships"].as_slice(), &["move", "Blue Fleet", hex]] {
            let refusal = trial.game.amend(change).unwrap_err();
            assert!(refusal.contains("is on a lake, with no way out to the sea"), "{refusal}");
        }
    }
}

#[test]
fn every_fleet_in_europe_can_sail_to_karlskrona() {
    let view = built_in("europe-1805", 1).view(Viewer::Umpire);
    let karlskrona = view.board.map.find("Karlskrona").unwrap();
    let fleets: Vec<_> = view.forces.iter().filter(|force| force.craft.is_fleet()).collect();
    assert!(fleets.iter().any(|fleet| view.board.map.name_of(fleet.hex()) == "St Petersburg"));
    for fleet in fleets {
        assert!(
            view.working_copy(fleet.country()).pilot().course(fleet, &[karlskrona]).is_ok(),
            "{}",
            fleet.name()
        );
    }
}
