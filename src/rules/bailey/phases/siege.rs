//! Phase 11. Empty fortresses fall, sieges are laid and lifted, trenches advance and garrisons are summoned.

use std::collections::BTreeMap;

use super::battle;
use crate::campaign::CountryId;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::Siege;
use crate::rules::bailey::events::{
    Event, FieldSurrenderReason, HowFortressWasTaken, NoSiegeReason, SurrenderRoll,
};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::{Order, SurrenderTerms};
use crate::rules::bailey::pieces::{ForceId, ForceKind, ForcePosition, SupplyState};
use crate::rules::bailey::reckoning::losses::Losses;
use crate::rules::bailey::reckoning::siege::{self, SiegeCloseness, SiegeResources};
use crate::rules::bailey::roll::RollPurpose;
use crate::rules::bailey::world::PhaseContext;

/// One fortress and the forces in and around it, as the siege phase finds them.
struct FortressWithNearbyForces {
    fortress: FortressId,
    hex: Hex,
    /// The forces inside the walls, the largest first.
    inside: Vec<ForceId>,
    /// The hostile troops outside the walls, grouped by alliance, each with its largest force first.
    enemies: Vec<Vec<ForceId>>,
    /// Whether an army friendly to the fortress stands outside the walls.
    has_army_outside: bool,
}

impl FortressWithNearbyForces {
    fn of(t: &PhaseContext, fortress: FortressId, stacks: &BTreeMap<Hex, Vec<ForceId>>) -> Self {
        let hex = t.board.map.fortress(fortress).hex;
        let here = t.present(stacks.get(&hex).map_or(&[], Vec::as_slice));
        let (inside, mut outside): (Vec<_>, Vec<_>) =
            here.into_iter().partition(|&id| t.force(id).post.inside_walls);
        outside.retain(|&id| t.has_troops(id));
        let (friends_outside, mut enemies): (Vec<_>, Vec<_>) =
            outside.into_iter().partition(|id| t.war.is_friendly(fortress, id.country()));
        enemies.retain(|id| t.war.are_hostile(id.country(), t.war.fortress(fortress).holder));
        let has_army_outside = friends_outside.iter().any(|&id| t.kind(id) == ForceKind::Army);
        Self { fortress, hex, inside, has_army_outside, enemies: t.sides(&enemies) }
    }
}

pub fn conduct_sieges(mut t: PhaseContext) {
    let stacks = t.stacks();
    for fortress in t.board.map.fortress_ids() {
        let site = FortressWithNearbyForces::of(&t, fortress, &stacks);
        let is_undefended = !site.has_army_outside && t.total(&site.inside) == Points::ZERO;
        if let Some(captors) = site.enemies.first().filter(|_| is_undefended) {
            take(&mut t, &site, captors[0], HowFortressWasTaken::Undefended);
        } else if let Some((besiegers, investment)) = invest(&mut t, &site) {
            besiege(&mut t, &site, &besiegers, investment);
        } else {
            lift(&mut t, &site);
        }
    }
    t.disband_the_empty();
}

/// Finds the armies that besiege the fortress this week. A side that was ordered to besiege but cannot is told why.
fn invest(t: &mut PhaseContext, site: &FortressWithNearbyForces) -> Option<(Vec<ForceId>, SiegeCloseness)> {
    let inside = t.total(&site.inside);
    for side in &site.enemies {
        let ordered: Vec<_> = side.iter().copied().filter(|&id| t.force(id).orders.besieges()).collect();
        let Some(&largest) = ordered.first() else { continue };
        let armies: Vec<_> = ordered.into_iter().filter(|&id| t.kind(id) == ForceKind::Army).collect();
        let besiegers = t.total(&armies);
        let why = if armies.is_empty() {
            NoSiegeReason::TooSmall
        } else if site.has_army_outside {
            NoSiegeReason::EnemyOutside
        } else {
            match siege::investment(besiegers, inside, &t.board.tables) {
                Some(investment) => return Some((armies, investment)),
                None => NoSiegeReason::Outnumbered { besiegers },
            }
        };
        t.tell(site.hex, &[largest.country()], Event::NoSiege { force: t.party(largest), why });
    }
    None
}

fn lift(t: &mut PhaseContext, site: &FortressWithNearbyForces) {
    let mending = t.board.tables.siege.mending;
    let fortress = t.war.fortress_mut(site.fortress);
    fortress.damage = fortress.damage.saturating_sub(mending);
    if let Some(Siege { by, .. }) = fortress.siege.take() {
        let holder = fortress.holder;
        t.tell(site.hex, &[by, holder], Event::SiegeLifted { by });
    }
}

