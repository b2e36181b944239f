//! Phase 7: light cavalry rides ahead, to see the next fortress, count the enemy, or cut its supply line.

use super::marches::{self, Errand};
use super::plan::{Aim, Plan};
use super::situation::Situation;
use crate::map::{Hex, Reach};
use crate::rules::bailey::events::Intent;
use crate::rules::bailey::npc::book::appreciation::marching;
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::reckoning::supply::{self, Traffic};

/// Something to be seen from the next hex, or to be stood on.
struct Lure {
    hex: Hex,
    intent: Intent,
    worth: f64,
}

pub fn send_out(situation: &Situation, plan: &mut Plan) -> Vec<Errand> {
    let sieges = plan
        .operations
        .iter()
        .filter(|it| it.aim == Aim::Besiege)
        .map(|it| (situation.hex_of(it.fortress), 60.0));
    let armies = situation.picture().foes.iter().filter(|foe| foe.is_army && foe.weeks_unseen <= 1);
    let armies = armies.map(|foe| (foe.hex, if foe.is_known { 25.0 } else { 70.0 }));
    let mut lures: Vec<_> = sieges
        .chain(armies)
        .filter(|_| !situation.is_winter())
        .map(|(hex, worth)| Lure { hex, intent: Intent::Scout, worth })
        .collect();
    let scouts = situation.scouts.iter().filter(|scout| situation.is_free(scout, plan));
    scouts.map(|scout| ride(situation, scout, &mut lures)).collect()
}

fn ride(situation: &Situation, scout: &Force, lures: &mut Vec<Lure>) -> Errand {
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
    let prizes = reach.hexes().iter().copied().filter(is_bare).map(|hex| Lure {
        hex,
        intent: Intent::Seize,
        worth: 400.0,
    });
    let deeds: Vec<_> = prizes.chain(raid(situation, scout, &reach)).collect();
    let attraction = |lure: &Lure, hex: Hex| match (lure.intent, lure.hex.distance(hex)) {
        (Intent::Scout, 1) | (Intent::Seize | Intent::Raid, 0) => lure.worth,
        (Intent::Scout, far @ (0 | 2..)) => lure.worth * 1.2 / f64::from(far.max(2)),
        _ => 0.0,
    };
    let best_from = |hex: Hex| {
        lures
            .iter()
            .chain(&deeds)
            .map(|lure| (attraction(lure, hex), lure))
            .max_by(|a, b| a.0.total_cmp(&b.0))
    };
    // The MP that it keeps are what get it away.
    let appeal = |&hex: &Hex| {
        best_from(hex).map(|(worth, lure)| {
            (worth - f64::from(reach.cost(hex).unwrap_or(0)) * 0.3, hex, lure.hex, lure.intent)
        })
    };
    let Some((_, hex, place, intent)) = reach
        .hexes()
        .iter()
        .filter_map(appeal)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|best| best.0 > 3.0)
    else {
        let post = marches::best_post(situation, scout);
        let way = post.and_then(|post| situation.route(&[scout], post)).unwrap_or_default();
        let stage = situation
            .weeks_march(&[scout], &way)
            .iter()
            .copied()
            .take_while(|&hex| !is_barred(hex))
            .collect();
        return Errand {
            intent: None,
            ..Errand::new(scout, Intent::Guard, scout.hex(), marching(scout, stage))
        };
    };
    lures.retain(|lure| lure.hex != place);
    Errand::new(scout, intent, place, marching(scout, reach.route_to(hex).unwrap_or_default()))
}

/// A hex in reach where it would leave a besieger with no supply line.
fn raid(situation: &Situation, scout: &Force, reach: &Reach) -> Option<Lure> {
    let board = situation.board;
    let war = situation.war;
    let is_strong = |force: &&Force| force.points() >= board.tables.supply.blocking_points;
    Some(scout).filter(is_strong)?;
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
    let cuts = besiegers.filter_map(|foe| {
        let line = |barred: Option<Hex>| {
            supply::lines(
                board,
                war,
                foe.country,
                &Traffic { blocked: others().chain(barred).collect(), ..Traffic::default() },
            )
            .way_back(foe.hex)
        };
        line(None)?
            .into_iter()
            .skip(1)
            .filter(|&hex| reach.cost(hex).is_some())
            .find(|&hex| line(Some(hex)).is_none())
    });
    cuts.map(|hex| Lure { hex, intent: Intent::Raid, worth: 150.0 }).next()
}
