//! The order sheet as CSV. A row with `From` hands things over, one with `Letter` writes
//! to another country, and any other gives a force its orders.

mod letter;
mod read;
pub mod route;
mod write;

pub use read::read;
pub use write::write;

const HEADINGS: &[&str] = &[
    "Force",
    "Hex",
    "Type",
    "Route",
    "Order",
    "On contact",
    "Rations",
    "Terms",
    "Bridge",
    "From",
    "Takes",
    "Campaign",
    "Week",
    "Vessel",
    "Write to",
    "Letter",
];

/// What ties a sheet to one week of one campaign.
pub struct Stamp {
    pub campaign: String,
    pub week: String,
}
