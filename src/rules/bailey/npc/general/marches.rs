//! Phase 8: this week's stage of each operation, and a post for every other force.

use super::combat::Corps;
use super::plan::{Aim, Operation, Plan};
use super::situation::Situation;
use super::{doctrine, strikes};
use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::WEEKS_IN_SEASON;
use crate::rules::bailey::events::{Intent, Reckoning};
use crate::rules::bailey::npc::book::appreciation::marching;
use crate::rules::bailey::orders::{Order, Orders, Terms, Wish};
use crate::rules::bailey::pieces::{Equipment, Force, ForceId};
use crate::rules::bailey::reckoning::battle::Role;

/// An army with nothing to do covers a siege that is within so many weeks.
const WEEKS_TO_COVER: f64 = 5.0;

/// One force's orders, and what it means by them.
pub struct Errand {
    pub force: ForceId,
    pub orders: Orders,
    /// `None` for one too small a matter for the dispatches.
    pub intent: Option<Intent>,
    pub place: Hex,
    pub reckoning: Option<Reckoning>,
    /// The route to `place`, if the force may go by water instead. It is empty if there is no way by land.
    pub whole_way: Option<Vec<Hex>>,
}

impl Errand {
    pub fn new(force: &Force, intent: Intent, place: Hex, orders: Orders) -> Self {
        Self { force: force.id(), orders, intent: Some(intent), place, reckoning: None, whole_way: None }
    }
}

/// A besieger cannot refuse battle, so it leaves the trenches when a stronger enemy is within a week of them.
pub fn raise_doomed_sieges(situation: &Situation, plan: &mut Plan) -> Vec<Errand> {
    let board = situation.board;
    let mut errands = Vec::new();
    for force in situation.forces.iter().filter(|force| force.orders.besieges()) {
        let (hex, Some(fortress)) = (force.hex(), situation.war.besieged_fortress(board, force.hex())) else {
            continue;
        };
        let at_hand = situation.picture().foes.iter().filter(|foe| {
            foe.weeks_unseen <= 1 && !foe.is_inside && situation.enemy_weeks(foe.hex, fortress) <= 1.25
        });
        let enemy: f64 = at_hand.map(|foe| foe.points).sum();
        let can_help = |it: &&Force| {
            it.is_afield()
                && it.condition.compulsion.is_none()
                && (it.hex() == hex
                    || (!it.orders.besieges()
                        && situation.weeks_to(it, fortress).is_some_and(|weeks| weeks <= 1.0)))
        };
        if enemy == 0.0 {
            continue;
        }
        let forecast = Corps::of(situation.view.forces.iter().filter(can_help), board).forecast(
            Role::Defender,
            enemy,
            hex,
            board,
        );
        if forecast
            .gain(strikes::stake(situation, hex) * plan.impatience(situation.view.date) * doctrine::TENACITY)
            < 0.0
        {
            // Like a player, it cannot take the siege up again in the same week.
            plan.shun(fortress, situation.view.date, 2);
            errands.push(Errand {
                reckoning: Some(forecast.reckoning()),
                ..Errand::new(force, Intent::RaiseSiege, hex, marching(force, Vec::new()))
            });
        }
    }
    errands
}

pub fn advance(situation: &Situation, plan: &mut Plan) -> Vec<Errand> {
    let mut free: Vec<_> =
        situation.forces.iter().copied().filter(|force| situation.is_free(force, plan)).collect();
    let mut errands = Vec::new();
    for operation in plan.operations.clone() {
        // Detachments keep with an army that they have reached.
        let hexes: Vec<_> =
            free.iter().filter(|it| operation.forces.contains(&it.id())).map(|force| force.hex()).collect();
        let is_in_it = |force: &mut &Force| {
            operation.forces.contains(&force.id())
                || (!situation.is_army(force) && hexes.contains(&force.hex()))
        };
        let forces: Vec<_> = free.extract_if(.., is_in_it).collect();
        match conduct(situation, &operation, &forces) {
            Some(given) => errands.extend(given),
            None => {
                plan.shun(operation.fortress, situation.view.date, WEEKS_IN_SEASON);
                free.extend(forces);
            }
        }
    }
    let mut posts = Vec::new();
    errands.extend(free.into_iter().map(|force| station(situation, plan, force, &mut posts)));
    errands
}

