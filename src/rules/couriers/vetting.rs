//! Whether an action is allowed, and what it costs. It is judged on the commander's view, so a refusal tells him nothing new.

use super::drafts::Load;
use super::network::FAR;
use super::pieces::{Arm, Order, Quality, Train, Unit};
use super::wing::{Depot, DepotKind};
use super::{Action, Berth, Levy, Rate, Standing, Town, War, name};
use crate::rules::contest::Board;

const LONGEST_TEXT: usize = 300;
/// Of spies, of depots, of lines, and of drafts on the road.
const MOST_OF_A_KIND: usize = 30;

fn need(holds: bool, otherwise: impl Into<String>) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| otherwise.into())
}

impl War {
    fn own(&self, id: u32) -> Result<&Unit, String> {
        self.unit(id).filter(|unit| Some(unit.wing) == self.eyes).ok_or("that unit is not yours".into())
    }

    fn own_chief(&self, id: u32) -> Result<&Unit, String> {
        self.own(id).and_then(|unit| need(unit.staff.is_some(), "that is not a headquarters").map(|()| unit))
    }

    fn depot(&self) -> Result<&Depot, String> {
        self.wing().home_depot().ok_or("you have no working depot".into())
    }

    fn vet_recruits(&self, quality: Quality, levy: Option<Levy>, depot: &Depot) -> Result<(), String> {
        need(quality != Quality::Guerrilla, "guerrillas rise only in a conquered state")?;
        if let Some(state) = levy.map(|it| &self.states[it.state]) {
            need(
                state.standing == Standing::Ally && state.governor == self.eyes,
                format!("you do not govern {} as an ally", state.name),
            )?;
        }
        match self.capital_for(levy) {
            Some(capital) => {
                need(self.towns[capital].holder == Some(self.wing().side), "the enemy is in its capital")
            }
            None => need(
                !depot.is_threatened || quality == Quality::Conscript,
                "the enemy is near the depot, so it can raise only conscripts",
            ),
        }
    }

    pub(super) fn kind_of_depot(
        &self,
        board: &Board<Self>,
        wing: usize,
        town: Town,
    ) -> Result<DepotKind, String> {
        let state = self.state_of(town);
        let side = self.wings[wing].side;
        need(self.is_city(board, town), "a depot must be in a fortress, a capital or a port")?;
        need(
            self.nodes(wing).contains(&town) || self.wings[wing].depots.is_empty(),
            "a depot must be on a line of communication",
        )?;
        match state.standing {
            Standing::Power | Standing::Province if state.side == Some(side) => Ok(DepotKind::Home),
            Standing::Ally if state.governor == Some(wing) => Ok(DepotKind::Field),
            _ if self.has_open_water(town, side) => Ok(DepotKind::Sea),
            _ => {
                Err("a depot must be at home, in an ally that you govern, or in a port whose sea is open"
                    .into())
            }
        }
    }

    /// The points that it takes from the pool.
    pub fn vet(&self, board: &Board<Self>, action: &Action) -> Result<u32, String> {
        let cost = self.vet_and_price(board, action)?;
        need(
            cost == 0 || cost as i32 <= self.wing().free,
            format!("it costs {cost} points, and you have {}", self.wing().free.max(0)),
        )
        .map(|()| cost)
    }

    fn vet_order(&self, board: &Board<Self>, unit: &Unit, order: &Order) -> Result<(), String> {
        need(unit.arm != Arm::Garrison, "a garrison cannot move")?;
        let is_joined = |town: &Town| board.ground.legs(unit.town, *town) < FAR;
        need(order.to.iter().chain(&order.via).all(is_joined), "no road leads there")?;
        need(order.via.is_none() || order.to.is_some(), "a town to go by needs a destination")?;
        need(order.priority.is_none_or(|it| (1..=4).contains(&it)), "a priority is from 1 to 4")?;
        let fastest = board.tables.march.speed[Arm::Headquarters as usize];
        need(
            order.speed.is_none_or(|it| (1..=fastest).contains(&it)),
            format!("a headquarters' speed is from 1 to {fastest}"),
        )
    }

