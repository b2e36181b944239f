//! A seat's question or battle as the plain data that every rule book shares.

use super::{
    BattleResultFormField, OfferedAction, ResultFieldAllowedValues, Side, TwoSidedCampaign, TwoSidedRules,
};
use crate::campaign::club::ClubSettings;
use crate::campaign::{CounterId, OfferedAnswer, Question, ResultField, Seat, TableBattle};

impl<S: TwoSidedRules> TwoSidedCampaign<S> {
    /// With no `reader` it is the umpire's, who is asked only about battles.
    pub(super) fn question_in_full(&self, reader: Option<Seat>, club: &ClubSettings) -> Option<Question> {
        let seat =
            self.awaited_seats().into_iter().find(|&seat| reader.is_none_or(|reader| reader == seat))?;
        let country = seat.country;
        let id = self.decision_number(seat);
        let Some(battle) = self.engagement() else {
            let view = self.war.seen_from(reader.filter(|&seat| self.awaits_a_choice_from(seat))?);
            let asked = view.question(self.board(), Side::of(country));
            let caution = view.caution(&asked);
            let answers = asked.offers.into_iter().map(answer).collect();
            return Some(Question {
                country,
                id,
                title: asked.title,
                text: asked.text,
                answers,
                caution,
                battle: None,
            });
        };
        let reader = reader.map(|reader| Side::of(reader.country));
        let is_known = |field: &BattleResultFormField| field.owner.zip(reader).is_none_or(|(a, b)| a == b);
        let result_form = if battle.fields.iter().all(is_known) {
            battle.fields.iter().map(field).collect()
        } else {
            Vec::new()
        };
        Some(Question {
            country,
            id,
            title: battle.title,
            text: battle.arrays.map(|array| format!("{}: {}", array.name, array.summary)).join(" "),
            answers: vec![answer(OfferedAction::new((), super::commands::DICE, battle.by_dice))],
            caution: None,
            battle: Some(TableBattle { pack: self.table_copy(reader, club)?, result_form }),
        })
    }
}

fn answer<Action>(offer: OfferedAction<Action>) -> OfferedAnswer {
    OfferedAnswer {
        words: offer.words,
        label: offer.label,
        hint: offer.hint,
        subject: offer.subject.map(|id| CounterId(id.into())),
        hex: offer.hex,
    }
}

fn field(field: &BattleResultFormField) -> ResultField {
    let (choices, most) = match &field.values {
        ResultFieldAllowedValues::UpTo(most) => (Vec::new(), *most),
        ResultFieldAllowedValues::OneOf(choices) => (choices.clone(), 0),
    };
    ResultField { label: field.label.clone(), choices, most, usual: field.usual }
}
