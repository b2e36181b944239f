//! The war as the map and the accounts show it.

use super::{Arm, Army, PRINCE, Posture, QUEEN, Stage, Temper, War, army, name, seat};
use crate::chart::Device;
use crate::files::words;
use crate::paper::Document;
use crate::rules::contest::{Board, Counter, Holding, Picture, Side};

impl Army {
    /// Its leaders, its condition, and whatever ails it.
    pub fn state(&self) -> String {
        let leaders = words::list(
            self.leaders.iter().map(|it| format!("{} ({:+})", it.name, it.rating).replace('-', "−")),
        );
        let counts = Arm::ALL
            .iter()
            .map(|&arm| format!("{} {}", arm.spelling().to_lowercase(), self.of_arm(arm).count()));
        let remarks = [
            (!leaders.is_empty(), format!("Led by {leaders}.")),
            (true, format!("Units: {}.", words::list(counts))),
            (self.condition > 0, format!("In {} condition.", self.condition_name())),
            (self.months_hungry > 0, format!("Out of supply: −{}.", self.months_hungry)),
            (self.sick > 0, format!("{} BP are sick.", self.sick)),
            (self.besieging > 0, format!("{} BP are at sieges.", self.besieging)),
            (self.is_unpaid, "Unpaid.".into()),
            (self.idle_batteries > 0, "A battery has bad shot.".into()),
        ];
        remarks.into_iter().filter(|it| it.0).map(|it| it.1).collect::<Vec<_>>().join(" ")
    }

    pub fn posture_name(&self) -> &'static str {
        match self.posture {
            _ if self.side.is_none() => "neutral",
            Posture::Passive => "passive",
            Posture::Active => "active defence",
            Posture::Offensive => "offensive",
        }
    }
}

pub fn picture(war: &War, board: &Board<War>) -> Picture {
    let holding = |(at, district): (usize, &super::District)| {
        let region = war.region_of(at);
        let stores: u32 =
            war.depots.iter().filter(|depot| depot.district == at).map(|depot| depot.points).sum();
        let remarks = [
            (true, format!("{} {}.", if war.is_capital(at) { "The capital of" } else { "In" }, region.name)),
            (district.holder != region.allegiance, "Subjugated.".into()),
            (
                true,
                format!(
                    "Garrison: {} BP. Weather: {}.",
                    army::points(&district.garrison),
                    region.weather.name()
                ),
            ),
            (stores > 0, format!("Depots: {stores}.")),
            (district.siege.is_some(), "A stronghold is under siege.".into()),
        ];
        Holding {
            hex: seat(board, at),
            side: district.holder,
            works: u8::from(war.is_capital(at))
                + u8::from(board.sides.iter().any(|side| side.capital == seat(board, at))),
            is_capital: war.is_capital(at),
            region: district.region,
            note: remarks.into_iter().filter(|it| it.0).map(|it| it.1).collect::<Vec<_>>().join(" "),
        }
    };
    let counter = |army: &Army| Counter {
        points: Some(army.points()),
        kind: if army.is_minor { "Detachment" } else { "Army" },
        is_in_trouble: army.months_hungry > 0 || army.is_unpaid,
        note: format!("{}. {}", words::capitalise(army.posture_name()), army.state()),
        ..Counter::new(
            army.id,
            army.side,
            seat(board, army.district),
            &army.name,
            if army.is_minor { Device::LightFoot } else { Device::Foot },
        )
    };
    let stage = match war.stage {
        Stage::Weather | Stage::Alignment => 0,
        Stage::Recruits => 1,
        Stage::Recruiting(_) | Stage::Status | Stage::Activity => 2,
        Stage::Scots => 3,
        Stage::Landing => 4,
        Stage::Operations { .. } => 5,
        Stage::Reckoning | Stage::Over(_) => 6,
    };
    let holdings = war.districts.iter().enumerate().map(holding).collect();
    Picture { stage, holdings, counters: war.armies.iter().map(counter).collect(), arrows: Vec::new() }
}

pub fn accounts(war: &War, board: &Board<War>) -> Document {
    let mut page = Document::titled("The state of the war");
    for side in Side::BOTH {
        let cause = &war.causes[side];
        let (income, cost) = war.budget(board, side);
        page.heading(format!("{}: {} victory points", board.name(side), cause.victory_points));
        page.text(format!(
            "{} districts give {income} supply points, and the armies cost {cost}. The depots hold {}, and the fleet has {} ships.",
            war.held(side).count(),
            war.stores(board, side),
            cause.ships
        ));
        let row = |at: usize| {
            let army = &war.armies[at];
            let points = army.points().to_string();
            let cost = war.upkeep(board, at).to_string();
            [
                army.name.to_string(),
                name(board, army.district).into(),
                points,
                cost,
                army.posture_name().into(),
                army.condition_name().into(),
            ]
        };
        page.table(
            ["Army", "District", "BP", "Cost", "Orders", "Condition"],
            war.armies_of(side).into_iter().map(row),
        );
        for convoy in war.convoys.iter().filter(|_| side == PRINCE) {
            let army = &convoy.army;
            let due = words::count(convoy.turns as usize + 1, "month", "months");
            page.aside(format!(
                "{}, of {} BP, is due at {} within {due}.",
                army.name,
                army.points(),
                name(board, army.district)
            ));
        }
    }
    page.heading("The provinces");
    let row = |region: &super::Region| {
        let standing = match (region.allegiance, region.temper) {
            (Some(side), _) => board.name(side).to_owned(),
            (None, Temper::Scots) => "Neutral".into(),
            (None, _) => format!(
                "{} {}, {} {}",
                board.name(QUEEN),
                region.leaning[QUEEN],
                board.name(PRINCE),
                region.leaning[PRINCE]
            ),
        };
        [region.name.to_string(), name(board, region.capital).into(), standing, region.weather.name().into()]
    };
    page.table(["Province", "Capital", "Allegiance", "Weather"], war.regions.iter().map(row));
    page
}
