//! The template engine for the rulebooks' pages, with filters that write numbers as the dispatches do.

use minijinja::{Environment, UndefinedBehavior};

pub fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_keep_trailing_newline(true);
    let figure = |number: i32| number.to_string().replace('-', "−");
    environment
        .add_filter("signed", move |value: i32| if value > 0 { format!("+{value}") } else { figure(value) });
    environment.add_filter("span", move |from: i32, to: i32| match (figure(from), figure(to)) {
        _ if from > to => "never".into(),
        (only, _) if from == to => only,
        (from, to) => format!("{from} to {to}"),
    });
    environment
}
