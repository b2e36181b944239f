use std::collections::BTreeMap;

use super::{Command, LAYOUT, Stamp, letter, route};
use crate::campaign::CountryId;
use crate::files::sheet::{Row, Sheet};
use crate::files::{Problem, Problems, Source, words};
use crate::map::Hex;
use crate::rules::bailey::decisions::parse_wares;
use crate::rules::bailey::orders::{Muster, Order, OrderSheet, Orders, Recipient, Refusal, Transfer};
use crate::rules::bailey::pieces::{Force, ForceId, Kind};
use crate::rules::bailey::reckoning::levy::Ware;
use crate::rules::bailey::reckoning::marching::Marcher;
use crate::rules::bailey::view::View;

const MOST_PROBLEMS: usize = 100;

/// The column at fault, and the cause.
type Fault = (&'static str, String);

struct Reader<'a> {
    sheet: &'a Sheet,
    /// The forces as they stand now, and as the rows so far leave them.
    before: &'a [Force],
    muster: Muster<'a>,
    orders: OrderSheet,
    ordered_on_line: BTreeMap<ForceId, usize>,
}

/// Reads a sheet on top of any that was handed in earlier this week.
pub fn read(
    source: &Source,
    view: &View,
    country: CountryId,
    stamp: &Stamp,
    command: &Command,
) -> Result<OrderSheet, Problems> {
    let muster = &view.muster(country);
    let handed_in = &view.sheet;
    let sheet = Sheet::read(source, &LAYOUT)?;
    let problem = |row: &Row, (column, cause): Fault| {
        Problem::new(&source.name, cause).at(format_args!("line {}, {column}", row.line))
    };
    sheet
        .rows
        .iter()
        .try_for_each(|row| check_stamp(&sheet, row, stamp).map_err(|fault| problem(row, fault)))?;

    // A sheet that was written for one player speaks for that player alone, whoever hands it in.
    let signature = sheet
        .rows
        .iter()
        .find_map(|row| Some((row, sheet.cell(row, "Player")?)))
        .filter(|_| *command == Command::All);
    let command = &match signature {
        Some((row, player)) => {
            Command::of(view, country, Some(player)).map_err(|cause| problem(row, ("Player", cause)))?
        }
        None => command.clone(),
    };

    let trespass = |row: &Row| {
        // Anyone may hand troops to another player's force, if the row gives it no orders.
        let is_gift = sheet.cell(row, "From").is_some() && !has_orders(&sheet, row);
        let named = ["From", "Force"]
            .into_iter()
            .take(if is_gift { 1 } else { 2 })
            .filter_map(|column| muster.named(sheet.cell(row, column)?));
        let anothers = named
            .into_iter()
            .find(|force| !command.includes(force))
            .map(|force| format!("another player leads {}", force.name()));
        let is_the_chiefs = command.is_a_deputys() && sheet.cell(row, "Letter").is_some();
        Some(problem(
            row,
            ("Force", anothers.or(is_the_chiefs.then(|| "only the chief writes letters".into()))?),
        ))
    };
    let trespasses: Vec<_> = sheet.rows.iter().filter_map(trespass).take(MOST_PROBLEMS).collect();
    if !trespasses.is_empty() {
        return Err(Problems(trespasses));
    }

    let mut reader = Reader {
        sheet: &sheet,
        before: &muster.forces,
        muster: muster.clone(),
        orders: OrderSheet::default(),
        ordered_on_line: BTreeMap::new(),
    };
    reader.keep_transfers(muster.clone(), handed_in, |giver| {
        !sheet.has_column("From") || !command.includes(giver)
    });
    let mut faults = Vec::new();
    let mut takers = BTreeMap::new();
    for row in sheet.rows.iter().filter(|row| sheet.cell(row, "From").or(sheet.cell(row, "Takes")).is_some())
    {
        takers.insert(row.line, reader.read_transfer(row).map_err(|fault| faults.push((row, fault))));
    }
    let mut earlier = muster.clone();
    earlier.apply(handed_in).ok();
    reader.keep(&earlier, handed_in);
    reader.free_vessels();
    if !sheet.has_column("Letter") || command.is_a_deputys() {
        reader.orders.letters.clone_from(&handed_in.letters);
    }
    for row in &sheet.rows {
        if sheet.cell(row, "Letter").or(sheet.cell(row, "Write to")).is_some() {
            faults.extend(reader.read_letter(row, view).err().map(|fault| (row, fault)));
            if sheet.cell(row, "Force").is_none() && faults.len() < MOST_PROBLEMS {
                continue;
            }
        }

        let read = match takers.get(&row.line) {
            Some(Ok(taker)) if has_orders(&sheet, row) => reader.read_orders(row, *taker),
            Some(Ok(taker)) => {
                reader.muster.force(*taker).map_or(Ok(()), |force| reader.check_description(row, force))
            }
            Some(Err(())) => Ok(()),
            None => reader
                .force_in(row, "Force")
                .map(Force::id)
                .map_err(|fault| vec![fault])
                .and_then(|id| reader.read_orders(row, id)),
        };
        faults.extend(read.err().into_iter().flatten().map(|fault| (row, fault)));
        if faults.len() >= MOST_PROBLEMS {
            break;
        }
    }
    faults.sort_by_key(|(row, _)| row.line);
    if faults.is_empty() {
        Ok(reader.orders)
    } else {
        Err(Problems(faults.into_iter().map(|(row, fault)| problem(row, fault)).collect()))
    }
}

