//! Who is at the keyboard, and whose turn it is next when several players share it.

use crate::campaign::{AwaitedInput, Campaign, CountryId, Viewer};

/// The players who share this window, and which of them has it now.
pub struct HotseatState {
    /// The country whose player is at the keyboard.
    pub country: CountryId,
    /// The country whose view is on screen. It is another's only when the players can share one view.
    pub shown: CountryId,
    /// The umpire has the keyboard, and sees everything.
    pub is_umpire: bool,
    /// The countries that are played at this keyboard and are still in the war.
    pub players: Vec<CountryId>,
    /// Who is to have the keyboard, once the present player has seen enough and passes it on.
    pub next: Option<CountryId>,
    /// The screen shows what only `country` may see, and the other players have looked away.
    pub is_private: bool,
    /// The screen is blank until the next player says that they are there.
    pub(super) is_handing_over: bool,
    /// The only countries that may be played here. If it is empty, every player's may.
    only: Vec<CountryId>,
}

impl HotseatState {
    pub fn new(campaign: &dyn Campaign, only: Vec<CountryId>) -> Self {
        let only = campaign.briefed().map_or(only, |country| vec![country]);
        let players = players_here(campaign, &only);
        // A campaign with no players is watched over the first country's shoulder.
        let country = players.iter().chain(&only).next().copied().unwrap_or(campaign.seats()[0].country);
        Self {
            country,
            shown: country,
            is_umpire: false,
            players,
            next: None,
            is_private: false,
            is_handing_over: false,
            only,
        }
    }

    /// Whose knowledge is on the screen.
    pub fn viewer(&self) -> Viewer {
        if self.is_umpire { Viewer::Umpire } else { Viewer::of(self.shown) }
    }

    /// The other countries that are played at this keyboard.
    pub fn company(&self) -> impl Iterator<Item = CountryId> {
        self.players.iter().copied().filter(|&player| player != self.country)
    }

    pub(super) fn find_the_players(&mut self, campaign: &dyn Campaign) {
        self.players = players_here(campaign, &self.only);
    }

    /// The player who is needed next. Decisions come before orders, and the present player's come first.
    pub(super) fn needed(&self, campaign: &dyn Campaign) -> CountryId {
        let mut present_first = self.players.clone();
        present_first.sort_by_key(|&player| player != self.country);
        let deciding =
            present_first.iter().find(|&&it| campaign.awaited_of(it) == Some(AwaitedInput::Decision));
        let writing = self.players.iter().find(|&&it| campaign.awaited_of(it) == Some(AwaitedInput::Orders));
        deciding.or(writing).or(present_first.first()).copied().unwrap_or(self.country)
    }

    /// Whether the screen must be blanked before it shows that player's own view.
    pub(super) fn needs_a_handover(&self, player: CountryId) -> bool {
        player != self.country || (self.players.len() > 1 && !self.is_private)
    }
}

fn players_here(campaign: &dyn Campaign, only: &[CountryId]) -> Vec<CountryId> {
    let players = campaign.players().into_iter().map(|seating| seating.country);
    let here = players.filter(|country| only.is_empty() || only.contains(country));
    let (out, fighting): (Vec<_>, Vec<_>) = here.partition(|&country| campaign.is_out(country));
    // When all are out, one of them may watch how the war ends.
    if fighting.is_empty() { out.into_iter().take(1).collect() } else { fighting }
}
