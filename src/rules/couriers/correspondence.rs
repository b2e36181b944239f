//! The orders and letters that a commander writes.

use super::ids::{TownId, WingId};
use super::knowledge::SentOrder;
use super::letters::{EnclosedNews, InboxLetter};
use super::orders::{MarchOrder, WrittenOrder};
use super::post::{CourierMail, OrderRelayInstructions};
use super::routes::every_third;
use super::staffwork::ActionDispatchLine;
use super::units::{TroopArm, Unit};
use super::{War, town_name};
use crate::campaign::DispatchWeight;
use crate::files::english;
use crate::rules::contest::{Board, NewsTopic};

impl War {
    pub(super) fn send_an_order(
        &mut self,
        board: &Board<Self>,
        view: &Self,
        unit: &Unit,
        order: &MarchOrder,
        relay: &Option<OrderRelayInstructions>,
    ) -> Option<ActionDispatchLine> {
        let headquarters_town = self.headquarters_town(unit.wing);
        let due = view.due(board, unit.town).unwrap_or(self.day);
        let mandate = WrittenOrder::new(order.clone(), self.day, headquarters_town);
        // A second order to the same unit on the same morning replaces the first, whose courier has not left yet.
        self.couriers.retain(|it| {
            it.seeks != unit.id
                || !matches!(&it.mail, CourierMail::Order(earlier, _) if earlier.written == self.day)
        });
        let heading = view
            .wing()
            .mind
            .sent
            .get(&unit.id)
            .and_then(|sent| sent.mandate.order.to)
            .filter(|&to| to != unit.town);
        let onward = heading.into_iter().flat_map(|to| self.waypoints(board, unit.side, unit.town, to));
        let waypoints = self
            .waypoints(board, unit.side, headquarters_town, unit.town)
            .into_iter()
            .chain(onward)
            .collect();
        self.send_courier(
            unit.wing,
            headquarters_town,
            unit.id,
            waypoints,
            CourierMail::Order(mandate.clone(), relay.clone()),
        );
        let left_out = match relay {
            Some(relay) => relay.except.clone(),
            None => view
                .own_units()
                .filter(|it| it.corps == unit.id && it.id != unit.id)
                .map(|it| it.id)
                .collect(),
        };
        self.wings[unit.wing].mind.sent.insert(unit.id, SentOrder { mandate, due, left_out });
        let is_for_himself = unit.id == view.wing().headquarters;
        let mut parts = [vec![order.aim(board, unit.town)], order.particulars(board)].concat();
        if let Some(relay) = relay {
            if relay.in_column {
                let lead = relay.lead.and_then(|id| view.unit(id));
                parts.push(lead.map_or("in column".into(), |lead| format!("in column behind {}", lead.name)));
            }
            parts.extend(
                relay.except.iter().filter_map(|&id| Some(format!("without {}", view.unit(id)?.name))),
            );
        } else if unit.staff.is_some() && !is_for_himself {
            parts.push("alone".into());
        }
        let aim = parts.join(", ");
        let when = if due == self.day { "today".into() } else { format!("on {}", self.day_name(due)) };
        let text = if is_for_himself {
            format!("Your own headquarters will {aim}.")
        } else {
            format!("To {}: {aim}. The courier should deliver this {when}.", unit.name)
        };
        Some(ActionDispatchLine::new(NewsTopic::Orders, unit.town, text))
    }

    pub(super) fn write_to_an_ally(
        &mut self,
        board: &Board<Self>,
        view: &Self,
        to: WingId,
        aim: Option<TownId>,
        text: &str,
    ) -> Option<ActionDispatchLine> {
        let me = view.eyes?;
        let chief = view.headquarters(me)?;
        let request = aim.map(|town| format!("Pray march on {}.", town_name(board, town)));
        let divisions = view.own_units().filter(|unit| unit.is_division()).count();
        let enclosure = format!(
            "I have {}. My troops, and what I know of the enemy, are now marked on your map.",
            english::count(divisions, "division", "divisions"),
        );
        let text = [Some(enclosure), request, Some(text.trim().to_owned())]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ");
        let letter: InboxLetter =
            self.letter(chief, NewsTopic::Report, DispatchWeight::Notable, text.trim().into());
        let units = view.own_units().filter(|unit| unit.arm != TroopArm::Garrison).cloned().collect();
        let news =
            EnclosedNews { units, sightings: view.wing().mind.sightings.values().copied().collect(), aim };
        let waypoints =
            view.headquarters(to).map_or(Vec::new(), |ally| self.safe_waypoints(board, chief, ally.town));
        self.send_courier(
            me,
            chief.town,
            self.wings[to].headquarters,
            waypoints,
            CourierMail::Letter(Box::new((letter, news))),
        );
        self.wings[me].mind.last_letter = Some(self.day);
        Some(ActionDispatchLine::new(
            NewsTopic::Orders,
            chief.town,
            format!("A letter goes to {}.", self.wings[to].name),
        ))
    }

    /// Waypoints that avoid the enemy's states, even by crossing a neutral one. Failing that, the usual route.
    fn safe_waypoints(&self, board: &Board<Self>, from: &Unit, to: TownId) -> Vec<TownId> {
        let is_safe = |town: TownId| self.ruler(self.towns[town].state) != Some(from.side.other());
        match board.ground.way(from.town, to, is_safe) {
            way if way.is_empty() => self.waypoints(board, from.side, from.town, to),
            way => every_third(board, &way),
        }
    }
}
