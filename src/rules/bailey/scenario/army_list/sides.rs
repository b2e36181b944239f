//! Guessing which of a scenario's countries a list means by "British" or "Rebels".

use super::glossary::Guess;
use super::words::{Words, is_among};
use crate::files::names;
use crate::rules::bailey::scenario::file::CountryEntry;

/// Each entry is the words for one side.
const SIDES: [&str; 24] = [
    "british britain english england crown",
    "american america patriot rebel congress states",
    "french france",
    "prussia*",
    "austria* habsburg imperial*",
    "russia*",
    "spanish spain",
    "portug*",
    "dutch holland netherlands",
    "swedish sweden swede",
    "danish denmark dane",
    "polish poland pole",
    "saxon*",
    "bavaria*",
    "hanover*",
    "hessian hesse",
    "german*",
    "ottoman turk*",
    "jacobite",
    "royalist",
    "parliament*",
    "allied allies coalition",
    "attacker",
    "defender",
];

/// The index of the country that a side plainly is.
pub fn country_called(side: &str, countries: &[CountryEntry]) -> Option<usize> {
    let words = Words::of(side);
    let is_called = |name: &String| {
        let in_the_singular = side.strip_suffix('s').unwrap_or(side);
        names::same(name, side) || names::same(name, in_the_singular)
    };
    let is_of_the_same_people =
        |name: &String| SIDES.iter().any(|it| words.have(it) && Words::of(name).have(it));
    let find = |fits: &dyn Fn(&String) -> bool| {
        countries.iter().position(|country| [&country.name].into_iter().chain(&country.adjective).any(fits))
    };
    find(&is_called)
        .or_else(|| find(&is_of_the_same_people))
        .or_else(|| countries.iter().position(|country| is_called(country.alliance())))
}

/// Whether the text names a side and nothing else, as "The Americans" does.
pub fn is_a_side(text: &str, countries: &[CountryEntry]) -> bool {
    let mut words = Words::of(text).0;
    words.retain(|word| !is_among(word, "the side force troop great united"));
    let is_a_people = |word: &String| SIDES.iter().any(|side| is_among(word, side));
    (!words.is_empty() && words.iter().all(is_a_people))
        || countries.iter().any(|country| names::same(&country.name, text))
}

/// The side that a force's name begins with. "Army of Saxony" has none, since it may be the invader.
pub fn side_in<'a>(name: &'a str, countries: &[CountryEntry]) -> Option<&'a str> {
    let first = name.split(' ').find(|word| !word.eq_ignore_ascii_case("the"))?;
    let is_an_adjective =
        |country: &CountryEntry| country.adjective.as_ref().is_some_and(|it| names::same(it, first));
    let is_a_people = SIDES.iter().any(|side| Words::of(first).have(side));
    (is_a_people || countries.iter().any(is_an_adjective)).then_some(first)
}

/// A side that is no country's name gets the `chosen` country, or if that is `taken`, one of its enemies that is not.
pub fn guess_country(side: &str, countries: &[CountryEntry], chosen: usize, taken: &[usize]) -> Guess<usize> {
    let is_an_enemy =
        |&at: &usize| !countries[at].neutral && countries[at].alliance() != countries[chosen].alliance();
    let mut likely = [chosen].into_iter().chain((0..countries.len()).filter(is_an_enemy));
    match country_called(side, countries) {
        Some(country) => Guess::sure(country),
        None => Guess::unsure(likely.find(|country| !taken.contains(country)).unwrap_or(chosen)),
    }
}
