//! Small pieces of English for messages: lists, plurals, ordinals and capitals.

use std::fmt;

/// Joins items as an English list: "a", "a and b", or "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} and {last}", items.join(", ")),
        None => String::new(),
    }
}

/// A number with the singular or plural of its noun, such as "1 page" or "3 pages".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

pub fn ordinal(number: u32) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

pub fn capitalise(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// Makes `text` a sentence, with a capital letter, and a full stop unless it ends in a question mark.
pub fn sentence(text: impl fmt::Display) -> String {
    let text = capitalise(&text.to_string());
    if text.ends_with('?') { text } else { text + "." }
}
