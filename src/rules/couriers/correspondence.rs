//! The orders and letters that a commander writes.

use super::mind::{Intelligence, Letter, Sent};
use super::pieces::{Arm, Mandate, Order, Unit};
use super::post::{Mail, Relay};
use super::routes::every_third;
use super::staffwork::Note;
use super::{Town, War, name};
use crate::campaign::Weight;
use crate::rules::contest::{Board, Topic};

impl War {
    pub(super) fn send_an_order(
        &mut self,
        board: &Board<Self>,
        view: &Self,
        unit: &Unit,
        order: &Order,
        relay: &Option<Relay>,
    ) -> Option<Note> {
        let seat = self.seat(unit.wing);
        let due = view.due(board, unit.town).unwrap_or(self.day);
        let mandate =
            Mandate { order: order.clone(), written: self.day, written_at: seat, ..Mandate::default() };
        // An order that has not left yet is simply written again.
        self.couriers.retain(|it| {
            it.seeks != unit.id || !matches!(&it.mail, Mail::Order(earlier, _) if earlier.written == self.day)
        });
        let heading = view
            .wing()
            .mind
            .sent
            .get(&unit.id)
            .and_then(|sent| sent.mandate.order.to)
            .filter(|&to| to != unit.town);
        let onward = heading.into_iter().flat_map(|to| self.waypoints(board, unit.side, unit.town, to));
        let waypoints = self.waypoints(board, unit.side, seat, unit.town).into_iter().chain(onward).collect();
        self.dispatch(unit.wing, seat, unit.id, waypoints, Mail::Order(mandate.clone(), relay.clone()));
        self.wings[unit.wing].mind.sent.insert(unit.id, Sent { mandate, due });
        let mut parts = [vec![order.aim(board, unit.town)], order.particulars(board)].concat();
        if let Some(relay) = relay {
            parts.extend(relay.in_column.then(|| "in column".into()));
            parts.extend(
                relay.except.iter().filter_map(|&id| Some(format!("without {}", view.unit(id)?.name))),
            );
        } else if unit.staff.is_some() {
            parts.push("alone".into());
        }
        let aim = parts.join(", ");
        let when = if due == self.day { "today".into() } else { format!("on {}", self.day_name(due)) };
        Some((Topic::Orders, unit.town, format!("To {}: {aim}. It should arrive {when}.", unit.name)))
    }

    pub(super) fn write_to_an_ally(
        &mut self,
        board: &Board<Self>,
        view: &Self,
        to: usize,
        aim: Option<Town>,
        text: &str,
    ) -> Option<Note> {
        let me = view.eyes?;
        let chief = view.headquarters(view.eyes?)?;
        let request = aim.map(|town| format!("Pray march on {}.", name(board, town)));
        let text = [Some("Here is the state of my wing.".into()), request, Some(text.trim().to_owned())]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ");
        let letter: Letter = self.letter(chief, Topic::Report, Weight::Notable, text.trim().into());
        let units = view.own_units().filter(|unit| unit.arm != Arm::Garrison).cloned().collect();
        let news =
            Intelligence { units, sightings: view.wing().mind.sightings.values().copied().collect(), aim };
        let waypoints =
            view.headquarters(to).map_or(Vec::new(), |ally| self.safe_waypoints(board, chief, ally.town));
        self.dispatch(
            me,
            chief.town,
            self.wings[to].headquarters,
            waypoints,
            Mail::Letter(Box::new((letter, news))),
        );
        self.wings[me].mind.last_letter = Some(self.day);
        Some((Topic::Orders, chief.town, format!("A letter goes to {}.", self.wings[to].name)))
    }

    /// Round the enemy's states, even through a neutral one, if there is such a way.
    fn safe_waypoints(&self, board: &Board<Self>, from: &Unit, to: Town) -> Vec<Town> {
        let is_safe = |town: Town| self.ruler(self.towns[town].state) != Some(from.side.other());
        match board.ground.way(from.town, to, is_safe) {
            way if way.is_empty() => self.waypoints(board, from.side, from.town, to),
            way => every_third(board, &way),
        }
    }
}
