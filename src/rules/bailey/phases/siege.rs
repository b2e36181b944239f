//! Phase 11. Empty fortresses fall, sieges are laid and lifted, trenches advance and garrisons are summoned.

use super::battle;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::Siege;
use crate::rules::bailey::events::{Capitulation, Event, Fall, NoSiege, Summons};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::{Order, Terms};
use crate::rules::bailey::pieces::{ForceId, Kind, Post, Supply};
use crate::rules::bailey::reckoning::losses::Losses;
use crate::rules::bailey::reckoning::siege::{self, Investment, Works};
use crate::rules::bailey::roll::Purpose;
use crate::rules::bailey::world::Theatre;

struct Scene {
    fortress: FortressId,
    hex: Hex,
    /// Each with its largest force first.
    inside: Vec<ForceId>,
    enemies: Vec<Vec<ForceId>>,
    /// One of the holder's side.
    has_army_outside: bool,
}

pub fn press(mut t: Theatre) {
    let stacks = t.stacks();
    for fortress in t.board.map.fortress_ids() {
        let hex = t.board.map.fortress(fortress).hex;
        let here = t.present(stacks.get(&hex).map_or(&[], Vec::as_slice));
        let (inside, mut outside): (Vec<_>, Vec<_>) =
            here.into_iter().partition(|&id| t.force(id).post.inside_walls);
        outside.retain(|&id| t.has_troops(id));
        let (friends_outside, mut enemies): (Vec<_>, Vec<_>) =
            outside.into_iter().partition(|id| t.war.is_friendly(fortress, id.country()));
        enemies.retain(|id| t.war.are_hostile(id.country(), t.war.fortress(fortress).holder));
        let has_army_outside = friends_outside.iter().any(|&id| t.kind(id) == Kind::Army);
        let scene = Scene { fortress, hex, inside, has_army_outside, enemies: t.sides(&enemies) };
        let is_undefended = !scene.has_army_outside && t.total(&scene.inside) == Points::ZERO;
        if let Some(captors) = scene.enemies.first().filter(|_| is_undefended) {
            take(&mut t, &scene, captors[0], Fall::Undefended);
        } else if let Some((besiegers, investment)) = invest(&mut t, &scene) {
            besiege(&mut t, &scene, &besiegers, investment);
        } else {
            lift(&mut t, &scene);
        }
    }
    t.disband_the_empty();
}

/// The side that has the place under siege this week. Any other that was ordered to is told why not.
fn invest(t: &mut Theatre, scene: &Scene) -> Option<(Vec<ForceId>, Investment)> {
    let inside = t.total(&scene.inside);
    for side in &scene.enemies {
        let ordered: Vec<_> = side.iter().copied().filter(|&id| t.force(id).orders.besieges()).collect();
        let Some(&largest) = ordered.first() else { continue };
        let armies: Vec<_> = ordered.into_iter().filter(|&id| t.kind(id) == Kind::Army).collect();
        let besiegers = t.total(&armies);
        let why = if armies.is_empty() {
            NoSiege::TooSmall
        } else if scene.has_army_outside {
            NoSiege::EnemyOutside
        } else {
            match siege::investment(besiegers, inside, &t.board.tables) {
                Some(investment) => return Some((armies, investment)),
                None => NoSiege::Outnumbered { besiegers },
            }
        };
        t.tell(scene.hex, &[largest.country()], Event::NoSiege { force: t.party(largest), why });
    }
    None
}

fn lift(t: &mut Theatre, scene: &Scene) {
    let mending = t.board.tables.siege.mending;
    let fortress = t.war.fortress_mut(scene.fortress);
    fortress.damage = fortress.damage.saturating_sub(mending);
    if let Some(Siege { by, .. }) = fortress.siege.take() {
        let holder = fortress.holder;
        t.tell(scene.hex, &[by, holder], Event::SiegeLifted { by });
    }
}

