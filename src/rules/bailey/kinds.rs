//! The small enums that the rule tables have columns for.

use crate::files::words::spelt_enum;

spelt_enum! {
    /// How willing a computer country is to take risks.
    #[derive(Default)]
    Temperament as "temperament" { Cautious, #[default] Steady, Bold }
}

spelt_enum! {
    /// Whose land a force is in, from its own country's point of view.
    Territory as "territory" { Home, Allied, Enemy }
}
