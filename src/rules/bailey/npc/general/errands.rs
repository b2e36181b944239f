//! A computer general's marches in phase 7 to meet the aims that ask for troops to be brought to a place.

use super::marches::ComputerPlannedOrders;
use super::plan::AllianceStrategy;
use super::situation::StrategicSituation;
use crate::rules::bailey::aims::{Aim, AimGoal};
use crate::rules::bailey::events::ComputerIntentForForce;
use crate::rules::bailey::npc::book::appreciation::marching;
use crate::rules::bailey::pieces::Force;

/// The share of a force that is expected to desert in each week of an errand.
const WASTAGE: f64 = 0.03;
/// What a week of a force's time is worth for each of its points, even if it has no operation.
const WORTH_OF_A_WEEK: f64 = 0.05;

pub fn send_out(situation: &StrategicSituation, plan: &mut AllianceStrategy) -> Vec<ComputerPlannedOrders> {
    let is_ours = |aim: &&Aim| aim.is_open() && situation.war.are_allied(aim.country, situation.country);
    let mut all_planned = Vec::new();
    for aim in situation.war.scoring.aims.iter().filter(is_ours) {
        let AimGoal::Bring { points: needed, to } = aim.goal else { continue };
        let errand = |&force: &&'_ Force| {
            let points = force.points().fraction();
            if points < needed.fraction() || !situation.is_free(force, plan) || force.orders.besieges() {
                return None;
            }
            if plan.would_repeat_a_defeat(situation, force.hex(), points) {
                return None;
            }
            let marcher = situation.marcher(&[force]);
            let is_barred = |hex| situation.enemy_outside(hex) * 2.0 > points;
            let route = marcher.explore(force.hex(), is_barred, |hex| hex == to).route_to_goal()?;
            let weeks = f64::from(
                marcher.timetable(force.hex(), &route, force.march.mp).last().map_or(0, |it| it.week),
            );
            let is_possible =
                weeks <= situation.weeks_for(aim) && points * (1.0 - WASTAGE * weeks) >= needed.fraction();
            let forgone = plan.operation_of(force.id()).map_or(0.0, |it| it.yields.fraction());
            // The force has to come back too.
            let gain = f64::from(aim.points) * situation.doctrine.worth_of_aim / (weeks * 1.5 + 1.0)
                - forgone
                - points * WORTH_OF_A_WEEK;
            let stage = situation.weeks_march(&[force], &route).to_vec();
            let planned =
                ComputerPlannedOrders::new(force, ComputerIntentForForce::Reach, to, marching(force, stage));
            (is_possible && gain > 0.0).then_some((gain, planned))
        };
        let errands = situation.forces.iter().chain(&situation.scouts).filter_map(errand);
        if let Some((_, planned)) = errands.max_by(|a, b| a.0.total_cmp(&b.0)) {
            plan.committed.push(planned.force);
            all_planned.push(planned);
        }
    }
    all_planned
}
