//! The directives that are worth a marshal's while to play ahead.

use super::StrategicSituation;
use crate::map::FortressId;
use crate::rules::bailey::events::MarshalsDirective;
use crate::rules::bailey::npc::general::AllianceStrategy;

const SIEGES_TRIED: usize = 5;
const DETACHED_SIEGES_TRIED: usize = 3;
const RELIEFS_TRIED: usize = 2;
/// The weeks that any siege is taken to last, for ranking the fortresses.
const WEEKS_OF_A_SIEGE: f64 = 3.0;

/// The weeks for which the generals follow a directive, unless the marshal gives another.
pub fn weeks_of(directive: MarshalsDirective) -> u32 {
    match directive {
        MarshalsDirective::Besiege(_) | MarshalsDirective::Detach(_) => 7,
        MarshalsDirective::Relieve(_) | MarshalsDirective::Press | MarshalsDirective::Refuse => 3,
        MarshalsDirective::Gather(_) => 2,
    }
}

/// The directives to try, the likeliest to be of use first. There are none if the alliance has no army.
pub fn list_directives(situation: &StrategicSituation, plan: &AllianceStrategy) -> Vec<MarshalsDirective> {
    let StrategicSituation { board, war, country, .. } = *situation;
    let armies: Vec<_> = situation.forces.iter().filter(|force| situation.is_army(force)).collect();
    let Some(main_army) = armies.first() else { return Vec::new() };
    let by_urgency = |is_wanted: &dyn Fn(FortressId) -> bool| {
        let urgency = |id| {
            let weeks = armies.iter().filter_map(|army| situation.weeks_to(army, id)).reduce(f64::min)?;
            Some((situation.worth(id) * plan.random_weight(id) / (weeks + WEEKS_OF_A_SIEGE), id))
        };
        let mut all: Vec<_> =
            board.map.fortress_ids().filter(|&id| is_wanted(id)).filter_map(urgency).collect();
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        all.into_iter().map(|(_, id)| id)
    };
    let sieges: Vec<_> =
        by_urgency(&|id| war.are_hostile(war.fortress(id).holder, country)).take(SIEGES_TRIED).collect();
    let reliefs = by_urgency(&|id| war.is_friendly(id, country) && war.is_besieged(id)).take(RELIEFS_TRIED);
    let main_enemy = situation.enemy_estimate().foes.iter().max_by(|a, b| a.points.total_cmp(&b.points));
    let rallying_points = [main_army.hex()].into_iter().chain(main_enemy.map(|foe| foe.hex));

    let still_applies = |directive: &MarshalsDirective| match *directive {
        MarshalsDirective::Besiege(id) | MarshalsDirective::Detach(id) => !war.is_friendly(id, country),
        MarshalsDirective::Relieve(id) => war.is_friendly(id, country) && war.is_besieged(id),
        MarshalsDirective::Gather(id) => war.is_friendly(id, country),
        MarshalsDirective::Press | MarshalsDirective::Refuse => true,
    };
    let mut directives: Vec<_> = plan.directive().filter(still_applies).into_iter().collect();
    let mut add = |directive| {
        if !directives.contains(&directive) {
            directives.push(directive);
        }
    };
    reliefs.map(MarshalsDirective::Relieve).for_each(&mut add);
    sieges.iter().copied().map(MarshalsDirective::Besiege).for_each(&mut add);
    add(MarshalsDirective::Press);
    add(MarshalsDirective::Refuse);
    if armies.len() > 1 {
        sieges.into_iter().take(DETACHED_SIEGES_TRIED).map(MarshalsDirective::Detach).for_each(&mut add);
    }
    rallying_points
        .flat_map(|hex| situation.nearest(situation.refuges(), hex, 1))
        .map(MarshalsDirective::Gather)
        .for_each(add);
    directives
}
