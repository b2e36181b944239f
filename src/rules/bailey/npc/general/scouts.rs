//! A computer general's scouts in phase 7: light cavalry rides ahead to see a fortress, count an enemy or cut a
//! supply line.

use super::intelligence::EstimatedEnemyInHex;
use super::marches::{self, ComputerPlannedOrders};
use super::plan::{AllianceStrategy, OperationAim};
use super::situation::StrategicSituation;
use crate::map::{Hex, ReachedHexes};
use crate::rules::bailey::events::ComputerIntentForForce;
use crate::rules::bailey::npc::book::appreciation::marching;
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::reckoning::supply::{self, ForcesAffectingSupply};

/// A hex that a computer general's scouts could usefully watch, seize or raid, and what doing so is worth.
struct ComputerScoutingTarget {
    hex: Hex,
    intent: ComputerIntentForForce,
    worth: f64,
}

pub fn send_out(situation: &StrategicSituation, plan: &mut AllianceStrategy) -> Vec<ComputerPlannedOrders> {
    let sieges = plan
        .operations
        .iter()
        .filter(|it| it.aim == OperationAim::Besiege)
        .map(|it| (situation.hex_of(it.fortress), 60.0));
    let armies = situation.enemy_estimate().foes.iter().filter(|foe| foe.is_army && foe.weeks_unseen <= 1);
    let armies = armies.map(|foe| (foe.hex, if foe.is_known { 25.0 } else { 70.0 }));
    let mut targets: Vec<_> = sieges
        .chain(armies)
        .filter(|_| !situation.is_winter())
        .map(|(hex, worth)| ComputerScoutingTarget { hex, intent: ComputerIntentForForce::Scout, worth })
        .collect();
    let scouts = situation.scouts.iter().filter(|scout| situation.is_free(scout, plan));
    scouts.map(|scout| ride(situation, scout, &mut targets)).collect()
}

fn ride(
    situation: &StrategicSituation,
    scout: &Force,
    targets: &mut Vec<ComputerScoutingTarget>,
) -> ComputerPlannedOrders {
    let board = situation.board;
    let war = situation.war;
    let is_barred = |hex| {
        let may_hide_an_army =
            war.enemy_fortress(board, hex, situation.country).is_some() && !situation.is_watched(hex);
        may_hide_an_army
            || situation.enemy_outside(hex) > 0.0
            || war.trespass(board, hex, situation.country).is_some()
    };
    let reach = situation.marcher(&[scout]).this_week(scout.hex(), scout.march.mp, is_barred);
    let is_bare = |&hex: &Hex| {
        war.enemy_fortress(board, hex, situation.country).is_some_and(|id| situation.defenders(id) == 0.0)
    };
    let prizes = reach.hexes().iter().copied().filter(is_bare).map(|hex| ComputerScoutingTarget {
        hex,
        intent: ComputerIntentForForce::Seize,
        worth: 400.0,
    });
    let strikes: Vec<_> = prizes.chain(raid(situation, scout, &reach)).collect();
    let attraction =
        |target: &ComputerScoutingTarget, hex: Hex| match (target.intent, target.hex.distance(hex)) {
            (ComputerIntentForForce::Scout, 1)
            | (ComputerIntentForForce::Seize | ComputerIntentForForce::Raid, 0) => target.worth,
            (ComputerIntentForForce::Scout, far @ (0 | 2..)) => target.worth * 1.2 / f64::from(far.max(2)),
            _ => 0.0,
        };
    let best_from = |hex: Hex| {
        targets
            .iter()
            .chain(&strikes)
            .map(|target| (attraction(target, hex), target))
            .max_by(|a, b| a.0.total_cmp(&b.0))
    };
    // A longer ride is less attractive, because the scout needs spare movement points to escape an attack.
    let appeal = |&hex: &Hex| {
        best_from(hex).map(|(worth, target)| {
            (worth - f64::from(reach.cost(hex).unwrap_or(0)) * 0.3, hex, target.hex, target.intent)
        })
    };
    let Some((_, hex, place, intent)) = reach
        .hexes()
        .iter()
        .filter_map(appeal)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|best| best.0 > 3.0)
    else {
        return retire(situation, scout, is_barred);
    };
    targets.retain(|target| target.hex != place);
    ComputerPlannedOrders::new(scout, intent, place, marching(scout, reach.route_to(hex).unwrap_or_default()))
}

/// Sends a scout with nothing to look at back towards a friendly fortress.
fn retire(
    situation: &StrategicSituation,
    scout: &Force,
    is_barred: impl Fn(Hex) -> bool,
) -> ComputerPlannedOrders {
    let post = marches::best_post(situation, scout);
    let way = post.and_then(|post| situation.route(&[scout], post)).unwrap_or_default();
    let stage =
        situation.weeks_march(&[scout], &way).iter().copied().take_while(|&hex| !is_barred(hex)).collect();
    ComputerPlannedOrders {
        intent: None,
        ..ComputerPlannedOrders::new(
            scout,
            ComputerIntentForForce::Guard,
            scout.hex(),
            marching(scout, stage),
        )
    }
}

/// A hex that the scout can reach this week, and where it would cut a besieging enemy's only supply line.
fn raid(
    situation: &StrategicSituation,
    scout: &Force,
    reach: &ReachedHexes,
) -> Option<ComputerScoutingTarget> {
    let board = situation.board;
    let war = situation.war;
    let is_strong = |force: &&Force| force.points() >= board.tables.supply.blocking_points;
    if !is_strong(&scout) {
        return None;
    }
    let is_near = |hex: Hex| hex.distance(scout.hex()) <= scout.march.mp.quarters() / 2 + 3;
    let besiegers = situation
        .foes_in_the_open()
        .filter(|foe| foe.is_army && is_near(foe.hex) && war.besieged_fortress(board, foe.hex).is_some());
    let others = || {
        situation
            .view
            .forces
            .iter()
            .filter(is_strong)
            .filter(|it| it.is_afield() && !it.post.inside_walls && it.id() != scout.id())
            .map(Force::hex)
    };
    let supply_line = |foe: &EstimatedEnemyInHex, barred: Option<Hex>| {
        let traffic = ForcesAffectingSupply {
            blocked: others().chain(barred).collect(),
            ..ForcesAffectingSupply::default()
        };
        supply::lines(board, war, foe.country, &traffic).way_back(foe.hex)
    };
    for foe in besiegers {
        for hex in supply_line(foe, None).unwrap_or_default().into_iter().skip(1) {
            if reach.cost(hex).is_some() && supply_line(foe, Some(hex)).is_none() {
                return Some(ComputerScoutingTarget {
                    hex,
                    intent: ComputerIntentForForce::Raid,
                    worth: 150.0,
                });
            }
        }
    }
    None
}
