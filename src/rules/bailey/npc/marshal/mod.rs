//! What the computer's `marshal` level plays ahead with: its guesses at the enemy, the courses that are open to it,
//! and its measure of a position. `phases/computer/marshal.rs` does the playing.

mod courses;
mod guesses;
mod prospects;

pub use self::courses::{list_directives, weeks_of};
pub use self::guesses::{GuessedEnemy, believed_enemy};
pub use self::prospects::chance_of_winning;
pub use super::general::situation::StrategicSituation;
