//! Supply lines, what the districts yield, and feeding the armies.

use super::district::DistrictDistances;
use super::{Army, ArmyId, Context, DistrictId, War};
use crate::files::english;
use crate::rules::contest::{Board, NewsTopic, Season, Side};

/// The districts that a side holds and that are joined to one of its home districts through others that it
/// holds.
pub struct SupplyNetwork(Vec<DistrictId>);

impl SupplyNetwork {
    pub fn contains(&self, district: DistrictId) -> bool {
        self.0.contains(&district)
    }

    /// Whether an army in the district has a supply line: the district is in the network or borders it.
    pub fn reaches(&self, board: &Board<War>, district: DistrictId) -> bool {
        self.0.iter().any(|&member| member == district || district.borders(board, member))
    }
}

/// An army that got fewer supply points than it needed this month.
struct UndersuppliedArmy {
    army: ArmyId,
    needed: u32,
    received: u32,
    has_supply_line: bool,
}

impl War {
    pub(super) fn supply_network(&self, board: &Board<Self>, side: Side) -> SupplyNetwork {
        let distances = DistrictDistances::through(board, self.home_districts(side), |district| {
            self.holds(side, district)
        });
        SupplyNetwork(self.held(side).filter(|&district| distances.to(district).is_some()).collect())
    }

    /// The supply points that the district gives `side` this month.
    pub(super) fn yield_of(&self, board: &Board<Self>, district: DistrictId, side: Side) -> u32 {
        let season = self.month.season() as usize;
        if self.is_home(district, side) {
            board.tables.home_supply[season]
        } else if self.holds(side, district) {
            board.tables.subjugated_supply[season]
        } else {
            0
        }
    }

    /// The supply points that the army needs this month, where it now stands.
    pub(super) fn upkeep(&self, board: &Board<Self>, army: &Army) -> u32 {
        let tables = &board.tables;
        let is_home = army.side.is_some_and(|side| self.is_home(army.district, side));
        let garrisons_a_capital = army.is_minor && self.is_capital(army.district) && !army.leaders.is_empty();
        if garrisons_a_capital {
            0
        } else if is_home && self.month.season() == Season::Winter {
            army.cost(tables).div_ceil(tables.wintering_divisor)
        } else {
            army.cost(tables)
        }
    }

    /// A side's income from its districts this month, and the upkeep of its armies, in supply points.
    pub fn budget(&self, board: &Board<Self>, side: Side) -> (u32, u32) {
        let network = self.supply_network(board, side);
        let income = network.0.iter().map(|&district| self.yield_of(board, district, side)).sum();
        let cost = self.armies_of(side).map(|army| self.upkeep(board, army)).sum();
        (income, cost)
    }

    /// Shares out a side's supply: first to the claimant's army, then to armies abroad, then to those at
    /// home.
    pub(super) fn feed(&mut self, context: &mut Context, side: Side) {
        let board = context.board.clone();
        let network = self.supply_network(&board, side);
        let (income, mut pooled_cost) = self.budget(&board, side);
        let mut pool = income;
        let mut local_yields: Vec<_> =
            self.district_ids().map(|district| self.yield_of(&board, district, side)).collect();
        let mut drawn_from_depots = 0;
        let mut shortfalls = Vec::new();
        let mut armies = self.army_ids(side);
        armies.sort_by_key(|&id| {
            (!self.armies[id].has_claimant(), self.is_home(self.armies[id].district, side))
        });
        for id in armies {
            let here = self.armies[id].district;
            let needed = self.upkeep(&board, &self.armies[id]);
            let has_supply_line = network.reaches(&board, here);
            let source = if has_supply_line { &mut pool } else { &mut local_yields[here.0] };
            let from_the_land = needed.min(*source);
            *source -= from_the_land;
            let is_in_reach = |district| district == here || (has_supply_line && network.contains(district));
            let from_depots = self.draw_from_depots(side, needed - from_the_land, is_in_reach);
            // An army that is cut off lives on its own district, and so is left out of the side's accounts.
            if has_supply_line {
                drawn_from_depots += from_depots;
            } else {
                pooled_cost -= needed;
            }
            let received = from_the_land + from_depots;
            if received < needed {
                self.armies[id].months_hungry += 1;
                shortfalls.push(UndersuppliedArmy { army: id, needed, received, has_supply_line });
            } else {
                self.armies[id].months_hungry = 0;
            }
        }
        self.causes[side].surplus = pool;
        let outcome = match (pool, drawn_from_depots) {
            (0, 0) => String::new(),
            (0, _) => format!(", and {drawn_from_depots} are drawn from depots"),
            _ => format!(", leaving {pool}"),
        };
        let text =
            format!("{}: {income} supply points against a cost of {pooled_cost}{outcome}.", board.name(side));
        context.tell(NewsTopic::Supply, text).why(self.explain_income(&board, &network, side));
        for shortfall in shortfalls {
            self.starve(context, side, shortfall);
        }
    }

    fn explain_income(&self, board: &Board<Self>, network: &SupplyNetwork, side: Side) -> String {
        let season = self.month.season() as usize;
        let home = network.0.iter().filter(|&&district| self.is_home(district, side)).count();
        format!(
            "{home} home districts at {}, and {} subjugated at {}.",
            board.tables.home_supply[season],
            network.0.len() - home,
            board.tables.subjugated_supply[season]
        )
    }

    /// An army loses one BP for each supply point that it went without.
    fn starve(&mut self, context: &mut Context, side: Side, shortfall: UndersuppliedArmy) {
        let UndersuppliedArmy { army, needed, received, has_supply_line } = shortfall;
        let army = &mut self.armies[army];
        let lost = army.lose(needed - received, self.causes[side].sheds);
        let hex = army.district.seat(&context.board);
        let months = english::count(army.months_hungry as usize, "month", "months");
        let cut_off = if has_supply_line { "" } else { " It has no line to a home district." };
        let text = format!("{} is out of supply, and loses {lost} BP.", army.name);
        context.tell(NewsTopic::Supply, text).at(hex).notable().why(format!(
            "It needs {needed} and has {received}.{cut_off} After {months} it fights at −{}.",
            army.months_hungry
        ));
    }
}
