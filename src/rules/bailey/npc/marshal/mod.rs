//! What the computer's `marshal` level plays ahead with: its guesses at the enemy, the courses that are open to it,
//! its measure of a position, and its tally of the trials. `phases/computer/marshal.rs` does the playing.

mod courses;
mod guesses;
mod prospects;
mod trials;

pub use self::courses::{list_directives, weeks_of};
pub use self::guesses::{GuessedEnemy, believed_enemy, is_enemy_massed};
pub use self::prospects::chance_of_winning;
pub use self::trials::CourseTrials;
pub use super::general::situation::StrategicSituation;
