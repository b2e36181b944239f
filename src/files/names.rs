//! Checking names, and matching them however people type them.

use std::sync::Arc;

/// The name of a place, a force or a country, which is cheap to clone.
pub type Name = Arc<str>;

const LONGEST_NAME: usize = 60;

/// The form in which names are compared: without case, accents, spaces or punctuation. Separate numbers keep
/// a space between them, since the 1/4th Foot is not the 14th.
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

/// Whether two names match, ignoring case, accents, spaces and punctuation.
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

/// Returns `wanted` if that name is free, or else `wanted` with the lowest number that makes it free.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let mut names = (1..).map(|n| if n == 1 { wanted.to_owned() } else { format!("{wanted} {n}") });
    names.find(|name| !is_taken(name)).unwrap_or_default().into()
}

/// The error message for a name that is not known, such as a misspelt town. The message suggests the closest
/// known name, or lists the choices if there are few.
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