fn has_orders(sheet: &Sheet, row: &Row) -> bool {
    ["Route", "Order", "On contact", "Rations", "Terms"]
        .iter()
        .any(|column| sheet.cell(row, column).is_some())
}

fn check_stamp(sheet: &Sheet, row: &Row, stamp: &Stamp) -> Result<(), Fault> {
    if let Some(country) = sheet.cell(row, "Country").filter(|it| !words::same(it, &stamp.country)) {
        return Err(("Country", format!("the sheet is for {country}, and not for {}", stamp.country)));
    }
    match (sheet.cell(row, "Campaign"), sheet.cell(row, "Week")) {
        (Some(campaign), _) if !words::same(campaign, &stamp.campaign) => Err((
            "Campaign",
            format!("the sheet is for the campaign \"{campaign}\", and this is \"{}\"", stamp.campaign),
        )),
        (_, Some(week)) if !words::same(week, &stamp.week) => {
            Err(("Week", format!("the sheet is for \"{week}\", and it is now {}", stamp.week)))
        }
        _ => Ok(()),
    }
}

impl Reader<'_> {
    fn force_in(&self, row: &Row, column: &'static str) -> Result<&Force, Fault> {
        let name = self.sheet.cell(row, column).ok_or((column, "a force must be named here".to_owned()))?;
        let was_merged = self.before.iter().any(|force| words::same(force.name(), name));
        self.muster.named(name).ok_or_else(|| {
            let known = self.muster.forces.iter().map(|force| &**force.name());
            let merged = format!("{name} hands over all that it has, so it needs no row of its own");
            (column, if was_merged { merged } else { words::unknown("force of yours called", name, known) })
        })
    }

    fn make(&mut self, transfer: Transfer) -> Result<ForceId, Refusal> {
        let taker = self.muster.transfer(&transfer)?;
        self.orders.transfers.push(transfer);
        Ok(taker)
    }

    /// Makes again those of the earlier sheet's transfers whose givers are `is_kept`. Forces go by name, as ids may differ.
    fn keep_transfers(
        &mut self,
        mut earlier: Muster,
        handed_in: &OrderSheet,
        is_kept: impl Fn(&Force) -> bool,
    ) {
        for transfer in &handed_in.transfers {
            let now = |id| self.muster.named(earlier.force(id).ok()?.name()).map(Force::id);
            let from = now(transfer.from).filter(|_| earlier.force(transfer.from).is_ok_and(&is_kept));
            let to = if let Recipient::Force(id) = transfer.to {
                now(id).map(Recipient::Force)
            } else {
                Some(transfer.to.clone())
            };
            earlier.transfer(transfer).ok();
            if let Some((from, to)) = from.zip(to) {
                self.make(Transfer { from, to, ..transfer.clone() }).ok();
            }
        }
    }

    /// Keeps the earlier sheet's orders for forces that are still there. New forces go by name, as their ids may differ.
    fn keep(&mut self, earlier: &Muster, handed_in: &OrderSheet) {
        for (id, orders) in &handed_in.orders {
            let id = earlier.force(*id).ok().and_then(|force| self.muster.named(force.name())).map(Force::id);
            if let Some(id) = id.filter(|&id| self.muster.clone().give(&[(id, orders.clone())]).is_ok()) {
                self.orders.set(id, orders.clone());
            }
        }
    }

    fn free_vessels(&mut self) {
        let route = |row: &Row| {
            let force = self.force_in(row, "Force").ok().filter(|force| force.orders.vessel.is_some())?;
            let typed = self.sheet.cell(row, "Route").unwrap_or_default();
            Some((force.id(), route::waypoints(typed, &self.muster.board.map).ok()?))
        };
        let routes: Vec<_> = self
            .sheet
            .rows
            .iter()
            .filter(|row| self.sheet.cell(row, "From").is_none())
            .filter_map(route)
            .collect();
        self.muster.free_vessels(routes.iter().map(|(id, route)| (*id, route)));
    }

    fn read_letter(&mut self, row: &Row, view: &View) -> Result<(), Fault> {
        let to = self.sheet.cell(row, "Write to").map(|name| view.board.country_named(name));
        let to = to.transpose().map_err(|cause| ("Write to", cause))?;
        let typed = self.sheet.cell(row, "Letter").unwrap_or_default();
        let letter =
            letter::parse(typed, to, self.muster.country, view).map_err(|cause| ("Letter", cause))?;
        let letters = [&self.orders.letters[..], &[letter]].concat();
        view.check_letters(self.muster.country, &letters)
            .map_err(|refusal| ("Letter", refusal.to_string()))?;
        self.orders.letters = letters;
        Ok(())
    }

    fn read_transfer(&mut self, row: &Row) -> Result<ForceId, Fault> {
        let giver = self.force_in(row, "From")?;
        let name =
            self.sheet.cell(row, "Force").ok_or(("Force", "name the force that takes them".to_owned()))?;
        let to = match self.muster.named(name) {
            Some(force) => Recipient::Force(force.id()),
            None if words::same(name, "Garrison") => Recipient::Garrison,
            None => Recipient::New(name.into()),
        };
        let takes = self
            .sheet
            .cell(row, "Takes")
            .ok_or(("Takes", "say what is taken, such as \"all\" or \"2 foot + siege guns\"".to_owned()))?;
        let transfer = parse_takes(takes, giver, to).map_err(|cause| ("Takes", cause))?;
        self.make(transfer).map_err(|refusal| ("Takes", refusal.to_string()))
    }

    /// `Hex` and `Type`, where they are given, must fit the force.
    fn check_description(&self, row: &Row, force: &Force) -> Result<(), Vec<Fault>> {
        let board = self.muster.board;
        let hex = |typed: &str| match board.map.find(typed.strip_suffix(".0").unwrap_or(typed))? {
            hex if hex == force.hex() => Ok(()),
            _ => Err(format!("{} is in {}, not {typed}", force.name(), board.map.number(force.hex()))),
        };
        // Its type may be the one that it has now, or the one that the transfers give it.
        let kinds = self
            .before
            .iter()
            .filter(|it| it.id() == force.id())
            .chain([force])
            .map(|it| it.kind(&board.tables));
        let kind = |typed: &str| match typed.parse::<Kind>()? {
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

    /// The orders that a row begins from. A blank cell means the usual, but a column that is absent changes nothing.
    fn left_alone(&self, standing: &Orders, force: &Force, row: &Row) -> Orders {
        let is_absent = |column| !self.sheet.has_column(column);
        let mut orders = Orders { order: Order::March, ..Orders::default() };
        if is_absent("On contact") {
            orders.on_contact = standing.on_contact;
        }
        if is_absent("Rations") {
            orders.rations = standing.rations;
        }
        if is_absent("Terms") {
            orders.terms = standing.terms;
        }
        // An order is for the place where the route ends, so it stands only if that does.
        let typed =
            route::waypoints(self.sheet.cell(row, "Route").unwrap_or_default(), &self.muster.board.map);
        let end = |route: &[Hex]| route.last().copied().unwrap_or(force.hex());
        let is_the_same_place = typed.is_ok_and(|typed| {
            end(&typed) == end(&standing.route) && (typed.is_empty() || !standing.order.is_on_the_spot())
        });
        // Holding is only the lack of a route, and naming a vessel is an order in itself.
        let stands = standing.order != Order::Hold && self.sheet.cell(row, "Vessel").is_none();
        if is_absent("Order") && is_the_same_place && stands {
            orders.order = standing.order;
            orders.vessel = standing.vessel.filter(|_| is_absent("Vessel"));
        }
        orders
    }

    fn read_orders(&mut self, row: &Row, id: ForceId) -> Result<(), Vec<Fault>> {
        let Muster { board, war, .. } = self.muster;
        let force = &self.muster.force(id).map_err(|refusal| vec![("Force", refusal.to_string())])?.clone();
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
        let mut orders = self.left_alone(&standing, force, row);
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
                route::parse(typed, force, Marcher::new(board, war, force))?
            };
            Ok(())
        });
        accept("On contact", &mut |typed| typed.parse().map(|choice| orders.on_contact = choice));
        accept("Rations", &mut |typed| typed.parse().map(|rations| orders.rations = rations));
        accept("Terms", &mut |typed| typed.parse().map(|terms| orders.terms = terms));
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
        self.muster.order(id, orders.clone()).map_err(|refusal| {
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

/// "all", or a list of units and commanders by name and of counts such as "2 foot" and "siege guns".
fn parse_takes(typed: &str, giver: &Force, to: Recipient) -> Result<Transfer, String> {
    if words::same(typed, "all") {
        return Ok(Transfer::everything(giver, to));
    }
    let mut transfer = Transfer::nothing(giver.id(), to);
    let units = &giver.troops.0;
    let commanders = &giver.banner.commanders;
    for item in typed.split([',', ';', '+']).map(str::trim).filter(|item| !item.is_empty()) {
        let commander = commanders
            .iter()
            .find(|it| words::same(&it.name, item) && !transfer.commanders.contains(&it.name));
        if let Some(commander) = commander {
            transfer.commanders.push(commander.name.clone());
        } else if let Some(unit) = units.iter().find(|unit| words::same(&unit.name, item)) {
            transfer.units.push(unit.name.clone());
        } else {
            let known = units.iter().map(|unit| &*unit.name).chain(commanders.iter().map(|it| &*it.name));
            let what = format!("unit, commander or equipment in {} called", giver.name());
            match parse_wares(item).ok_or_else(|| words::unknown(&what, item, known))? {
                (count, Ware::Equipment(kind)) => {
                    transfer.equipment.extend(std::iter::repeat_n(kind, count.into()))
                }
                (count, Ware::Ship) => transfer.ships = transfer.ships.saturating_add(count),
                (_, Ware::Flotilla) => return Err(Refusal::ShipsOnly.to_string()),
                (count, Ware::Unit(arm)) => {
                    // From the end of the list, where the junior units are.
                    let spare = units
                        .iter()
                        .rev()
                        .filter(|unit| unit.arm == arm && !transfer.units.contains(&unit.name));
                    let names: Vec<_> = spare.take(count.into()).map(|unit| unit.name.clone()).collect();
                    if names.len() < count.into() {
                        let (one, many) = arm.units();
                        return Err(format!(
                            "{} has only {}",
                            giver.name(),
                            words::count(names.len(), one, many)
                        ));
                    }
                    transfer.units.extend(names);
                }
            }
        }
    }
    Ok(transfer)
}
