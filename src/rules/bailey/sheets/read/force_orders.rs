//! Reading the rows of an order sheet that give a force its route and its orders.

use super::{OrderSheetReader, SheetCellFault};
use crate::files::names;
use crate::files::sheet::SheetRow;
use crate::map::Hex;
use crate::rules::bailey::orders::{ForceOrders, Order, Refusal, WorkingCopyOfForces};
use crate::rules::bailey::pieces::{Force, ForceId, ForceKind};
use crate::rules::bailey::reckoning::marching::LandRouter;
use crate::rules::bailey::sheets::route;

impl OrderSheetReader<'_> {
    pub(super) fn free_vessels(&mut self) {
        let route = |row: &SheetRow| {
            let force = self.force_in(row, "Force").ok().filter(|force| force.orders.vessel.is_some())?;
            let typed = self.sheet.cell(row, "Route").unwrap_or_default();
            Some((force.id(), route::waypoints(typed, &self.working_copy.board.map).ok()?))
        };
        let routes: Vec<_> = self
            .sheet
            .rows
            .iter()
            .filter(|row| self.sheet.cell(row, "From").is_none())
            .filter_map(route)
            .collect();
        self.working_copy.free_vessels(routes.iter().map(|(id, route)| (*id, route)));
    }

    /// Checks that a row's `Hex` and `Type`, if given, are true of the force.
    pub(super) fn check_description(&self, row: &SheetRow, force: &Force) -> Result<(), Vec<SheetCellFault>> {
        let board = self.working_copy.board;
        let hex = |typed: &str| match board.map.find(typed.strip_suffix(".0").unwrap_or(typed))? {
            hex if hex == force.hex() => Ok(()),
            _ => Err(format!("{} is in {}, not {typed}", force.name(), board.map.number(force.hex()))),
        };
        // The force's type may be given as it is now, or as it will be after the transfers.
        let kinds = self
            .before
            .iter()
            .filter(|it| it.id() == force.id())
            .chain([force])
            .map(|it| it.kind(&board.tables));
        let kind = |typed: &str| match typed.parse::<ForceKind>()? {
            kind if kinds.clone().any(|its| its == kind) => Ok(()),
            _ => Err(format!(
                "{} is of type {}, not {typed}",
                force.name(),
                force.kind(&board.tables).spelling()
            )),
        };
        let checks =
            [("Hex", self.sheet.cell(row, "Hex").map(hex)), ("Type", self.sheet.cell(row, "Type").map(kind))];
        let faults: Vec<_> =
            checks.into_iter().filter_map(|(column, check)| Some((column, check?.err()?))).collect();
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    /// A force's orders before its row is read. A blank cell means the default; a missing column keeps the standing order.
    fn starting_orders(&self, standing: &ForceOrders, force: &Force, row: &SheetRow) -> ForceOrders {
        let is_absent = |column| !self.sheet.has_column(column);
        let mut orders = ForceOrders { order: Order::March, ..ForceOrders::default() };
        if is_absent("On contact") {
            orders.on_contact = standing.on_contact;
        }
        if is_absent("Rations") {
            orders.rations = standing.rations;
        }
        if is_absent("Terms") {
            orders.terms = standing.terms;
        }
        if is_absent("Plan") {
            orders.plans = standing.plans;
        }
        if is_absent("Reserve") {
            orders.reserve = standing.reserve;
        }
        if is_absent("Appoint") {
            orders.appoint.clone_from(&standing.appoint);
        }
        // A standing order applies where the route ends, so it is kept only if the route still ends there.
        let typed =
            route::waypoints(self.sheet.cell(row, "Route").unwrap_or_default(), &self.working_copy.board.map);
        let end = |route: &[Hex]| route.last().copied().unwrap_or(force.hex());
        let is_the_same_place = typed.is_ok_and(|typed| {
            end(&typed) == end(&standing.route) && (typed.is_empty() || !standing.order.is_on_the_spot())
        });
        // Hold is not kept, since it only means having no route. Nor is any order kept if the row names a vessel.
        let stands = standing.order != Order::Hold && self.sheet.cell(row, "Vessel").is_none();
        if is_absent("Order") && is_the_same_place && stands {
            orders.order = standing.order;
            orders.vessel = standing.vessel.filter(|_| is_absent("Vessel"));
        }
        orders
    }

    pub(super) fn read_orders(&mut self, row: &SheetRow, id: ForceId) -> Result<(), Vec<SheetCellFault>> {
        let WorkingCopyOfForces { board, war, .. } = self.working_copy;
        let force =
            &self.working_copy.force(id).map_err(|refusal| vec![("Force", refusal.to_string())])?.clone();
        let mut faults = self.check_description(row, force).err().unwrap_or_default();
        if let Some(line) = self.ordered_on_line.insert(id, row.line) {
            faults.push(("Force", format!("{} already has orders on line {line}", force.name())));
        }
        let cell = |column| self.sheet.cell(row, column);
        let mut accept = |column, read: &mut dyn FnMut(&str) -> Result<(), String>| {
            faults.extend(cell(column).and_then(|typed| read(typed).err()).map(|cause| (column, cause)));
        };
        let standing =
            self.orders.orders.iter().find(|it| it.0 == id).map_or(&force.orders, |it| &it.1).clone();
        let mut orders = self.starting_orders(&standing, force, row);
        accept("Order", &mut |typed| typed.parse().map(|order| orders.order = order));
        accept("Vessel", &mut |_| {
            let vessel = self.force_in(row, "Vessel").map_err(|(_, cause)| cause)?;
            if orders.order == Order::March {
                orders.order = if vessel.craft.is_fleet() { Order::Sail } else { Order::Barge };
            }
            orders.vessel = Some(vessel.id());
            Ok(())
        });
        let is_by_water =
            orders.order.is_by_water() || force.craft.is_vessel() || force.post.aboard.is_some();
        accept("Route", &mut |typed| {
            orders.route = if is_by_water {
                route::waypoints(typed, &board.map)?
            } else {
                route::parse(typed, force, LandRouter::new(board, war, force))?
            };
            Ok(())
        });
        accept("On contact", &mut |typed| typed.parse().map(|choice| orders.on_contact = choice));
        accept("Rations", &mut |typed| typed.parse().map(|rations| orders.rations = rations));
        accept("Terms", &mut |typed| typed.parse().map(|terms| orders.terms = terms));
        let has_plans = || {
            board
                .tables
                .has_battle_plans()
                .then_some(())
                .ok_or(Refusal::HouseRuleIsOff("Battle plans").to_string())
        };
        accept("Plan", &mut |typed| has_plans().and(typed.parse()).map(|plans| orders.plans = plans));
        accept("Reserve", &mut |typed| {
            has_plans().and(typed.parse()).map(|reserve| orders.reserve = Some(reserve))
        });
        accept("Appoint", &mut |typed| {
            let spare = || war.spare_generals(id.country()).map(|general| &general.name);
            let general = spare().find(|name| names::same(name, typed));
            let general =
                general.ok_or_else(|| names::unknown("spare general", typed, spare().map(|name| &**name)))?;
            orders.appoint = Some(general.clone());
            self.working_copy.check_appointment(force, general).map_err(|refusal| refusal.to_string())
        });
        // Where there is only one bridge to choose, it need not be named.
        let end = orders.route.last().copied().unwrap_or(force.hex());
        if let [only] =
            war.bridges_at(board, end, orders.order == Order::RebuildBridge).collect::<Vec<_>>()[..]
        {
            orders.bridge = Some(only);
        }
        let is_the_same_work =
            orders.order == standing.order && standing.route.last().unwrap_or(&force.hex()) == &end;
        if !self.sheet.has_column("Bridge") && is_the_same_work {
            orders.bridge = standing.bridge.or(orders.bridge);
        }
        accept("Bridge", &mut |typed| board.map.find(typed).map(|far| orders.bridge = Some(far)));
        if !faults.is_empty() {
            return Err(faults);
        }
        self.working_copy.order(id, orders.clone()).map_err(|refusal| {
            let is_route = matches!(
                refusal,
                Refusal::Blocked { .. }
                    | Refusal::NoRiver(..)
                    | Refusal::NoSeaway(..)
                    | Refusal::NoLanding(..)
                    | Refusal::GarrisonStays(_)
                    | Refusal::Compelled(..)
            );
            vec![(if is_route { "Route" } else { "Order" }, refusal.to_string())]
        })?;
        self.orders.set(id, orders);
        Ok(())
    }
}
