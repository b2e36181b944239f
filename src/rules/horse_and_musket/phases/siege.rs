//! Phase 11. Empty fortresses fall, sieges are laid and lifted, trenches advance and garrisons are summoned.

use super::super::{
    board::Siege,
    events::{Event, NoSiege, Summons},
    measures::Points,
    orders::Order,
    pieces::{ForceId, Kind, Supply},
    reckoning::{
        losses::Losses,
        siege::{self, Investment, Works},
    },
    roll::Purpose,
    world::Theatre,
};
use crate::{
    campaign::Countries,
    map::{FortressId, Hex},
};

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
        let (friends_outside, enemies): (Vec<_>, Vec<_>) =
            outside.into_iter().partition(|id| t.war.is_friendly(fortress, id.country()));
        let has_army_outside = friends_outside.iter().any(|&id| t.kind(id) == Kind::Army);
        let scene = Scene { fortress, hex, inside, has_army_outside, enemies: t.sides(&enemies) };
        let is_undefended = !scene.has_army_outside && t.total(&scene.inside) == Points::ZERO;
        if let Some(captors) = scene.enemies.first().filter(|_| is_undefended) {
            take(&mut t, &scene, captors[0], None);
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
        let ordered: Vec<_> =
            side.iter().copied().filter(|&id| t.force(id).orders.is_due(Order::Besiege)).collect();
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
    let (board, by) = (t.board.clone(), besiegers[0].country());
    let trenches_open = investment == Investment::Trenches;
    let fortress = t.war.fortress(scene.fortress).clone();
    t.declare(&scene.inside, by);
    t.declare(besiegers, fortress.holder);
    let standing = fortress.siege.filter(|siege| t.war.are_allied(siege.by, by));
    if standing.as_ref().is_none_or(|siege| siege.trenches_open != trenches_open) {
        let (besiegers, defenders) = (t.side(besiegers), t.side(&scene.inside).declared);
        t.tell(scene.hex, &[by, fortress.holder], Event::SiegeLaid { besiegers, defenders, trenches_open });
    }
    let (since, mut refusals) = standing.map_or((t.cursor.date, 0), |siege| (siege.since, siege.refusals));

    let is_breached = fortress.damage >= board.tables.siege.breach[board.map.fortress(scene.fortress).class];
    if is_breached || t.force(scene.inside[0]).condition.supply == Supply::Out {
        let die = t.d10(Purpose::Surrender, fortress.holder, scene.hex);
        let summons =
            Summons { die, surrenders_on: siege::surrender_on(refusals, &board.tables), is_breached };
        if die <= summons.surrenders_on {
            return take(t, scene, besiegers[0], Some(summons));
        }
        refusals = refusals.saturating_add(1);
        t.tell(scene.hex, &[by, fortress.holder], Event::HeldOut { holder: fortress.holder, summons });
    }
    t.war.fortress_mut(scene.fortress).siege = Some(Siege { by, since, trenches_open, refusals });
    if trenches_open {
        dig(t, scene, besiegers);
    }
}

fn dig(t: &mut Theatre, scene: &Scene, besiegers: &[ForceId]) {
    let (board, by) = (t.board.clone(), besiegers[0].country());
    let (tables, class) = (&board.tables, board.map.fortress(scene.fortress).class);
    // Guns and engineers serve the siege whichever friendly force in the hex has them.
    let friends = t.in_the_open(scene.hex).into_iter().filter(|id| t.war.are_allied(id.country(), by));
    let friends: Vec<_> = friends.map(|id| t.snapshot(id)).collect();
    let works = Works::of(&friends.iter().collect::<Vec<_>>());
    let (breach, before) = (tables.siege.breach[class], t.war.fortress(scene.fortress).damage);
    let roll = (works.can_breach(class, tables) && before < breach)
        .then(|| works.modifiers(tables).on(t.d10(Purpose::Trenches, by, scene.hex)));
    let gained =
        roll.as_ref().map_or(0, |roll| siege::steps_gained(roll.total(), tables).min(breach - before));
    let fortress = t.war.fortress_mut(scene.fortress);
    fortress.damage += gained;
    let (holder, damage) = (fortress.holder, fortress.damage);

    let inside = t.total(&scene.inside);
    let casualties =
        [tables.siege.besiegers_casualties, tables.siege.defenders_casualties].map(|it| inside.share(it));
    t.tell(scene.hex, &[by, holder], Event::Trenches { by, roll, gained, damage, breach, casualties });
    t.inflict(besiegers, Losses::from_casualties(casualties[0], tables), holder);
    t.inflict(&scene.inside, Losses::from_casualties(casualties[1], tables), by);
}

fn take(t: &mut Theatre, scene: &Scene, captor: ForceId, summons: Option<Summons>) {
    let (by, first_owner) = (captor.country(), t.board.first_owner(scene.fortress));
    let holder =
        if t.war.are_allied(first_owner, by) && !t.war.is_out(first_owner) { first_owner } else { by };
    let fortress = t.war.fortress_mut(scene.fortress);
    let from = std::mem::replace(&mut fortress.holder, holder);
    fortress.siege = None;
    let prisoners = t.total(&scene.inside);
    t.record(Some(scene.hex), Countries::ALL, Event::FortressTaken { from, by, holder, prisoners, summons });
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
    t.capture(&scene.inside, captor);
}
