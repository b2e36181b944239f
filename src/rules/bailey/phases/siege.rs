//! Phase 11. Empty fortresses fall, sieges are laid and lifted, trenches advance and garrisons are summoned.

use std::collections::BTreeMap;

use super::{battle, careers};
use crate::campaign::CountryId;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::Siege;
use crate::rules::bailey::events::{
    Event, FieldSurrenderReason, HowFortressWasTaken, NoSiegeReason, SallyRoll, SurrenderRoll,
};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::{Order, SurrenderTerms};
use crate::rules::bailey::pieces::{ForceId, ForceKind, SupplyState};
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
    /// The points of the friendly armies that stand outside the walls.
    armies_outside: Points,
    /// Whether those armies keep the enemy from besieging. Any army prevents a new siege, but to end one without a
    /// battle they and the garrison must be too many to blockade.
    is_covered: bool,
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
        let armies = friends_outside.into_iter().filter(|&id| t.kind(id) == ForceKind::Army);
        let armies_outside: Points = armies.map(|id| t.points(id)).sum();
        let keeps_its_lines = |siege: &Siege| {
            let besiegers = besieging_armies(t, &enemies, siege.by);
            t.board.tables.siege.blockade_odds.are_met(t.total(&besiegers), t.total(&inside) + armies_outside)
        };
        let is_covered = armies_outside > Points::ZERO
            && !t.war.fortress(fortress).siege.as_ref().is_some_and(keeps_its_lines);
        Self { fortress, hex, inside, armies_outside, is_covered, enemies: t.sides(&enemies) }
    }
}

/// The armies among `forces` that are on `country`'s side and have orders to besiege, the largest first.
fn besieging_armies(t: &PhaseContext, forces: &[ForceId], country: CountryId) -> Vec<ForceId> {
    let mut armies = t.present(forces);
    armies.retain(|&id| {
        t.war.are_allied(id.country(), country)
            && t.kind(id) == ForceKind::Army
            && t.force(id).orders.besieges()
    });
    armies
}

/// Hands the sieges of a country that is out of the war to an ally in the trenches, or else lifts them.
pub fn end_sieges_by(t: &mut PhaseContext, country: CountryId) {
    for id in t.board.map.fortress_ids() {
        let Some(siege) = t.war.fortress_mut(id).siege.take_if(|siege| siege.by == country) else { continue };
        let hex = t.board.map.fortress(id).hex;
        match besieging_armies(t, &t.in_the_open(hex), country).first() {
            Some(ally) => t.war.fortress_mut(id).siege = Some(Siege { by: ally.country(), ..siege }),
            None => t.tell(hex, &[country, t.war.fortress(id).holder], Event::SiegeLifted { by: country }),
        }
    }
}

