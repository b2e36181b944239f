//! The numbered rule cases, and the properties that every campaign must have.

mod barges;
mod battle;
mod calendar;
mod campaigns;
mod contact;
mod desertion;
mod diplomacy;
mod engineering;
mod fleets;
mod house_rules;
mod knowledge;
mod manual;
mod marching;
mod opponent;
mod random_wars;
mod regrouping;
mod scenarios;
mod sheets;
mod siege;
mod supply;
mod table;
mod yardstick;