fn besiege(
    t: &mut PhaseContext,
    site: &FortressWithNearbyForces,
    besiegers: &[ForceId],
    investment: SiegeCloseness,
) {
    let board = t.board.clone();
    let by = besiegers[0].country();
    let trenches_open = investment == SiegeCloseness::Trenches;
    let fortress = t.war.fortress(site.fortress).clone();
    t.declare(&site.inside, by);
    t.declare(besiegers, fortress.holder);
    let standing = fortress.siege.filter(|siege| t.war.are_allied(siege.by, by));
    if standing.as_ref().is_none_or(|siege| siege.trenches_open != trenches_open) {
        let besiegers = t.side(besiegers);
        let defenders = t.side(&site.inside).declared;
        t.tell(site.hex, &[by, fortress.holder], Event::SiegeLaid { besiegers, defenders, trenches_open });
    }
    let (since, mut refusals) = standing.map_or((t.cursor.date, 0), |siege| (siege.since, siege.refusals));

    let is_breached = t.war.is_breached(&board, site.fortress);
    if is_breached || t.force(site.inside[0]).condition.supply == SupplyState::Out {
        let die = t.d10(RollPurpose::Surrender, fortress.holder, site.hex);
        let is_generous = t.force(besiegers[0]).orders.terms == SurrenderTerms::Honours;
        let honours = nearest_refuge(t, site).filter(|_| is_generous);
        let surrenders_on = siege::surrender_on(refusals, honours.is_some(), &board.tables);
        let summons = SurrenderRoll { die, surrenders_on, is_breached, honours };
        if die <= summons.surrenders_on {
            return take(t, site, besiegers[0], HowFortressWasTaken::Surrendered(summons));
        }
        refusals = refusals.saturating_add(1);
        t.tell(site.hex, &[by, fortress.holder], Event::HeldOut { holder: fortress.holder, summons });
    }
    t.war.fortress_mut(site.fortress).siege = Some(Siege { by, since, trenches_open, refusals });
    if !storm(t, site, besiegers, is_breached) && trenches_open {
        dig(t, site, besiegers);
    }
}

/// The nearest other fortress of the defenders' alliance that has no enemy troops outside it.
fn nearest_refuge(t: &PhaseContext, site: &FortressWithNearbyForces) -> Option<Hex> {
    let map = &t.board.map;
    let holder = t.war.fortress(site.fortress).holder;
    let enemies = t.enemy_troops(holder);
    let is_open = |&id: &FortressId| {
        id != site.fortress && t.war.is_friendly(id, holder) && !enemies.contains_key(&map.fortress(id).hex)
    };
    map.fortress_ids().filter(is_open).map(|id| map.fortress(id).hex).min_by_key(|hex| hex.distance(site.hex))
}

/// Makes any assault that was ordered, and returns whether there was one. An assault replaces the week's trench
/// work.
fn storm(
    t: &mut PhaseContext,
    site: &FortressWithNearbyForces,
    besiegers: &[ForceId],
    is_breached: bool,
) -> bool {
    let stormers: Vec<_> =
        besiegers.iter().copied().filter(|&id| t.force(id).orders.order == Order::Storm).collect();
    let Some(&leader) = stormers.first() else { return false };
    for &id in &stormers {
        t.force_mut(id).orders.order = Order::Besiege;
    }
    let board = t.board.clone();
    let by = leader.country();
    let inside = t.total(&site.inside);
    let is_too_weak = !board.tables.siege.storm_odds.are_met(t.total(&stormers), inside);
    let class = board.map.fortress(site.fortress).class;
    let Some(row) = siege::storm(class, is_breached, &board.tables).filter(|_| !is_too_weak) else {
        t.tell(site.hex, &[by], Event::NoStorm { by, is_too_weak });
        return false;
    };
    let die = t.d10(RollPurpose::Storm, by, site.hex);
    let casualties = inside.share(row.casualties);
    let holder = t.war.fortress(site.fortress).holder;
    t.tell(site.hex, &[by, holder], Event::Stormed { by, die, carried_from: row.from, casualties });
    t.inflict(&stormers, Losses::from_casualties(casualties, &board.tables), holder);
    if die >= row.from {
        take(t, site, leader, HowFortressWasTaken::Stormed);
    }
    true
}

