//! Fuzzing a file reader with randomly damaged copies of valid files. `MANGLINGS` sets the number of copies.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::amount;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "-1",
    "0.5",
    "99",
    "255",
    "401",
    "65535",
    "4294967295",
    "-2147483648",
    "9223372036854775807",
    "1e308",
    "NaN",
];
const JUNK: [&str; 14] =
    ["", "\"", "\"\"", ",", "\n", "[]", "()", "null", "é", "\u{202e}", "=1+1", "../..", "<&", "\0"];

/// Splits text into runs of digits, runs of letters, and single characters of any other kind.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let goes_on = |next: char| {
            first.is_alphanumeric() && next.is_alphanumeric() && next.is_numeric() == first.is_numeric()
        };
        let (token, after) =
            rest.split_at(rest.find(|next| !goes_on(next)).unwrap_or(rest.len()).max(first.len_utf8()));
        tokens.push(token);
        rest = after;
    }
    tokens
}

/// Makes one to three random changes. Most swap a number for a number or a word for a word, so that the text
/// still parses and reaches the checks behind the parser.
fn mangle(good: &[&str], rng: &mut ChaCha8Rng) -> String {
    let mut tokens = good.to_vec();
    let sort = |token: &str| token.chars().next().map(|first| (first.is_numeric(), first.is_alphabetic()));
    for _ in 0..rng.random_range(1..=3) {
        let mut any = |wanted: Option<(bool, bool)>| {
            let mut tries = (0..200).map(|_| rng.random_range(0..tokens.len()));
            tries.find(|&at| wanted.is_none() || sort(tokens[at]) == wanted).unwrap_or(0)
        };
        let [numbers, words, anywhere] =
            [sort("1"), sort("a"), None].map(|wanted| [any(wanted), any(wanted)]);
        let span = anywhere[0]..(anywhere[0] + rng.random_range(1..30)).min(tokens.len());
        match rng.random_range(0..14) {
            0..=4 => tokens[numbers[0]] = NUMBERS.choose(rng).unwrap(),
            5..=8 => tokens[numbers[0]] = tokens[numbers[1]],
            9 | 10 => tokens[words[0]] = tokens[words[1]],
            11 => tokens[anywhere[0]] = JUNK.choose(rng).unwrap(),
            12 => tokens[span].fill(""),
            _ => {
                let repeated = tokens[span.clone()].to_vec();
                tokens.splice(span.start..span.start, repeated);
            }
        }
    }
    tokens.concat()
}

fn panic_message(panic: &(dyn Any + Send)) -> Option<String> {
    match panic.downcast_ref::<&str>() {
        Some(&message) => Some(message.into()),
        None => panic.downcast_ref::<String>().cloned(),
    }
}

/// Asserts that `read` never panics on damaged copies of the `good` files. `read` returns whether it accepts a text.
pub fn fuzz(good: &[&str], read: impl Fn(&str) -> bool + Sync) {
    assert!(good.iter().all(|text| read(text)), "a good file is refused");
    let good: Vec<_> = good.iter().map(|text| tokens(text)).collect();
    let count = amount("MANGLINGS", 200);
    let try_one = |seed: u64| {
        let text = mangle(&good[seed as usize % good.len()], &mut ChaCha8Rng::seed_from_u64(seed));
        catch_unwind(AssertUnwindSafe(|| read(&text))).map_err(|panic| (panic_message(&*panic), seed))
    };
    let outcomes: Vec<_> = (0..count).into_par_iter().map(try_one).collect();
    let seeds_by_panic: BTreeMap<_, _> = outcomes.iter().cloned().filter_map(Result::err).collect();
    assert_eq!(seeds_by_panic, BTreeMap::new());
    assert!(outcomes.contains(&Ok(true)) && outcomes.contains(&Ok(false)), "the manglings are all alike");
}
