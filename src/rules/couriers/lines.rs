//! Lines and centres of communication.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::network::FAR;
use super::pieces::Unit;
use super::routes::Stride;
use super::{Town, War};
use crate::rules::contest::{Board, Side};

#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub nodes: Vec<Town>,
    /// The staff lay it afresh each day.
    pub is_staffs: bool,
}

fn size(lines: &[Line]) -> u32 {
    lines.iter().map(|line| line.nodes.len() as u32).sum()
}

impl War {
    /// The towns on the side's lines, and the wing's depots.
    pub fn nodes(&self, wing: usize) -> Vec<Town> {
        let friends = self.wings.iter().filter(|it| it.side == self.wings[wing].side);
        let depots = self.wings[wing].depots.iter().map(|depot| depot.town);
        friends.flat_map(|it| &it.lines).flat_map(|line| &line.nodes).copied().chain(depots).collect()
    }

    pub(super) fn centre_of(&self, unit: &Unit) -> Town {
        let chief = self.unit(unit.corps).or(self.headquarters(unit.wing));
        chief.and_then(|chief| chief.staff.as_ref()).map_or(unit.town, |staff| staff.centre)
    }

    /// The wing's lines with one run on to `to` from the nearest of its own nodes, and what that adds to their cost.
    pub(super) fn lines_to(
        &self,
        board: &Board<Self>,
        wing: usize,
        to: Town,
        by_sea: bool,
        is_staffs: bool,
    ) -> Option<(Vec<Line>, u32)> {
        let own = &self.wings[wing];
        let most = board.tables.post.most_nodes;
        let mut lines: Vec<_> =
            own.lines.iter().filter(|line| is_staffs || !line.is_staffs).cloned().collect();
        let before = size(&lines);
        let starts = lines
            .iter()
            .flat_map(|line| &line.nodes)
            .copied()
            .chain(own.depots.iter().map(|depot| depot.town));
        let starts = starts.filter(|&from| !by_sea || self.sea_off(from).is_some());
        let from = starts.min_by_key(|&from| board.ground.legs(from, to)).filter(|&from| from != to)?;
        let nodes = if by_sea {
            Vec::from_iter(self.sea_off(to).map(|_| to))
        } else {
            self.waypoints(board, self.wings[wing].side, from, to)
        };
        let mut last = from;
        for &node in &nodes {
            match lines.iter_mut().find(|it| {
                it.is_staffs == is_staffs && it.nodes.last() == Some(&last) && it.nodes.len() < most
            }) {
                Some(line) => line.nodes.push(node),
                None => lines.push(Line { nodes: vec![last, node], is_staffs }),
            }
            last = node;
        }
        let cost = (size(&lines) - before) * board.tables.points.node;
        lines.extend(own.lines.iter().filter(|line| !is_staffs && line.is_staffs).cloned());
        (!nodes.is_empty()).then_some((lines, cost))
    }

    /// The staff run the lines up behind each headquarters, as far as they know where it is and can pay.
    pub(super) fn keep_the_lines(&mut self, board: &Board<Self>, wing: usize) {
        if !self.wings[wing].keeps_lines || self.wings[wing].is_dissolved {
            return;
        }
        self.wings[wing].lines.retain(|line| !line.is_staffs);
        self.reckon_points(board, wing);
        let is_chief =
            |it: &&Unit| it.wing == wing && it.staff.is_some() && it.steps > 0 && it.aboard.is_none();
        let chiefs: Vec<_> =
            self.wings[wing].mind.units.iter().filter(is_chief).map(|it| (it.id, it.town)).collect();
        for (id, town) in chiefs {
            let nearest = |war: &Self| {
                let own = &war.wings[wing];
                let nodes = own
                    .lines
                    .iter()
                    .flat_map(|line| &line.nodes)
                    .chain(own.depots.iter().map(|depot| &depot.town));
                nodes.copied().min_by_key(|&node| board.ground.legs(node, town)).unwrap_or(town)
            };
            let is_far = board.ground.legs(nearest(self), town) >= board.tables.post.sight - 1;
            if let Some((lines, cost)) = self
                .lines_to(board, wing, town, false, true)
                .filter(|it| is_far && it.1 as i32 <= self.wings[wing].free)
            {
                (self.wings[wing].lines, self.wings[wing].free) =
                    (lines, self.wings[wing].free - cost as i32);
            }
            let centre = nearest(self);
            self.set_centre(wing, id, centre);
        }
    }

    pub(super) fn set_centre(&mut self, wing: usize, chief: u32, centre: Town) {
        self.amend(wing, chief, |unit| unit.staff.iter_mut().for_each(|staff| staff.centre = centre));
    }

    /// The node in sight that is fewest nodes from `centre`, or a passage by sea to the next.
    pub(super) fn along_the_lines(
        &self,
        side: Side,
        from: Town,
        centre: Town,
        is_in_sight: impl Fn(&Town) -> bool,
    ) -> Option<Stride> {
        let lines = self.wings.iter().filter(|wing| wing.side == side).flat_map(|wing| &wing.lines);
        let links: Vec<_> = lines
            .flat_map(|line| line.nodes.windows(2))
            .flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])])
            .collect();
        let mut hops = BTreeMap::from([(centre, 0)]);
        let mut reached = vec![centre];
        for hop in 1.. {
            reached = links
                .iter()
                .filter(|(a, b)| reached.contains(a) && !hops.contains_key(b))
                .map(|link| link.1)
                .collect();
            hops.extend(reached.iter().map(|&node| (node, hop)));
            if reached.is_empty() {
                break;
            }
        }
        let here = hops.get(&from).copied().unwrap_or(FAR);
        let by_road =
            hops.iter().filter(|(node, hop)| **hop < here && is_in_sight(node)).min_by_key(|(_, hop)| **hop);
        let is_passage = |&&(a, b): &&(Town, Town)| {
            a == from
                && hops.get(&b) < Some(&here)
                && hops.contains_key(&b)
                && [a, b].iter().all(|&port| self.has_open_water(port, side))
        };
        by_road
            .map(|(&node, _)| Stride::Road(node))
            .or_else(|| links.iter().find(is_passage).map(|link| Stride::Sea(link.1)))
    }
}
