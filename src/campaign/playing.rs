//! How far a campaign is played at one go.

use super::{Campaign, DispatchWeight, Viewer};

/// Playing on until there is news stops after this many turns without any.
const MOST_QUIET_TURNS: u32 = 48;

/// The umpire's options for one run of [`Campaign::play`].
#[derive(Clone, Copy, Debug, Default)]
pub struct UmpireRunOptions {
    /// Every open decision takes its default.
    pub auto: bool,
    /// A face that every die is to show, for working through an example.
    pub every_die: Option<u8>,
}

/// Why play has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhyPlayStopped {
    /// The turn is over, and the next awaits orders.
    TurnPlayed,
    /// A player must decide something first.
    Waiting,
    Over,
}

/// When play is to stop, unless a player's decision or the end of the war stops it sooner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayUntil {
    TurnEnds,
    /// A player has news; or, in a campaign with no players, anything notable happens.
    News,
    /// A player is asked something. A campaign with no players stops after one turn.
    PlayerIsNeeded,
}

impl PlayUntil {
    pub(super) fn play(
        self,
        campaign: &mut dyn Campaign,
        mut play_a_turn: impl FnMut(&mut dyn Campaign) -> WhyPlayStopped,
    ) -> WhyPlayStopped {
        let players: Vec<_> = campaign.players().into_iter().map(|it| Viewer::of(it.country)).collect();
        let readers = if players.is_empty() { &[Viewer::Umpire][..] } else { &players };
        let mut turns = 0;
        loop {
            let bookmark = campaign.bookmark();
            let progress = play_a_turn(campaign);
            turns += 1;
            let has_news = |reader: &Viewer| {
                campaign.dispatches(*reader, bookmark).iter().any(|it| it.weight > DispatchWeight::Routine)
            };
            let is_far_enough = || match self {
                Self::TurnEnds => true,
                Self::News => turns == MOST_QUIET_TURNS || readers.iter().any(has_news),
                Self::PlayerIsNeeded => players.is_empty(),
            };
            if progress != WhyPlayStopped::TurnPlayed || is_far_enough() {
                return progress;
            }
        }
    }
}
