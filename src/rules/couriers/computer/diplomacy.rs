//! Making peace when ahead, and accepting it when there is no hope.

use super::Desk;
use crate::rules::couriers::{Action, Standing, Terms};

const SAFE_LEAD: i32 = 4;
const HOPELESS: i32 = 20;
/// Before this day the war has not shown what it will come to.
const FIRST_DAY: u32 = 28;

impl Desk<'_> {
    pub(super) fn diplomacy(self) -> Vec<Action> {
        let war = self.war;
        let side = self.war.wing().side;
        let rules = &self.board.tables.politics;
        let lead = war.political_points_of(side) - war.political_points_of(side.other());
        if lead <= -HOPELESS {
            return vec![Action::Accept];
        }
        let is_ours = war.treaty.as_ref().is_some_and(|it| war.wings[it.wing].side == side);
        if lead < SAFE_LEAD || war.day < FIRST_DAY || is_ours || war.first_wing(side) != self.me {
            return Vec::new();
        }
        // It asks a little less than it could, so that one reverse does not undo the treaty.
        let budget = (war.leverage(self.me) - 1).max(war.treaty.as_ref().map_or(1, |it| it.value + 1));
        let mut terms = Terms { days: rules.deadlines[1].0, ..Terms::default() };
        let fits = |terms: &Terms| war.value_of(self.board, side, terms).is_ok_and(|value| value <= budget);
        for at in (0..war.states.len()).filter(|&at| war.states[at].standing != Standing::Power) {
            terms = Some(Terms { states: [&terms.states[..], &[at]].concat(), ..terms.clone() })
                .filter(fits)
                .unwrap_or(terms);
        }
        while let Some(longer) = Some(Terms {
            months_of_peace: terms.months_of_peace + rules.months_of_peace_a_point,
            ..terms.clone()
        })
        .filter(fits)
        {
            terms = longer;
        }
        vec![Action::Propose(terms)]
    }
}