pub fn conduct_sieges(mut t: PhaseContext) {
    let stacks = t.stacks();
    for fortress in t.board.map.fortress_ids() {
        let mut site = FortressWithNearbyForces::of(&t, fortress, &stacks);
        // Defenders who have all come out, and have not driven off the besiegers, go back in to man the walls.
        if !site.is_covered && site.armies_outside > Points::ZERO && t.total(&site.inside) == Points::ZERO {
            for id in t.in_the_open(site.hex) {
                t.force_mut(id).post.inside_walls = t.war.is_friendly(fortress, id.country());
            }
            site = FortressWithNearbyForces::of(&t, fortress, &stacks);
        }
        let is_undefended = !site.is_covered && t.total(&site.inside) == Points::ZERO;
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
    let defenders = t.total(&site.inside) + site.armies_outside;
    for side in &site.enemies {
        let Some(&largest) = side.iter().find(|&&id| t.force(id).orders.besieges()) else { continue };
        let armies = besieging_armies(t, side, largest.country());
        let besiegers = t.total(&armies);
        let why = if armies.is_empty() {
            NoSiegeReason::TooSmall
        } else if site.is_covered {
            NoSiegeReason::EnemyOutside
        } else {
            match siege::investment(besiegers, defenders, &t.board.tables) {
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
    if let Some(summons) = summon(t, site, besiegers[0], refusals) {
        if summons.die <= summons.surrenders_on {
            return take(t, site, besiegers[0], HowFortressWasTaken::Surrendered(summons));
        }
        refusals = refusals.saturating_add((!summons.is_early).into());
        t.tell(site.hex, &[by, fortress.holder], Event::HeldOut { holder: fortress.holder, summons });
    }
    t.war.fortress_mut(site.fortress).siege = Some(Siege { by, since, trenches_open, refusals });
    if !storm(t, site, besiegers, is_breached) && trenches_open {
        dig(t, site, besiegers);
    }
}

/// Rolls for the garrison's surrender, if it is in straits enough to listen to the terms that `besieger` offers.
fn summon(
    t: &mut PhaseContext,
    site: &FortressWithNearbyForces,
    besieger: ForceId,
    refusals: u8,
) -> Option<SurrenderRoll> {
    let board = t.board.clone();
    let tables = &board.tables;
    let class = board.map.fortress(site.fortress).class;
    let fortress = t.war.fortress(site.fortress);
    let steps_left = tables.siege.breach[class].saturating_sub(fortress.damage);
    let is_breached = steps_left == 0;
    let is_early = !is_breached && t.force(site.inside[0]).condition.supply != SupplyState::Out;
    let is_generous = t.force(besieger).orders.terms == SurrenderTerms::Honours;
    let honours = is_generous.then(|| nearest_refuge(t, site)).flatten();
    let surrenders_on = if !is_early {
        siege::surrender_on(refusals, honours.is_some(), tables)
    } else if honours.is_some() && siege::is_half_breached(steps_left, class, tables) {
        tables.siege.honours_before_a_breach
    } else {
        return None;
    };
    let holder = fortress.holder;
    let die = t.d10(RollPurpose::Surrender, holder, site.hex);
    Some(SurrenderRoll { die, surrenders_on, is_breached, is_early, honours })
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
    let roll = (works.can_breach(class, tables) && before < breach).then(|| {
        works.modifiers(t.cursor.date.season(), tables).on(t.d10(RollPurpose::Trenches, by, site.hex))
    });
    let dug = roll.as_ref().map_or(0, |roll| siege::steps_gained(roll.total(), tables).min(breach - before));
    let holder = t.war.fortress(site.fortress).holder;
    let inside = t.total(&site.inside);
    let succeeds_on = siege::sally_on(inside, class, tables);
    let sally = (dug > 0 && succeeds_on > 0)
        .then(|| SallyRoll { die: t.d10(RollPurpose::Sally, holder, site.hex), succeeds_on });
    let gained = if sally.is_some_and(SallyRoll::succeeds) { 0 } else { dug };
    let damage = before + gained;
    t.war.fortress_mut(site.fortress).damage = damage;

    let casualties =
        [tables.siege.besiegers_casualties, tables.siege.defenders_casualties].map(|it| inside.share(it));
    t.tell(site.hex, &[by, holder], Event::Trenches { by, roll, sally, gained, damage, breach, casualties });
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
    if how != HowFortressWasTaken::Undefended {
        careers::take_a_fortress(t, captor);
    }
    if let HowFortressWasTaken::Surrendered(SurrenderRoll { honours: Some(_), .. }) = how {
        t.tell(site.hex, &[by, from], Event::Paroled { country: from, points: t.total(&site.inside) });
        for &id in &site.inside {
            t.parole(id);
            t.send_generals_to_the_main_army(id, &site.inside);
        }
    }
    t.capture(&site.inside, captor);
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

/// Turns a garrison that must leave its fortress into an ordinary force with a name of its own.
pub fn take_the_field(t: &mut PhaseContext, id: ForceId) {
    if std::mem::take(&mut t.force_mut(id).banner.is_garrison) {
        let name = t.free_name(id.country(), &format!("{} Defenders", t.board.map.name_of(t.hex(id))));
        t.force_mut(id).banner.name = name;
    }
}
