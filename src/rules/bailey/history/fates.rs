//! The history's last chapters: what became of the generals and the regiments, and what the war cost.

use super::WarRecord;
use crate::files::english;
use crate::paper::PrintableDocument;
use crate::rules::bailey::dispatches::DispatchAnimation;
use crate::rules::bailey::generals::{Absence, Commander};
use crate::rules::bailey::kinds::Experience;
use crate::rules::bailey::pieces::Unit;
use crate::rules::bailey::view::View;

const MOST_REGIMENTS: usize = 30;

pub fn write(history: &mut PrintableDocument, record: &WarRecord) {
    generals(history, record);
    regiments(history, &record.view);
    let View { board, ledgers, .. } = &record.view;
    history.heading("The cost, in men");
    let rows = ledgers.iter().map(|(country, ledger)| {
        let [took_part, dead, deserted, captive] =
            [ledger.starting + ledger.raised, ledger.dead, ledger.deserted, ledger.captive()]
                .map(|it| board.tables.men(it));
        [board.country(*country).name.to_string(), took_part, dead, deserted, captive]
    });
    history.table(["Country", "Served", "Dead", "Deserted", "Prisoners"], rows);
}

fn generals(history: &mut PrintableDocument, WarRecord { view, reports, .. }: &WarRecord) {
    let country = |id| view.board.country(id).name.to_string();
    let row = |id, general: &Commander, fate: String| {
        let record =
            Some(general.record).filter(|it| !it.is_blank()).map(|it| format!(" {}", english::sentence(it)));
        [general.to_string(), country(id), format!("{fate}.{}", record.unwrap_or_default())]
    };
    let mut rows = Vec::new();
    for force in &view.forces {
        for (rank, general) in force.banner.commanders.iter().enumerate() {
            let post = if rank == 0 { "Commands" } else { "Serves with" };
            rows.push(row(force.country(), general, format!("{post} {}", force.name())));
        }
    }
    for absent in &view.war.absent_generals {
        let fate = match absent.absence {
            Absence::Spare if absent.general.record.is_blank() => continue,
            Absence::Spare => "Has no command".into(),
            Absence::Wounded { .. } => "Is away from the army, recovering".into(),
            Absence::Captive { of } => format!("Is a prisoner of {}", country(of)),
        };
        rows.push(row(absent.country, &absent.general, fate));
    }
    for report in reports {
        if let (Some(DispatchAnimation::GeneralKilled(id, name)), Some(hex)) =
            (&report.deed, report.dispatch.place)
        {
            let fate =
                format!("Killed at the battle of {}, {}.", view.board.map.nearest_name(hex), report.date);
            rows.push([name.to_string(), country(*id), fate]);
        }
    }
    rows.sort_by(|a, b| a[1].cmp(&b[1]));
    if !rows.is_empty() {
        history.heading("The generals");
        history.table(["General", "Country", "Fate"], rows);
    }
}

/// The regiments that have won honours or become veterans, the most honoured first.
fn regiments(history: &mut PrintableDocument, View { board, forces, .. }: &View) {
    let is_famous =
        |unit: &Unit| !unit.honours.is_empty() || unit.experience(&board.tables) == Experience::Veteran;
    let units = forces.iter().flat_map(|force| force.troops.0.iter().map(|unit| (force.country(), unit)));
    let mut units: Vec<_> = units.filter(|(_, unit)| is_famous(unit)).collect();
    units.sort_by_key(|(_, unit)| std::cmp::Reverse((unit.honours.len(), unit.marks)));
    let others = units.len().saturating_sub(MOST_REGIMENTS);
    units.truncate(MOST_REGIMENTS);
    units.sort_by_key(|(country, _)| board.country(*country).listed);
    if units.is_empty() {
        return;
    }
    history.heading("The regiments");
    let rows = units.into_iter().map(|(country, unit)| {
        let quality = format!("{} {}", board.country(country).adjective, unit.quality(&board.tables));
        let strength =
            format!("{} of {}", board.tables.men(unit.points), board.tables.men(unit.full_strength));
        [unit.name.to_string(), quality, strength, english::list(&unit.honours)]
    });
    history.table(["Regiment", "Quality", "Men", "Honours"], rows);
    if others > 0 {
        history.aside(format!("{others} more have won honours or become veterans."));
    }
}
