//! Every number, as `assets/rules/couriers.ron` has it. Chances are in a hundred, and a pair is a least and a most.
//! Rows by arm, quality, train or rate are in the order of those enums.

use serde::{Deserialize, Serialize};

macro_rules! table {
    ($name:ident { $($(#[$note:meta])* $field:ident: $kind:ty),+ $(,)? }) => {
        #[derive(Clone, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$note])* pub $field: $kind),+ }
    };
}

table!(Tables {
    points: Points,
    post: Post,
    march: March,
    camp: Camp,
    news: News,
    battle: Battle,
    siege: Siege,
    politics: Politics,
    navy: Navy
});

table!(Points {
    /// Infantry, mixed, cavalry, a garrison and a headquarters.
    division: [u32; 5],
    british_division: [u32; 5],
    quality_per_cent: [u32; 5],
    /// From the worst rating to the best.
    commander: [u32; 7],
    replacement_less: u32,
    train: [u32; 4],
    depot: u32,
    node: u32,
    spy: u32,
    free_spies: usize,
    squadron: [u32; 3],
    british_squadron: [u32; 3],
    subordinate: u32,
    subordinates_corps: u32,
    ally: i32,
    conquest: i32,
    depot_captured: i32,
    capital_lost: i32,
    most_corps: usize,
    most_wings: usize,
    most_divisions: usize,
});

table!(Post { sight: u32, legs_a_day: u32, most_nodes: usize, days_lost: u32, exempt_divisions: usize });

table!(March {
    major_road: usize,
    minor_road: usize,
    speed: [u32; 5],
    fastest_headquarters: u32,
    priority: [u8; 5],
    forced_fatigue: [u32; 5],
    less_for_horse: u32,
    mud_delay: u32,
    mud_fatigue: u32,
    rest: [u32; 5],
    guns: u32,
    guns_for_aggression: i32,
    guns_fatigue: u32,
    rain: u32,
    rain_for_forage: u32,
    heavy: u32,
    mud_after: u32,
});

table!(Camp {
    attrition: i32,
    attrition_in_winter: i32,
    attrition_in_foul_weather: i32,
    worst_attrition: i32,
    wagons_save: u32,
    wagons_lost: u32,
    forage_saves: u32,
    forage_used: u32,
    /// By season, for each point of forage value.
    forage_returns: [u32; 4],
    works: u32,
    works_for_administration: i32,
    works_needed: u32,
    depot_days: u32,
    disbanding_days: u32,
    threat_legs: u32,
    threat_men: u32,
    sea_depot_divisor: u32,
    forwarding_steps: (u32, u32),
    steps_to_garrison: u8,
});

table!(News {
    men: [u32; 5],
    report: u32,
    report_for_administration: i32,
    piquet_error: u32,
    rumour_error: u32,
    rumour_legs: u32,
    spy_days: (u32, u32),
    days_remembered: u32,
    longest_wait: u32,
});

table!(Battle {
    rounds: u32,
    strength: [u32; 5],
    quality_per_cent: [u32; 5],
    /// From destroyed to fresh.
    condition_per_cent: [u32; 6],
    fatigued_per_cent: u32,
    works_per_cent: u32,
    landed_per_cent: u32,
    fortress_per_cent: u32,
    battery_per_cent: u32,
    aggression_per_cent: i32,
    luck_per_cent: u32,
    loss: u32,
    loss_limits: (u32, u32),
    conscript_loss: u32,
    declines_at_per_cent: i32,
    declines_for_aggression: i32,
    pursuit: u32,
    worst_pursuit: u32,
    retreat_fatigue: u32,
});

table!(Siege {
    /// A step is lost on one day in so many: plainly, with a siege train, with the sea open, and with both.
    one_day_in: [u32; 4],
    sally_at_per_cent: i32,
    assault_at_per_cent: i32,
    assault_for_aggression: i32,
    sally_for_aggression: i32,
    assault_losses: (u32, u32),
    sally_hurts_garrison: u32,
    capitulation: u32,
    capitulation_divisions: usize,
});

table!(Politics {
    minor_capital: i32,
    major_capital: i32,
    battle: i32,
    emperors_battle: i32,
    major_battle_divisions: usize,
    depot: i32,
    months_of_peace_a_point: u32,
    marriage: i32,
    handicap_points: i32,
    ally: i32,
    province: i32,
    /// Each with what it costs.
    deadlines: Vec<(u32, i32)>,
});

table!(Navy {
    assembly_days: (u32, u32),
    fast_fleets: u32,
    core_squadrons: usize,
    yards_in_a_state: usize,
    divisions_aboard: usize,
    headquarters_aboard: usize,
    strength: [u32; 3],
    meeting: u32,
    /// For each rate of pursuer.
    interception: [u32; 3],
    defeat: u32,
    defeat_limits: (u32, u32),
    blockaders_defeat: u32,
    destroyed: u32,
});
