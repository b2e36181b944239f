//! Raising and organising the wing.

use egui::Ui;

use super::Clerk;
use crate::files::words;
use crate::rules::couriers::pieces::{Arm, Quality};
use crate::rules::couriers::{Action, Levy, Standing};
use crate::window::contest::offers;
use crate::window::{fields, theme};

pub struct Recruiting {
    pub corps: u32,
    /// How many corps there were, so that a new one is chosen by itself.
    known_corps: usize,
    quality: Quality,
    nation: Option<usize>,
    is_at_the_depot: bool,
    general: usize,
}

impl Default for Recruiting {
    fn default() -> Self {
        Self {
            corps: 0,
            known_corps: 0,
            quality: Quality::Regular,
            nation: None,
            is_at_the_depot: false,
            general: 0,
        }
    }
}

pub fn show(ui: &mut Ui, clerk: &mut Clerk, form: &mut Recruiting) {
    let war = clerk.war;
    let wing = clerk.war.wing();
    if war.day == 0 {
        ui.label(theme::aside("Form a corps or four, and give each some divisions. Keep about 25 points for lines and replacements. The staff will do it all, if you leave it to them."));
    }
    if std::mem::replace(&mut form.known_corps, war.corps().count()) != form.known_corps {
        form.corps = 0;
    }
    let generals: Vec<_> = wing.generals.iter().map(|it| it.name.to_string()).enumerate().collect();
    form.general = form.general.min(generals.len().saturating_sub(1));
    ui.horizontal(|ui| {
        fields::menu(ui, "general", &mut form.general, &generals);
        clerk.offer(ui, "Form a corps", Action::FormCorps { general: form.general });
    });
    for chief in clerk.chiefs() {
        let label = format!("Give him {}, which has lost its commander", chief.name);
        clerk.offer_if_possible(ui, &label, Action::Appoint { general: form.general, corps: chief.id });
    }
    offers::section(ui, "Divisions");
    let governed = (0..war.states.len())
        .filter(|&at| war.states[at].standing == Standing::Ally && war.states[at].governor == war.eyes);
    let nations: Vec<_> = [(None, "Your own".to_owned())]
        .into_iter()
        .chain(governed.map(|at| (Some(at), war.states[at].name.to_string())))
        .collect();
    ui.horizontal_wrapped(|ui| {
        clerk.choose_a_chief(ui, "corps", &mut form.corps);
        let qualities: Vec<_> = Quality::ALL[..4].iter().map(|&it| (it, it.spelling().to_owned())).collect();
        fields::menu(ui, "quality", &mut form.quality, &qualities);
        (nations.len() > 1 || form.nation.is_some())
            .then(|| fields::menu(ui, "nation", &mut form.nation, &nations));
    });
    form.nation.map(|_| ui.checkbox(&mut form.is_at_the_depot, "At your depot, not in their capital"));
    let Recruiting { corps, quality, nation, is_at_the_depot, .. } = *form;
    let levy = nation.map(|state| Levy { state, is_at_the_depot });
    ui.horizontal_wrapped(|ui| {
        Arm::OF_DIVISIONS
            .map(|arm| clerk.offer(ui, arm.spelling(), Action::Raise { arm, quality, corps, levy }))
    });
    for chief in clerk.chiefs() {
        let divisions: Vec<_> =
            war.own_units().filter(|it| it.corps == chief.id && it.is_division()).collect();
        let title = format!("{}: {}", chief.name, words::count(divisions.len(), "division", "divisions"));
        egui::CollapsingHeader::new(title).id_salt(chief.id).show(ui, |ui| {
            ui.label(theme::aside(chief.state()));
            clerk.offer_if_possible(ui, "Forward the staff to the field depot", Action::Forward(chief.id));
            for unit in divisions {
                ui.horizontal_wrapped(|ui| {
                    ui.label(format!("{}: {}", unit.name, unit.state()));
                    egui::Popup::menu(&theme::link(ui, "Change…")).show(|ui| {
                        let allies =
                            war.allies().map(|ally| (war.wings[ally].headquarters, &war.wings[ally].name));
                        for (to, name) in clerk.chiefs().map(|it| (it.id, &it.name)).chain(allies) {
                            clerk.offer_if_possible(
                                ui,
                                &format!("Transfer to {name}"),
                                Action::Transfer { unit: unit.id, to },
                            );
                        }
                        clerk.offer(ui, "Forward to the field depot", Action::Forward(unit.id));
                        clerk.offer(ui, "Disband", Action::Disband(unit.id));
                    });
                });
            }
        });
    }
    offers::section(ui, "Replacements");
    ui.horizontal_wrapped(|ui| {
        for (arm, label) in [
            (Arm::Infantry, "For infantry"),
            (Arm::Mixed, "For mixed"),
            (Arm::Cavalry, "For cavalry"),
            (Arm::Headquarters, "Guns"),
        ] {
            clerk.offer(ui, label, Action::Replace { arm, quality, levy });
        }
    });
    other_wings(ui, clerk, form);
}

fn other_wings(ui: &mut Ui, clerk: &mut Clerk, form: &Recruiting) {
    let war = clerk.war;
    let general = form.general;
    offers::section(ui, "Other wings");
    for ally in war.allies() {
        ui.horizontal_wrapped(|ui| {
            ui.label(&*war.wings[ally].name);
            let is_played = war.wings[ally].is_played;
            clerk.offer_if_possible(
                ui,
                if is_played { "Leave it to the computer" } else { "Command it too" },
                Action::Play(ally, !is_played),
            );
            clerk.offer_if_possible(ui, "Dissolve", Action::Dissolve(ally));
        });
    }
    ui.label(theme::aside("The general chosen above can be given a wing of his own."));
    ui.horizontal_wrapped(|ui| {
        clerk.offer(ui, "A new wing", Action::Subordinate { general, corps: None });
        war.unit(form.corps).into_iter().for_each(|it| {
            clerk.offer_if_possible(
                ui,
                &format!("One with {}", it.name),
                Action::Subordinate { general, corps: Some(it.id) },
            )
        });
    });
}
