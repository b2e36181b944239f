//! The rules as pure functions. Phases, forecasts and the computer countries all call these.

pub mod aims;
pub mod almanac;
pub mod battle;
pub mod battle_plans;
pub mod communications;
pub mod desertion;
pub mod extrication;
pub mod levy;
pub mod losses;
pub mod marching;
pub mod muster;
pub mod outlook;
pub mod printed_battle;
pub mod score;
pub mod sea_battle;
pub mod siege;
pub mod supply;
pub mod voyage;
