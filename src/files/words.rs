//! Matching names as people type them, and small pieces of English.

use std::fmt;
use std::sync::Arc;

pub(crate) use super::spelt::spelt_enum;

/// A name that events and views copy freely.
pub type Name = Arc<str>;

const LONGEST_NAME: usize = 60;

/// A name with its case, accents, spaces and punctuation taken out. Digits that are written apart
/// keep a space between them, since the 1/4th Foot is not the 14th.
pub fn fold(name: &str) -> String {
    let plain = deunicode::deunicode(name);
    let mut folded = String::with_capacity(plain.len());
    for word in plain.split(|c: char| !c.is_ascii_alphanumeric()) {
        if folded.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            folded.push(' ');
        }
        folded.push_str(word);
    }
    folded.make_ascii_lowercase();
    folded
}

pub fn same(a: &str, b: &str) -> bool {
    a == b || fold(a) == fold(b)
}

pub fn check_name(name: &str) -> Result<(), String> {
    if name.chars().count() > LONGEST_NAME {
        Err(format!("a name may have at most {LONGEST_NAME} characters"))
    } else if name.chars().any(char::is_control) {
        Err("a name may not hold line breaks or control characters".into())
    } else if fold(name).is_empty() {
        Err("a name needs a letter or a digit".into())
    } else {
        Ok(())
    }
}

/// `wanted`, numbered if that `is_taken`.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let mut names = (1..).map(|n| if n == 1 { wanted.to_owned() } else { format!("{wanted} {n}") });
    names.find(|name| !is_taken(name)).unwrap_or_default().into()
}

/// Says that `typed` is no known `what`, with the likeliest meaning or the choices.
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.chars().take(LONGEST_NAME).collect();
    let folded = fold(&typed);
    let known: Vec<_> = known.into_iter().collect();
    let nearest = known
        .iter()
        .map(|name| (strsim::damerau_levenshtein(&folded, &fold(name)), name))
        .filter(|(distance, _)| *distance <= folded.len().div_ceil(3))
        .min()
        .map(|(_, name)| name);
    let begun = || known.iter().find(|name| folded.len() >= 4 && fold(name).starts_with(&folded));
    let hint = match nearest.or_else(begun) {
        Some(name) => format!("; did you mean \"{name}\"?"),
        None if (1..=16).contains(&known.len()) => format!("; choose from {}", known.join(", ")),
        None => String::new(),
    };
    format!("there is no {what} \"{typed}\"{hint}")
}

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} and {last}", items.join(", ")),
        None => String::new(),
    }
}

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

/// With a capital, and a full stop unless it is a question.
pub fn sentence(text: impl fmt::Display) -> String {
    let text = capitalise(&text.to_string());
    if text.ends_with('?') { text } else { text + "." }
}

/// `name` as one file's name, which is legal on every platform.
pub fn file_name(name: &str) -> String {
    let safe = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c };
    let stem: String = name.trim().trim_start_matches('.').chars().take(80).map(safe).collect();
    let first = stem.split('.').next().unwrap_or_default().to_lowercase();
    let is_reserved = ["", "con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&first.trim_end_matches(|c: char| c.is_ascii_digit()))
        && !first.starts_with(|c: char| c.is_ascii_digit());
    if is_reserved { format!("_{stem}") } else { stem }
}
