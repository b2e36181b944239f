//! The checks on a country's letters, made against what that country knows.

use super::View;
use crate::campaign::{CountryController, CountryId};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::{DiplomaticLetter, Refusal, RequestToComputerAlly};

const MOST_LETTERS: usize = 200;

impl View {
    pub fn check_letters(&self, writer: CountryId, letters: &[DiplomaticLetter]) -> Result<(), Refusal> {
        let is_repeated =
            |(at, letter): (usize, &DiplomaticLetter)| letters[..at].iter().any(|it| letter.supersedes(it));
        if letters.len() > MOST_LETTERS || letters.iter().enumerate().any(is_repeated) {
            return Err(Refusal::LetterRepeated);
        }
        letters.iter().try_for_each(|letter| self.check_letter(writer, letter))
    }

    pub fn check_letter(&self, writer: CountryId, letter: &DiplomaticLetter) -> Result<(), Refusal> {
        let board = &self.board;
        let war = &self.war;
        let name = |country| board.country(country).name.clone();
        let place = |fortress| board.map.fortress(fortress).name.to_string();
        if war.is_out(writer) || letter.addressee().is_some_and(|to| war.is_out(to)) {
            return Err(Refusal::OutOfTheWar);
        }
        match *letter {
            _ if letter.addressee() == Some(writer) => Err(Refusal::ToOneself),
            DiplomaticLetter::Exchange { with, give, take } => {
                let (ours, theirs) = self.prisoners_with(writer, with);
                match (give, take) {
                    (Points::ZERO, Points::ZERO) => Err(Refusal::NothingHandedOver),
                    _ if give > theirs => Err(Refusal::TooFewPrisoners(name(writer), theirs, name(with))),
                    _ if take > ours => Err(Refusal::TooFewPrisoners(name(with), ours, name(writer))),
                    _ => Ok(()),
                }
            }
            DiplomaticLetter::Peace | DiplomaticLetter::Concede if !board.tables.switches.peace => {
                Err(Refusal::HouseRuleIsOff("Peace"))
            }
            DiplomaticLetter::Peace | DiplomaticLetter::Concede => {
                war.chief_enemy(board, writer).map(|_| ()).ok_or(Refusal::NotAtWar)
            }
            DiplomaticLetter::Alliance(with) => war.may_unite(writer, with),
            DiplomaticLetter::Notice if war.notices.iter().any(|(country, _)| *country == writer) => {
                Err(Refusal::NoticeGiven)
            }
            DiplomaticLetter::Notice
                if war.side_of(writer).without(writer).iter().all(|ally| war.is_out(ally)) =>
            {
                Err(Refusal::NoAllies)
            }
            DiplomaticLetter::Notice => Ok(()),
            DiplomaticLetter::Request(ally, _)
                if !war.are_allied(ally, writer) || self.seats[ally.index()] == CountryController::Player =>
            {
                Err(Refusal::NotAComputerAlly(name(ally)))
            }
            DiplomaticLetter::Request(_, RequestToComputerAlly::Besiege(id))
                if war.is_friendly(id, writer) =>
            {
                Err(Refusal::NothingToBesiege(place(id)))
            }
            DiplomaticLetter::Request(_, RequestToComputerAlly::Cover(id))
                if !war.is_friendly(id, writer) =>
            {
                Err(Refusal::NoFriendlyFortress(place(id)))
            }
            DiplomaticLetter::Request(_, RequestToComputerAlly::Join(ref army)) => {
                self.army_named(writer, army).ok_or(Refusal::NoSuchForce)?;
                Ok(())
            }
            DiplomaticLetter::Request(..) => Ok(()),
        }
    }
}
