//! Guessing which of a scenario's countries a list means by "British" or "Rebels".

use super::glossary::Guess;
use super::words::{Words, is_among};
use crate::files::names;
use crate::rules::bailey::scenario::file::CountryEntry;

/// Each entry is the words for one people.
const PEOPLES: [&str; 18] = [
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
];
/// Each entry is the words for a side that may be of any people.
const PARTIES: [&str; 6] =
    ["jacobite", "royalist", "parliament*", "allied allies coalition", "attacker", "defender"];
/// These tell nothing of the side of "Crown Point Garrison" or of "Imperial Guard".
const MISLEADING_IN_NAMES: &str = "crown imperial";

fn known_sides() -> impl Iterator<Item = &'static str> {
    PEOPLES.into_iter().chain(PARTIES)
}

/// The index of the country that a side plainly is.
pub fn country_called(side: &str, countries: &[CountryEntry]) -> Option<usize> {
    let words = Words::of(side);
    let is_called = |name: &String| {
        let in_the_singular = side.strip_suffix('s').unwrap_or(side);
        names::same(name, side) || names::same(name, in_the_singular)
    };
    let is_the_same_side = |name: &String| known_sides().any(|it| words.have(it) && Words::of(name).have(it));
    let find = |fits: &dyn Fn(&String) -> bool| {
        countries.iter().position(|country| [&country.name].into_iter().chain(&country.adjective).any(fits))
    };
    find(&is_called)
        .or_else(|| find(&is_the_same_side))
        .or_else(|| countries.iter().position(|country| is_called(country.alliance())))
}

/// Whether the text names a side and nothing else, as "The Americans" does.
pub fn is_a_side(text: &str, countries: &[CountryEntry]) -> bool {
    let mut words = Words::of(text).0;
    words.retain(|word| !is_among(word, "the side force troop great united"));
    let is_known = |word: &String| known_sides().any(|side| is_among(word, side));
    (!words.is_empty() && words.iter().all(is_known))
        || countries.iter().any(|country| names::same(&country.name, text))
}

/// The side that a force's name begins with. "Army of Saxony" has none, since it may be the invader.
/// Nor has "German Division", unless the Germans are a country, since it is only a part of someone's army.
pub fn side_in<'a>(name: &'a str, countries: &[CountryEntry]) -> Option<&'a str> {
    let first = name.split(' ').find(|word| !word.eq_ignore_ascii_case("the"))?;
    let is_an_adjective =
        |country: &CountryEntry| country.adjective.as_ref().is_some_and(|it| names::same(it, first));
    let word = Words::of(first);
    let is_known = known_sides().any(|side| word.have(side)) && !word.have(MISLEADING_IN_NAMES);
    let stands_alone = Words::of(name).have("army armee") || country_called(first, countries).is_some();
    ((is_known && stands_alone) || countries.iter().any(is_an_adjective)).then_some(first)
}

/// A side that is no country's name gets the `chosen` country, or if that is `taken`, one of its enemies that is not.
/// One people is never taken for another, so the Portuguese in a list for Britain do not go to France.
pub fn guess_country(side: &str, countries: &[CountryEntry], chosen: usize, taken: &[usize]) -> Guess<usize> {
    let is_an_enemy =
        |&at: &usize| !countries[at].neutral && countries[at].alliance() != countries[chosen].alliance();
    let is_a_people = |name: &str| PEOPLES.iter().any(|people| Words::of(name).have(people));
    let could_be_it = |&at: &usize| !(is_a_people(side) && is_a_people(&countries[at].name));
    let mut likely = [chosen].into_iter().chain((0..countries.len()).filter(is_an_enemy).filter(could_be_it));
    match country_called(side, countries) {
        Some(country) => Guess::sure(country),
        None => Guess::unsure(likely.find(|country| !taken.contains(country)).unwrap_or(chosen)),
    }
}
