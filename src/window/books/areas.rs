//! The Areas campaign on screen: a price on each area that can be acted on.

use egui::Ui;

use crate::files::words;
use crate::map::Hex;
use crate::rules::areas::{Action, War};
use crate::rules::contest::{Offer, Question};
use crate::window::contest::{Desk, Panels, Target, offers};
use crate::window::theme;

impl Panels for War {
    type Form = ();

    fn orders(ui: &mut Ui, desk: &mut Desk<Self>, _: &mut ()) -> Option<Action> {
        let advice = if desk.question.offers.len() > 1 {
            "Click an area that is lit, or choose below."
        } else {
            "Nothing more can be done this turn."
        };
        ui.label(theme::aside(format!("{} {advice}", desk.war.aim(desk.board, desk.side))));
        let heading = |offer: &Offer<Action>| match offer.action {
            Action::Claim(_) => "Neutral areas",
            Action::Neutralize(_) => "The enemy's areas",
            Action::Fortify(_) | Action::Shelter(_) => "Your areas",
            Action::Gather | Action::Done => "For next turn",
        };
        let mut chosen = None;
        for title in ["Neutral areas", "The enemy's areas", "For next turn", "Your areas"] {
            let listed =
                desk.question.offers.iter().filter(|it| it.action != Action::Done && heading(it) == title);
            let mut listed: Vec<_> = listed.collect();
            listed.sort_by_key(|offer| (&offer.hint, &offer.label));
            if !listed.is_empty() {
                offers::section(ui, title);
                chosen = offers::list(ui, listed).or(chosen);
            }
        }
        chosen
    }

    fn targets(desk: &Desk<Self>, _: &()) -> Vec<Target<Action>> {
        let target = |offer: &Offer<Action>| {
            let cost = desk.war.cost(desk.board, desk.side, offer.action).ok().filter(|&cost| cost > 0);
            let siege = if let Action::Neutralize(area) = offer.action {
                desk.war.siege_needs(desk.board, desk.side, area)
            } else {
                None
            };
            let siege = siege.map(|needs| format!(", roll {needs}+")).unwrap_or_default();
            Target::of(offer, cost.map(|cost| format!("{cost}{siege}")).unwrap_or_default())
        };
        // Lighting all of a side's own areas would hide the front, so fortifying is left to the panel.
        desk.question
            .offers
            .iter()
            .filter(|offer| !matches!(offer.action, Action::Fortify(_)))
            .filter_map(target)
            .collect()
    }

    fn caution(&self, question: &Question<Action>) -> Option<String> {
        (question.offers.len() > 1).then(|| "Points that are not spent are lost.".into())
    }

    fn remark(desk: &Desk<Self>, hex: Hex) -> Option<String> {
        let action = desk.war.action_on(desk.side, desk.board.provinces.at(hex)?);
        let verb = match action {
            Action::Claim(_) => "claim",
            Action::Neutralize(_) => "neutralize",
            _ => "fortify",
        };
        Some(match desk.war.cost(desk.board, desk.side, action) {
            Ok(cost) => format!("To {verb} it costs {cost} SP."),
            Err(cause) => words::sentence(format!("you cannot {verb} it: {cause}")),
        })
    }
}