/// `None` if one of them has no way there.
fn conduct<'a>(
    situation: &Situation<'a>,
    operation: &Operation,
    forces: &[&'a Force],
) -> Option<Vec<Errand>> {
    let board = situation.board;
    let target = situation.hex_of(operation.fortress);
    let goal = operation.rally.unwrap_or(operation.fortress);
    let mut stacks = forces.to_vec();
    stacks.sort_by_key(|force| force.hex());
    let mut stages = Vec::new();
    for stack in stacks.chunk_by(|a, b| a.hex() == b.hex()) {
        let way = situation.route(stack, goal)?;
        stages.push((stack, situation.weeks_march(stack, &way).to_vec(), way));
    }
    let end = |stack: &[&Force], stage: &[Hex]| stage.last().copied().unwrap_or(stack[0].hex());
    let arriving = stages
        .iter()
        .filter(|(stack, stage, _)| !stage.is_empty() && end(stack, stage) == target)
        .flat_map(|it| it.0.iter().copied());
    let corps = Corps::of(arriving.chain(situation.friends_at(target)), board);
    let may_enter = operation.aim == Aim::Besiege && dares_enter(situation, operation.fortress, &corps);
    let mut errands = Vec::new();
    for (stack, mut stage, way) in stages {
        let points = Corps::of(stack.iter().copied(), board).points();
        let is_barred =
            |&hex: &Hex| if hex == target { !may_enter } else { situation.enemy_outside(hex) * 2.0 > points };
        stage.truncate(stage.iter().position(is_barred).unwrap_or(stage.len()));
        let besieges = end(stack, &stage) == target && operation.aim == Aim::Besiege;
        for force in stack {
            let mut orders = marching(force, stage.clone());
            let is_army = situation.is_army(force);
            if besieges && is_army {
                (orders.order, orders.terms) = siege_orders(situation, operation, &corps);
            }
            let intent = match (operation.rally, operation.aim) {
                (Some(rally), _) => Intent::Gather { at: situation.hex_of(rally) },
                (None, Aim::Besiege) => Intent::Besiege,
                (None, Aim::Relieve) => Intent::Relieve,
            };
            let whole_way = (stack.len() == 1 && operation.rally.is_some() && stage.len() < way.len())
                .then(|| way.clone());
            errands.push(Errand {
                force: force.id(),
                orders,
                intent: is_army.then_some(intent),
                place: target,
                reckoning: Some(operation.reckoning),
                whole_way,
            });
        }
    }
    Some(errands)
}

/// An army that arrives with its MP spent cannot withdraw from one that it finds there.
fn dares_enter(situation: &Situation, fortress: FortressId, corps: &Corps) -> bool {
    let hex = situation.hex_of(fortress);
    if situation.is_watched(hex) {
        let enemy = situation.enemy_outside(hex);
        return enemy == 0.0
            || corps
                .forecast(Role::Attacker, enemy, hex, situation.board)
                .gain(situation.worth(fortress) * 0.4)
                > 0.0;
    }
    corps.points() > situation.relief(fortress, 3.0) * 0.8
}

fn siege_orders(situation: &Situation, operation: &Operation, corps: &Corps) -> (Order, Terms) {
    let character = corps.character(situation.board);
    let defenders = situation.defenders(operation.fortress);
    let is_pressed = operation.reckoning.chance < 60 || situation.is_winter();
    // An army that is shut in is worth waiting for.
    let is_small = defenders * 5.0 < corps.points();
    let storms = situation.war.is_breached(situation.board, operation.fortress)
        && is_small
        && (character.storms_every_breach || is_pressed);
    let is_generous = is_small && (character.offers_honours || is_pressed);
    (
        if storms { Order::Storm } else { Order::Besiege },
        if is_generous { Terms::Honours } else { Terms::Prisoners },
    )
}

/// For a force that is in no operation. `posts` has where the larger ones are going.
fn station(situation: &Situation, plan: &Plan, force: &Force, posts: &mut Vec<FortressId>) -> Errand {
    if let Some(errand) = keep_word(situation, force) {
        return errand;
    }
    let is_army = situation.is_army(force);
    let away = |fortress| situation.weeks_to(force, fortress).map(|weeks| (weeks, fortress));
    let soonest = |a: &(f64, FortressId), b: &(f64, FortressId)| a.0.total_cmp(&b.0);
    let operation = plan
        .operations
        .iter()
        .filter_map(|it| away(it.fortress))
        .min_by(soonest)
        .filter(|it| !is_army || it.0 <= WEEKS_TO_COVER);
    let fellow = posts
        .iter()
        .filter_map(|&post| away(post))
        .min_by(soonest)
        .filter(|it| !is_army || it.0 <= if situation.is_winter() { 1.0 } else { 4.0 });
    let (post, intent, place) = match (operation, fellow) {
        (Some((weeks, target)), _) if fellow.is_none_or(|it| weeks < it.0 + 2.0) => {
            let has_friends = situation.friends_at(situation.hex_of(target)).any(|it| situation.is_army(it));
            (
                if has_friends && !is_army { Some(target) } else { base_for(situation, target) },
                Intent::Cover,
                Some(target),
            )
        }
        (_, Some((_, post))) => (Some(post), Intent::Guard, None),
        _ => (best_post(situation, force), Intent::Guard, None),
    };
    let intent = if intent == Intent::Guard && situation.is_winter() { Intent::Winter } else { intent };
    posts.extend(post.filter(|_| is_army && place.is_none()));
    if let Some(beyond_the_sea) = overseas_goal(situation, plan, force) {
        return Errand {
            whole_way: Some(Vec::new()),
            ..Errand::new(force, Intent::Embark, beyond_the_sea, marching(force, Vec::new()))
        };
    }
    let way = post.and_then(|post| situation.route(&[force], post)).unwrap_or_default();
    let mut stage = situation.weeks_march(&[force], &way).to_vec();
    let is_barred = |&hex: &Hex| situation.enemy_outside(hex) * 1.5 > force.points().fraction();
    stage.truncate(stage.iter().position(is_barred).unwrap_or(stage.len()));
    let whole_way = (stage.len() < way.len()).then_some(way);
    let orders =
        works(situation, force).filter(|_| stage.is_empty()).unwrap_or_else(|| marching(force, stage));
    let place = place.or(post).map_or(force.hex(), |id| situation.hex_of(id));
    Errand { force: force.id(), orders, intent: is_army.then_some(intent), place, reckoning: None, whole_way }
}