fn dig(t: &mut PhaseContext, site: &FortressWithNearbyForces, besiegers: &[ForceId]) {
    let board = t.board.clone();
    let by = besiegers[0].country();
    let tables = &board.tables;
    let class = board.map.fortress(site.fortress).class;
    // Guns and engineers serve the siege whichever friendly force in the hex has them.
    let friends = t.in_the_open(site.hex).into_iter().filter(|id| t.war.are_allied(id.country(), by));
    let friends: Vec<_> = friends.map(|id| t.snapshot(id)).collect();
    let works = SiegeResources::of(&friends.iter().collect::<Vec<_>>());
    let breach = tables.siege.breach[class];
    let before = t.war.fortress(site.fortress).damage;
    let roll = (works.can_breach(class, tables) && before < breach)
        .then(|| works.modifiers(tables).on(t.d10(RollPurpose::Trenches, by, site.hex)));
    let gained =
        roll.as_ref().map_or(0, |roll| siege::steps_gained(roll.total(), tables).min(breach - before));
    let fortress = t.war.fortress_mut(site.fortress);
    fortress.damage += gained;
    let holder = fortress.holder;
    let damage = fortress.damage;

    let inside = t.total(&site.inside);
    let casualties =
        [tables.siege.besiegers_casualties, tables.siege.defenders_casualties].map(|it| inside.share(it));
    t.tell(site.hex, &[by, holder], Event::Trenches { by, roll, gained, damage, breach, casualties });
    t.inflict(besiegers, Losses::from_casualties(casualties[0], tables), holder);
    t.inflict(&site.inside, Losses::from_casualties(casualties[1], tables), by);
}

fn take(t: &mut PhaseContext, site: &FortressWithNearbyForces, captor: ForceId, how: HowFortressWasTaken) {
    let by = captor.country();
    let first_owner = t.board.first_owner(site.fortress);
    let holder =
        if t.war.are_allied(first_owner, by) && !t.war.is_out(first_owner) { first_owner } else { by };
    let fortress = t.war.fortress_mut(site.fortress);
    let from = std::mem::replace(&mut fortress.holder, holder);
    fortress.siege = None;
    t.proclaim(site.hex, Event::FortressTaken { from, by, holder, defenders: t.total(&site.inside), how });
    for &id in &site.inside {
        let pieces: Vec<_> = t.baggage(id).map(|piece| (piece.kind, None)).collect();
        if !pieces.is_empty() {
            t.tell(
                site.hex,
                &[by, from],
                Event::Booty { force: t.party(id), captor: by, pieces, capture_on: 10 },
            );
        }
    }
    seize_vessels(t, site.hex, from, captor);
    match how {
        HowFortressWasTaken::Surrendered(SurrenderRoll { honours: Some(refuge), .. }) => {
            march_out(t, site, captor, refuge)
        }
        _ => t.capture(&site.inside, captor),
    }
}

/// Captures the vessels of `loser`'s alliance that lie at a fallen fortress, with any troops aboard them.
fn seize_vessels(t: &mut PhaseContext, hex: Hex, loser: CountryId, captor: ForceId) {
    for vessel in t.vessels() {
        let is_here = t.hex(vessel) == hex || t.craft(vessel).berth().is_some_and(|side| side.touches(hex));
        if is_here && t.war.are_allied(vessel.country(), loser) {
            let aboard = t.present(&t.aboard(vessel));
            if !aboard.is_empty() {
                battle::surrender(t, &aboard, captor, FieldSurrenderReason::InPort);
            }
            t.take_prize(vessel, captor.country(), None, 10);
        }
    }
}

/// Sends defenders who were given the honours of war to the fortress at `refuge`. The captor keeps their equipment.
fn march_out(t: &mut PhaseContext, site: &FortressWithNearbyForces, captor: ForceId, refuge: Hex) {
    for &id in &site.inside {
        take_the_field(t, id);
        let mut force = t.force_mut(id);
        *force.post = ForcePosition::ashore(refuge, true);
        force.orders.halt();
        force.condition.is_entrenched = false;
        let pieces = std::mem::take(&mut force.baggage.0);
        t.force_mut(captor).baggage.0.extend(pieces);
    }
}

/// Turns a garrison that must leave its fortress into an ordinary force with a name of its own.
pub fn take_the_field(t: &mut PhaseContext, id: ForceId) {
    if std::mem::take(&mut t.force_mut(id).banner.is_garrison) {
        let name = t.free_name(id.country(), &format!("{} Defenders", t.board.map.name_of(t.hex(id))));
        t.force_mut(id).banner.name = name;
    }
}
