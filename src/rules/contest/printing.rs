//! What a two-sided rule book puts on paper.

use super::{Board, Contest, Counter, Next, Side, System, render};
use crate::campaign::{Campaign, Countries, Dispatch, PrintJob, Printable, RuleBook, Viewer, Weight};
use crate::paper::{self, Block, Chit, Document, Page, Plan};

const TEXT_SIZE: f32 = 10.5;
const BLANK_ROWS: usize = 20;

pub fn print<S: System>(game: &Contest<S>, job: PrintJob, viewer: Viewer) -> Result<Vec<Page>, String> {
    let view = game.view(viewer);
    let (board, war) = &view;
    let reader = viewer.country().map(Side::of);
    let side = || reader.ok_or("that is printed for one side; say which with --as");
    let whose =
        reader.map(|side| format!(", for {}", board.name(side))).unwrap_or(paper::UMPIRES_COPY.into());
    let caption = format!("{}, {}{whose}", board.title, war.date().label);
    let set = |document: Document| document.set(job.paper, 1, TEXT_SIZE, &caption);
    let counters = war.picture(board).counters;
    let map = || {
        let chits = counters.iter().filter(|_| !job.is_tiled).map(|it| (it.hex, chit(board, it))).collect();
        let plan = Plan { map: &board.map, politics: Contest::scene(&view), chits, caption: caption.clone() };
        if job.is_tiled { plan.tiled(job.paper) } else { vec![plan.on_one_sheet(job.paper)] }
    };
    Ok(match job.what {
        Printable::Map => map(),
        Printable::Counters if counters.is_empty() => return Err("no counters are in play".into()),
        Printable::Counters => {
            let list =
                |side| counters.iter().filter(|it| it.side == side).map(|it| chit(board, it)).collect();
            paper::counter_sheets(
                &[Some(Side::First), Some(Side::Second), None].map(list),
                job.paper,
                &caption,
            )
        }
        Printable::Orders => set(order_sheet(game, Some(side()?))),
        Printable::BlankOrders => order_sheet(game, None).set(job.paper, 1, TEXT_SIZE, &board.title),
        Printable::Reference => Document::from_markdown(&render::<S>(&board.tables)).set(
            job.paper,
            1,
            TEXT_SIZE - 1.0,
            &board.title,
        ),
        Printable::Briefing => {
            let side = side()?;
            let mut briefing = war.accounts(board);
            let told = game.dispatches(viewer, 0);
            let latest: Vec<_> = told.chunk_by(|a, b| a.date == b.date).rev().take(2).collect();
            narrate(&mut briefing, latest.into_iter().rev().flatten());
            [set(briefing), map(), set(order_sheet(game, Some(side)))].concat()
        }
        Printable::Battle => {
            let battle = game.engagement().ok_or("no battle is waiting for the table")?;
            let mut briefing = battle.briefing(board);
            briefing.heading("The result");
            briefing.0.push(battle.form());
            set(briefing)
        }
        Printable::Gazette => gazette(game).set(job.paper, 1, TEXT_SIZE, &board.title),
        Printable::History => {
            let mut history = Document::titled(format!("{}: a history", board.title));
            history.text(&board.briefing);
            narrate(&mut history, game.dispatches(viewer, 0).iter().filter(|it| it.weight == Weight::Grave));
            history.set(job.paper, 2, TEXT_SIZE - 1.0, &caption)
        }
    })
}

fn chit<S: System>(board: &Board<S>, counter: &Counter) -> Chit {
    Chit {
        livery: board.livery(counter.side),
        caption: counter.caption().into(),
        strength: counter.strength(),
        device: counter.device.shapes(),
    }
}

fn order_sheet<S: System>(game: &Contest<S>, side: Option<Side>) -> Document {
    let mut sheet = Document::titled("Orders");
    let rows = (1..=BLANK_ROWS).map(|number| vec![number.to_string(), String::new()]);
    sheet.0.push(Block::Form(
        vec![0.08, 0.92],
        [vec!["No.".into(), "Order".into()]].into_iter().chain(rows).collect(),
    ));
    if let Some(side) = side.filter(|&side| game.war.next() == Next::Choice(side)) {
        let question = game.war.seen_by(side).question(game.board(), side);
        sheet.heading(question.title);
        sheet.text(question.text);
        sheet.table(["Order", "Notes"], question.offers.into_iter().map(|offer| [offer.words, offer.hint]));
    }
    sheet
}

fn narrate<'a>(document: &mut Document, told: impl Iterator<Item = &'a Dispatch>) {
    let mut date = "";
    for dispatch in told {
        if std::mem::replace(&mut date, &dispatch.date) != dispatch.date {
            document.heading(date);
        }
        document.text(&dispatch.text);
        dispatch.why.iter().for_each(|why| document.aside(why));
    }
}

/// The public news of the latest turn.
pub fn gazette<S: System>(game: &Contest<S>) -> Document {
    let mut gazette = Document::titled(format!("{}: the gazette", game.board().title));
    let entries = &game.umpire.record.journal.0;
    let latest = entries.iter().rposition(|it| Some(&it.date) != entries.last().map(|last| &last.date));
    let from = latest.map_or(0, |before| before + 1);
    let told = game.dispatches(Viewer::Umpire, from).into_iter().zip(&entries[from..]);
    let public: Vec<_> = told.filter(|(_, entry)| entry.audience == Countries::ALL).map(|it| it.0).collect();
    if public.is_empty() {
        gazette.text("There is no public news.");
    }
    narrate(&mut gazette, public.iter());
    gazette
}