/// For an army that has been promised to a player, to cover a place or to join an army.
fn keep_word(situation: &Situation, force: &Force) -> Option<Errand> {
    let favour = situation.favours.iter().find(|favour| favour.army == force.id())?;
    let (intent, goal) = match &favour.wish {
        Wish::Besiege(_) => return None,
        Wish::Cover(fortress) => (Intent::Guard, situation.hex_of(*fortress)),
        Wish::Join(army) => (Intent::Join, situation.view.army_named(favour.asker, army)?.hex()),
    };
    let mut orders = marching(force, situation.marcher(&[force]).leg(force.hex(), goal).ok()?);
    if situation.is_army(force)
        && situation
            .war
            .enemy_fortress(situation.board, goal, situation.country)
            .is_some_and(|id| situation.war.is_besieged(id))
    {
        orders.order = Order::Besiege;
    }
    Some(Errand::new(force, intent, goal, orders))
}

/// The friendly fortress nearest to it. Nobody deserts there, so it is the place from which to cover a siege.
fn base_for(situation: &Situation, target: FortressId) -> Option<FortressId> {
    let bases = situation.nearest(situation.refuges(), situation.hex_of(target), 3).into_iter();
    bases
        .filter_map(|base| Some((situation.board.distance(situation.hex_of(base), target, false)?, base)))
        .min()
        .map(|(_, base)| base)
}

/// A fortress near to hand and to the frontier. In winter, little but the first counts.
pub fn best_post(situation: &Situation, force: &Force) -> Option<FortressId> {
    let board = situation.board;
    let war = situation.war;
    let hostile: Vec<_> = board
        .map
        .fortress_ids()
        .filter(|&id| war.are_hostile(war.fortress(id).holder, situation.country))
        .map(|id| situation.hex_of(id))
        .collect();
    let capitals: Vec<_> =
        war.capitals_held(board, situation.country).into_iter().map(|id| situation.hex_of(id)).collect();
    let drawback = |post: FortressId| {
        let from = |hexes: &[Hex]| {
            f64::from(hexes.iter().map(|hex| hex.distance(situation.hex_of(post))).min().unwrap_or(0))
        };
        let march = situation.weeks_to(force, post)? * if situation.is_winter() { 12.0 } else { 2.0 };
        // Far in the rear an army is of no use at all.
        let rearward = from(&hostile) + (from(&hostile) - 6.0).max(0.0);
        Some((march + rearward + from(&capitals) * 0.3, post))
    };
    let posts = situation.nearest(situation.refuges(), force.hex(), 6).into_iter();
    posts.filter_map(drawback).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, post)| post)
}

/// Where to sail for, if it can march to no enemy fortress or no foreign capital.
fn overseas_goal(situation: &Situation, plan: &Plan, force: &Force) -> Option<Hex> {
    let board = situation.board;
    let war = situation.war;
    let has_fleet =
        situation.view.forces.iter().any(|it| it.country() == force.country() && it.craft.is_fleet());
    if !has_fleet || situation.is_winter() || !situation.is_army(force) {
        return None;
    }
    let hostile =
        || board.map.fortress_ids().filter(|&id| war.are_hostile(war.fortress(id).holder, situation.country));
    if hostile().any(|id| board.is_capital(id) && board.distance(force.hex(), id, true).is_some()) {
        return None;
    }
    // The weakest walls make the surest foothold, unless it has one already.
    let overseas = hostile().filter(|&id| board.distance(force.hex(), id, true).is_none());
    let foothold = overseas.min_by_key(|&id| {
        (
            plan.fortresses().all(|it| it != id),
            !board.map.is_coast(situation.hex_of(id)),
            std::cmp::Reverse(board.map.fortress(id).class),
            situation.hex_of(id).distance(force.hex()),
        )
    });
    foothold.map(|id| situation.hex_of(id))
}

/// What the engineers of a force that is standing still can usefully do.
fn works(situation: &Situation, force: &Force) -> Option<Orders> {
    let (hex, job) = (force.hex(), |order, bridge| Orders { order, bridge, ..marching(force, Vec::new()) });
    if !force.has(Equipment::Engineers) || situation.war.besieged_fortress(situation.board, hex).is_some() {
        return None;
    }
    match situation.war.bridges_at(situation.board, hex, true).next() {
        Some(far_bank) => Some(job(Order::RebuildBridge, Some(far_bank))),
        None => {
            (!force.condition.is_entrenched && !situation.is_winter()).then(|| job(Order::Entrench, None))
        }
    }
}
