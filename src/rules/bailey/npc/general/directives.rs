//! How computer generals turn a marshal's directive into an operation, which takes its armies before any other.

use super::combat::CombinedBattleStrength;
use super::plan::{AllianceStrategy, OperationAim, SiegeOrReliefPlan};
use super::situation::StrategicSituation;
use crate::rules::bailey::events::MarshalsDirective;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::reckoning::battle::BattleRole;

/// An army that is more weeks than this from the place is left to its own general.
const WEEKS_OF_RECALL: f64 = 5.0;
/// The weeks over which the worth of the place is spread, when an attack would divert the armies from it.
const WEEKS_OF_AN_OPERATION: f64 = 10.0;

/// The operation that the directive asks for, if there is one still to be done. Its forces are taken from `armies`.
pub fn operation(
    situation: &StrategicSituation,
    plan: &AllianceStrategy,
    armies: &mut Vec<&Force>,
) -> Option<SiegeOrReliefPlan> {
    let directive = plan.directive()?;
    let fortress = directive.fortress()?;
    let is_ours = situation.war.is_friendly(fortress, situation.country);
    let aim = match directive {
        MarshalsDirective::Besiege(_) | MarshalsDirective::Detach(_) if !is_ours => OperationAim::Besiege,
        MarshalsDirective::Relieve(_) | MarshalsDirective::Gather(_) if is_ours => {
            if situation.enemy_outside(situation.hex_of(fortress)) > 0.0 {
                OperationAim::Relieve
            } else {
                OperationAim::Gather
            }
        }
        _ => return None,
    };
    let mut called: Vec<_> =
        armies.iter().filter_map(|&army| Some((situation.weeks_to(army, fortress)?, army))).collect();
    called.sort_by(|a, b| a.0.total_cmp(&b.0));
    let nearest = called.first()?.0;
    called.retain(|&(weeks, _)| weeks <= nearest.max(WEEKS_OF_RECALL));
    if matches!(directive, MarshalsDirective::Detach(_)) {
        called.truncate(1);
    }
    let corps = CombinedBattleStrength::of(called.iter().map(|&(_, army)| army), situation.board);
    let enemy = situation.relief(fortress, nearest + 2.0);
    let role = if aim == OperationAim::Relieve { BattleRole::Attacker } else { BattleRole::Defender };
    let forces: Vec<_> = called.iter().map(|(_, army)| army.id()).collect();
    armies.retain(|army| !forces.contains(&army.id()));
    Some(SiegeOrReliefPlan {
        aim,
        fortress,
        forces,
        rally: (aim == OperationAim::Gather).then_some(fortress),
        yields: Points::nearest(situation.worth(fortress) / WEEKS_OF_AN_OPERATION),
        reckoning: corps.forecast(role, enemy, situation.hex_of(fortress), situation).reckoning(),
    })
}