fn besiege(t: &mut Theatre, scene: &Scene, besiegers: &[ForceId], investment: Investment) {
    let board = t.board.clone();
    let by = besiegers[0].country();
    let trenches_open = investment == Investment::Trenches;
    let fortress = t.war.fortress(scene.fortress).clone();
    t.declare(&scene.inside, by);
    t.declare(besiegers, fortress.holder);
    let standing = fortress.siege.filter(|siege| t.war.are_allied(siege.by, by));
    if standing.as_ref().is_none_or(|siege| siege.trenches_open != trenches_open) {
        let besiegers = t.side(besiegers);
        let defenders = t.side(&scene.inside).declared;
        t.tell(scene.hex, &[by, fortress.holder], Event::SiegeLaid { besiegers, defenders, trenches_open });
    }
    let (since, mut refusals) = standing.map_or((t.cursor.date, 0), |siege| (siege.since, siege.refusals));

    let is_breached = t.war.is_breached(&board, scene.fortress);
    if is_breached || t.force(scene.inside[0]).condition.supply == Supply::Out {
        let die = t.d10(Purpose::Surrender, fortress.holder, scene.hex);
        let is_generous = t.force(besiegers[0]).orders.terms == Terms::Honours;
        let honours = nearest_refuge(t, scene).filter(|_| is_generous);
        let surrenders_on = siege::surrender_on(refusals, honours.is_some(), &board.tables);
        let summons = Summons { die, surrenders_on, is_breached, honours };
        if die <= summons.surrenders_on {
            return take(t, scene, besiegers[0], Fall::Surrendered(summons));
        }
        refusals = refusals.saturating_add(1);
        t.tell(scene.hex, &[by, fortress.holder], Event::HeldOut { holder: fortress.holder, summons });
    }
    t.war.fortress_mut(scene.fortress).siege = Some(Siege { by, since, trenches_open, refusals });
    if !storm(t, scene, besiegers, is_breached) && trenches_open {
        dig(t, scene, besiegers);
    }
}

/// The defenders' nearest other fortress that has no enemy at its gates.
fn nearest_refuge(t: &Theatre, scene: &Scene) -> Option<Hex> {
    let map = &t.board.map;
    let holder = t.war.fortress(scene.fortress).holder;
    let enemies = t.enemy_troops(holder);
    let is_open = |&id: &FortressId| {
        id != scene.fortress && t.war.is_friendly(id, holder) && !enemies.contains_key(&map.fortress(id).hex)
    };
    map.fortress_ids()
        .filter(is_open)
        .map(|id| map.fortress(id).hex)
        .min_by_key(|hex| hex.distance(scene.hex))
}

/// Returns whether there was an assault, which takes the place of the week's work.
fn storm(t: &mut Theatre, scene: &Scene, besiegers: &[ForceId], is_breached: bool) -> bool {
    let stormers: Vec<_> =
        besiegers.iter().copied().filter(|&id| t.force(id).orders.order == Order::Storm).collect();
    let Some(&leader) = stormers.first() else { return false };
    for &id in &stormers {
        t.force_mut(id).orders.order = Order::Besiege;
    }
    let board = t.board.clone();
    let by = leader.country();
    let inside = t.total(&scene.inside);
    let is_too_weak = !board.tables.siege.storm_odds.are_met(t.total(&stormers), inside);
    let class = board.map.fortress(scene.fortress).class;
    let Some(row) = siege::storm(class, is_breached, &board.tables).filter(|_| !is_too_weak) else {
        t.tell(scene.hex, &[by], Event::NoStorm { by, is_too_weak });
        return false;
    };
    let die = t.d10(Purpose::Storm, by, scene.hex);
    let casualties = inside.share(row.casualties);
    let holder = t.war.fortress(scene.fortress).holder;
    t.tell(scene.hex, &[by, holder], Event::Stormed { by, die, carried_from: row.from, casualties });
    t.inflict(&stormers, Losses::from_casualties(casualties, &board.tables), holder);
    if die >= row.from {
        take(t, scene, leader, Fall::Stormed);
    }
    true
}

