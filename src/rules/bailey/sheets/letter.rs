//! Reading and writing a diplomatic letter in the `Letter` column of an order sheet.

use crate::campaign::CountryId;
use crate::files::{english, names};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::{DiplomaticLetter, RequestToComputerAlly};
use crate::rules::bailey::view::View;

const FORMS: &str = "\"Exchange\", \"Exchange 100 for 80\", \"Alliance\", \"Leave alliance\", \"Peace\", \"Concede\", \
    \"Besiege PLACE\", \"Cover PLACE\" or \"Join FORCE\"";

pub fn parse(
    typed: &str,
    to: Option<CountryId>,
    writer: CountryId,
    view: &View,
) -> Result<DiplomaticLetter, String> {
    if names::same(typed, "Leave alliance") {
        return Ok(DiplomaticLetter::Notice);
    }
    let (verb, rest) = typed.split_once(' ').map_or((typed, ""), |(verb, rest)| (verb, rest.trim()));
    let to = || to.ok_or("name a country under \"Write to\"");
    let map = &view.board.map;
    let fortress = || {
        map.parse_hex(rest)
            .ok()
            .and_then(|hex| map.fortress_at(hex))
            .map_or_else(|| map.fortress_named(rest), Ok)
    };
    Ok(match &*names::fold(verb) {
        "peace" if rest.is_empty() => DiplomaticLetter::Peace,
        "concede" if rest.is_empty() => DiplomaticLetter::Concede,
        "alliance" if rest.is_empty() => DiplomaticLetter::Alliance(to()?),
        "exchange" if rest.is_empty() => {
            let (ours, theirs) = view.prisoners_with(writer, to()?);
            if ours.min(theirs) == Points::ZERO {
                return Err(format!(
                    "you hold {theirs} points of theirs and they {ours} of yours, so none can go point for point"
                ));
            }
            DiplomaticLetter::Exchange { with: to()?, give: ours.min(theirs), take: ours.min(theirs) }
        }
        "exchange" => {
            let lower = rest.to_lowercase();
            let amounts =
                lower.split_once("for").and_then(|(give, take)| Some((points(give)?, points(take)?)));
            let (give, take) = amounts
                .ok_or("write the points that you free and those you get, as \"Exchange 100 for 80\"")?;
            DiplomaticLetter::Exchange { with: to()?, give, take }
        }
        "besiege" => DiplomaticLetter::Request(to()?, RequestToComputerAlly::Besiege(fortress()?)),
        "cover" => DiplomaticLetter::Request(to()?, RequestToComputerAlly::Cover(fortress()?)),
        "join" => {
            let known = view
                .forces
                .iter()
                .filter(|it| it.country() == writer && view.army_named(writer, it.name()).is_some())
                .map(|it| &**it.name());
            let army = view
                .army_named(writer, rest)
                .ok_or_else(|| names::unknown("army of yours called", rest, known))?;
            DiplomaticLetter::Request(to()?, RequestToComputerAlly::Join(army.name().clone()))
        }
        _ => return Err(format!("a letter is one of {FORMS}")),
    })
}

fn points(typed: &str) -> Option<Points> {
    serde_json::from_str(typed.trim()).ok()
}

pub fn spell(letter: &DiplomaticLetter, view: &View) -> String {
    match letter {
        DiplomaticLetter::Exchange { give, take, .. } => {
            format!("Exchange {} for {}", give.number(), take.number())
        }
        DiplomaticLetter::Alliance(_) => "Alliance".into(),
        DiplomaticLetter::Peace => "Peace".into(),
        DiplomaticLetter::Concede => "Concede".into(),
        DiplomaticLetter::Notice => "Leave alliance".into(),
        DiplomaticLetter::Request(_, wish) => english::capitalise(&wish.describe(&view.board.map)),
    }
}