    fn vet_and_price(&self, board: &Board<Self>, action: &Action) -> Result<u32, String> {
        let tables = &board.tables;
        let points = &board.tables.points;
        let wing = self.wing();
        let me = self.eyes.unwrap_or(0);
        let is_text = |text: &str| {
            need(
                text.chars().count() <= LONGEST_TEXT && !text.contains(char::is_control),
                format!("the text must be one line of at most {LONGEST_TEXT} characters"),
            )
        };
        let is_ally = |at: usize| need(self.allies().any(|ally| ally == at), "that is not an allied wing");
        let has_room = |count: usize, what: &str| {
            need(count < MOST_OF_A_KIND, format!("a wing has at most {MOST_OF_A_KIND} {what}"))
        };
        let has_room_for_a_division = || {
            need(
                self.own_units().filter(|it| it.is_division()).count() < points.most_divisions,
                format!("a wing has at most {} divisions", points.most_divisions),
            )
        };
        let is_at_the_depot = |unit: &Unit| {
            need(
                unit.town == self.depot()?.town && unit.order().to.is_none() && unit.is_afield(),
                "it is not halted at the depot",
            )
        };
        let squadron = |id: u32| {
            self.squadrons
                .iter()
                .find(|it| it.id == id && it.wing == me)
                .ok_or("that squadron is not yours".to_owned())
        };
        let is_lost = |id: u32| {
            self.couriers.iter().find(|it| it.id == id).ok_or("that courier is not lost".to_owned())
        };
        let general = |at: usize| wing.generals.get(at).ok_or("there is no general left".to_owned());
        let free = |allowed: Result<(), String>| allowed.map(|()| 0);
        match *action {
            Action::Order { unit, ref order, ref relay } => {
                self.vet_order(
                    board,
                    if relay.is_some() { self.own_chief(unit)? } else { self.own(unit)? },
                    order,
                )?;
                let most = tables.post.exempt_divisions;
                free(need(
                    relay.as_ref().is_none_or(|it| it.except.len() <= most),
                    format!("at most {most} divisions can be left out"),
                ))
            }
            Action::Write { wing, ref text, .. } => free(is_ally(wing).and(is_text(text))),
            Action::Nudge { courier, town } => free(need(
                board.ground.legs(is_lost(courier)?.town, town) <= tables.post.sight,
                format!("the town must be within {} legs of the courier", tables.post.sight),
            )),
            Action::Recall(courier) => is_lost(courier).map(|_| 0),
            Action::Pin(_, ref text) => free(is_text(text)),
            Action::FormCorps { general: at } => {
                self.depot()?;
                need(
                    self.corps().count() < points.most_corps,
                    format!("a wing has at most {} corps", points.most_corps),
                )?;
                Ok(wing.price(tables, Arm::Headquarters, Quality::Regular) + general(at)?.cost)
            }
            Action::Appoint { general: at, corps } => {
                let is_vacant = self.own_chief(corps)?.staff.iter().any(|it| it.commander.is_a_deputy());
                need(is_vacant, "it has a commander").and(general(at)).map(|it| it.cost)
            }
            Action::Raise { arm, quality, corps, levy } => {
                let depot = self.depot()?;
                self.own_chief(corps).and(self.vet_recruits(quality, levy, depot))?;
                need(Arm::OF_DIVISIONS.contains(&arm), "a division is infantry, mixed or cavalry")?;
                has_room_for_a_division()?;
                let forage = self.state_of(depot.town).forage;
                let most = if depot.kind == DepotKind::Sea {
                    forage.div_ceil(tables.camp.sea_depot_divisor)
                } else {
                    forage
                };
                need(
                    self.day == 0 || depot.raised_today < most,
                    format!("the depot can raise only {most} a day"),
                )?;
                Ok(wing.price(tables, arm, quality))
            }
            Action::Replace { arm, quality, levy } => {
                self.vet_recruits(quality, levy, wing.field_depot().map_or(self.depot(), Ok)?)
                    .and(has_room(wing.on_the_road.len(), "drafts on the road"))?;
                need(
                    quality <= Quality::Regular && arm != Arm::Garrison,
                    "only regulars and conscripts in the field can be made good",
                )?;
                Ok(wing.price_of_load(tables, Load::Men(arm, quality)))
            }
            Action::Equip(train, chief) => {
                let trains = self
                    .depot()
                    .and(self.own_chief(chief))?
                    .staff
                    .as_ref()
                    .map_or(0, |staff| staff.trains.len());
                has_room(wing.on_the_road.len() + trains, "drafts and trains")?;
                Ok(points.train[train as usize])
            }
            Action::Abandon(train, chief) => {
                free(need(self.own_chief(chief)?.has(train), format!("it has no {}", Train::name(train))))
            }
            Action::Disband(unit) => {
                let unit = self.own(unit)?;
                free(
                    need(
                        unit.is_division() && unit.quality != Quality::Guerrilla,
                        "only a division can be disbanded",
                    )
                    .and(is_at_the_depot(unit)),
                )
            }
            Action::Forward(unit) => {
                let unit = self.own(unit)?;
                let field = wing.field_depot().ok_or("you have no working field depot")?;
                need(
                    unit.is_division() || self.corps().any(|it| it.id == unit.id),
                    "only a division or a corps can be forwarded",
                )
                .and(is_at_the_depot(unit))?;
                free(need(
                    !field.is_threatened && !self.depot()?.is_threatened,
                    "the enemy is near one of the depots",
                ))
            }
            Action::Transfer { unit, to } => {
                need(
                    self.own(unit)?.is_division() && self.own(unit)?.corps != to,
                    "only a division can be transferred, and to another command",
                )?;
                free(need(
                    self.own_chief(to).is_ok()
                        || self.allies().any(|ally| self.wings[ally].headquarters == to),
                    "it must go to a corps of yours or to an allied wing",
                ))
            }
            Action::Subordinate { general: at, corps } => {
                self.depot().and(general(at))?;
                need(wing.superior.is_none(), "a subordinate cannot have one")?;
                need(
                    self.wings.iter().filter(|it| it.side == wing.side).count() < points.most_wings,
                    format!("a side has at most {} wings", points.most_wings),
                )?;
                need(
                    corps.is_none_or(|corps| self.corps().any(|it| it.id == corps)),
                    "that is not a corps of yours",
                )?;
                let worth: u32 = self
                    .own_units()
                    .filter(|it| Some(it.corps) == corps)
                    .map(|it| wing.price_of_unit(tables, it))
                    .sum();
                need(
                    worth <= points.subordinates_corps,
                    format!(
                        "the corps is worth {worth} points, and may be worth {}",
                        points.subordinates_corps
                    ),
                )?;
                Ok(points.subordinate - worth)
            }
            Action::Dissolve(at) => {
                free(is_ally(at).and(need(self.wings[at].superior == Some(me), "it is not your subordinate")))
            }
            Action::Play(at, _) => free(need(
                self.wings[at].side == wing.side
                    && !self.wings[at].is_dissolved
                    && at != self.first_wing(wing.side),
                "that is not a second wing of your side",
            )),
            Action::Depot(town) => {
                need(wing.depots.iter().all(|depot| depot.town != town), "you have a depot there")
                    .and(has_room(wing.depots.len(), "depots"))?;
                need(
                    self.towns[town].holder == Some(wing.side),
                    format!("{} is not in your hands", name(board, town)),
                )?;
                self.kind_of_depot(board, me, town).map(|_| points.depot)
            }
            Action::CloseDepot(town) => {
                let depot =
                    wing.depots.iter().find(|depot| depot.town == town).ok_or("you have no depot there")?;
                free(need(
                    depot.closes <= self.day,
                    format!("it is paying off troops until {}", self.day_name(depot.closes)),
                ))
            }
            Action::Muster(None) | Action::KeepLines(_) | Action::Wait | Action::EndTheDay => Ok(0),
            Action::Muster(Some(town)) => {
                free(need(self.nodes(me).contains(&town), "it is not on a line of communication"))
            }
            Action::Centre(chief, town) => free(
                self.own_chief(chief)
                    .and(need(self.nodes(me).contains(&town), "it is not on a line of communication")),
            ),
            Action::Line { to, by_sea } => {
                has_room(wing.lines.len(), "lines")?;
                let refusal = if by_sea {
                    "a line by sea runs from a port on your lines to another port"
                } else {
                    "it is on your lines already, or no road leads there"
                };
                Ok(self.lines_to(board, me, to, by_sea, false).ok_or(refusal)?.1)
            }
            Action::DropLine(at) => free(need(at < wing.lines.len(), "you have no such line")),
            Action::Spy { town, divisions, watches } => {
                need(wing.spies.iter().all(|spy| spy.town != town), "you have a spy there")
                    .and(has_room(wing.spies.len(), "spies"))?;
                need(
                    divisions > 0 && watches.is_none_or(|it| self.wings[it].side != wing.side),
                    "a spy watches for at least one division of the enemy's",
                )?;
                Ok(if wing.spies.len() < points.free_spies { 0 } else { points.spy })
            }
            Action::Discredit(town) => {
                free(need(wing.spies.iter().any(|spy| spy.town == town), "you have no spy there"))
            }
            Action::Govern(at) => {
                let state = &self.states[at];
                need(
                    state.side == Some(wing.side) && state.conqueror.is_none(),
                    "it is not a free state of your side",
                )?;
                free(need(state.governor.is_none(), "it has a governor"))
            }
            Action::Guerrillas(at) => {
                need(
                    self.states[at].side == Some(wing.side) && self.states[at].conqueror.is_some(),
                    "guerrillas rise only in a state of yours that is conquered",
                )?;
                has_room_for_a_division()?;
                Ok(wing.price(tables, Arm::Infantry, Quality::Guerrilla))
            }
            Action::Propose(ref terms) => self.vet_terms(board, me, terms).map(|_| 0),
            Action::Accept => {
                need(self.first_wing(wing.side) == me, "only a side's first wing can accept a treaty")?;
                free(need(
                    self.treaty.as_ref().is_some_and(|it| self.wings[it.wing].side != wing.side),
                    "the enemy has proposed no treaty",
                ))
            }
            Action::Assemble { rate, port, is_fast } => {
                let yards = self.yards(board);
                need(yards.contains(&port), "squadrons cannot be assembled there")
                    .and(need(!is_fast || wing.fast_fleets > 0, "you have no fast fleet left"))?;
                let provinces = self.states.iter().filter(|it| {
                    it.side == Some(wing.side) && it.standing == Standing::Province && it.conqueror.is_none()
                });
                let most = tables.navy.core_squadrons + provinces.count();
                need(
                    self.squadrons.iter().filter(|it| it.side == wing.side).count() < most,
                    format!("your side can have only {most} squadrons"),
                )?;
                Ok(wing.price_of_squadron(tables, rate))
            }
            Action::Sail(id, course) => free(squadron(id).and(need(
                !matches!(course.to, Berth::Port(town) if self.sea_off(town).is_none()),
                "that is not a port",
            ))),
            Action::Embark { squadron: id, unit } => {
                let squadron = squadron(id)?;
                let unit = self.own(unit)?;
                need(
                    squadron.rate == Rate::Transport && unit.arm != Arm::Garrison,
                    "only transports carry troops, and not garrisons",
                )?;
                if squadron.cargo.contains(&unit.id) {
                    return free(need(unit.aboard.is_none(), "it is aboard already"));
                }
                need(
                    self.squadrons.iter().all(|it| !it.cargo.contains(&unit.id)),
                    "it is to embark already",
                )?;
                let alike = squadron
                    .cargo
                    .iter()
                    .filter_map(|&id| self.unit(id))
                    .filter(|it| it.is_division() == unit.is_division())
                    .count();
                free(need(
                    alike
                        < if unit.is_division() {
                            tables.navy.divisions_aboard
                        } else {
                            tables.navy.headquarters_aboard
                        },
                    "the squadron is full",
                ))
            }
            Action::Flagship(id) => squadron(id).map(|_| 0),
        }
    }
}