fn dig(t: &mut Theatre, scene: &Scene, besiegers: &[ForceId]) {
    let board = t.board.clone();
    let by = besiegers[0].country();
    let tables = &board.tables;
    let class = board.map.fortress(scene.fortress).class;
    // Guns and engineers serve the siege whichever friendly force in the hex has them.
    let friends = t.in_the_open(scene.hex).into_iter().filter(|id| t.war.are_allied(id.country(), by));
    let friends: Vec<_> = friends.map(|id| t.snapshot(id)).collect();
    let works = Works::of(&friends.iter().collect::<Vec<_>>());
    let breach = tables.siege.breach[class];
    let before = t.war.fortress(scene.fortress).damage;
    let roll = (works.can_breach(class, tables) && before < breach)
        .then(|| works.modifiers(tables).on(t.d10(Purpose::Trenches, by, scene.hex)));
    let gained =
        roll.as_ref().map_or(0, |roll| siege::steps_gained(roll.total(), tables).min(breach - before));
    let fortress = t.war.fortress_mut(scene.fortress);
    fortress.damage += gained;
    let holder = fortress.holder;
    let damage = fortress.damage;

    let inside = t.total(&scene.inside);
    let casualties =
        [tables.siege.besiegers_casualties, tables.siege.defenders_casualties].map(|it| inside.share(it));
    t.tell(scene.hex, &[by, holder], Event::Trenches { by, roll, gained, damage, breach, casualties });
    t.inflict(besiegers, Losses::from_casualties(casualties[0], tables), holder);
    t.inflict(&scene.inside, Losses::from_casualties(casualties[1], tables), by);
}

fn take(t: &mut Theatre, scene: &Scene, captor: ForceId, how: Fall) {
    let by = captor.country();
    let first_owner = t.board.first_owner(scene.fortress);
    let holder =
        if t.war.are_allied(first_owner, by) && !t.war.is_out(first_owner) { first_owner } else { by };
    let fortress = t.war.fortress_mut(scene.fortress);
    let from = std::mem::replace(&mut fortress.holder, holder);
    fortress.siege = None;
    t.proclaim(scene.hex, Event::FortressTaken { from, by, holder, defenders: t.total(&scene.inside), how });
    for &id in &scene.inside {
        let pieces: Vec<_> = t.baggage(id).map(|piece| (piece.kind, None)).collect();
        if !pieces.is_empty() {
            t.tell(
                scene.hex,
                &[by, from],
                Event::Booty { force: t.party(id), captor: by, pieces, capture_on: 10 },
            );
        }
    }
    for vessel in t.vessels() {
        let is_here =
            t.hex(vessel) == scene.hex || t.craft(vessel).berth().is_some_and(|side| side.touches(scene.hex));
        if is_here && t.war.are_allied(vessel.country(), from) {
            let aboard = t.present(&t.aboard(vessel));
            if !aboard.is_empty() {
                battle::surrender(t, &aboard, captor, Capitulation::InPort);
            }
            t.take_prize(vessel, by, None, 10);
        }
    }
    match how {
        Fall::Surrendered(Summons { honours: Some(refuge), .. }) => march_out(t, scene, captor, refuge),
        _ => t.capture(&scene.inside, captor),
    }
}

/// The defenders go free, without their equipment.
fn march_out(t: &mut Theatre, scene: &Scene, captor: ForceId, refuge: Hex) {
    for &id in &scene.inside {
        take_the_field(t, id);
        let mut force = t.force_mut(id);
        *force.post = Post::ashore(refuge, true);
        force.orders.halt();
        force.condition.is_entrenched = false;
        let pieces = std::mem::take(&mut force.baggage.0);
        t.force_mut(captor).baggage.0.extend(pieces);
    }
}

/// A garrison that has to leave its fortress becomes a force like any other.
pub fn take_the_field(t: &mut Theatre, id: ForceId) {
    if std::mem::take(&mut t.force_mut(id).banner.is_garrison) {
        let name = t.free_name(id.country(), &format!("{} Defenders", t.board.map.name_of(t.hex(id))));
        t.force_mut(id).banner.name = name;
    }
}
