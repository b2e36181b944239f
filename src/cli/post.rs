//! `brief`, `gazette` and `print`: what the umpire sends out.

use std::path::Path;

use super::arguments::Print;
use super::open_save::OpenSave;
use super::{DONE, Status, print, seating, viewer};
use crate::campaign::save::Unpacked;
use crate::campaign::{PrintJob, Printable, Setup, save};
use crate::chart::{self, Colour, Emblem, Livery};
use crate::files::{Problem, Problems, Source, words};
use crate::map::MapFile;
use crate::paper::{self, Page, Plan};
use crate::rules::{Game, Scenario};

pub fn brief(save: &Path, country: &str, output: &Path) -> Status {
    let game = Game::load(save)?;
    let seating = seating(&*game, save, country)?;
    let briefing =
        Game::restore(&Unpacked::new(output.display().to_string(), game.briefing(seating.country))?)?;
    let is_an_earlier_one =
        |other: Game| other.briefed() == Some(seating.country) && other.name() == game.name();
    OpenSave::create(briefing, output, || {
        let cause = "the file exists, and is not this country's briefing of this campaign; name another";
        Game::load(output).is_ok_and(is_an_earlier_one).then_some(()).ok_or(cause)
    })?;
    print::line(format_args!(
        "{}: {}'s briefing, to open with `musket play` or Load.",
        output.display(),
        seating.name
    ));
    DONE
}

pub fn gazette(save: &Path) -> Status {
    print::line(Game::load(save)?.gazette().to_string().trim_end());
    DONE
}

pub fn print(print: &Print) -> Status {
    let path = Path::new(&print.file);
    let job = PrintJob { what: print.what, paper: print.paper, is_tiled: print.tiled };
    let refused = |cause| Problem::new(&print.file, cause);
    let pages = if print.file.to_lowercase().ends_with(".map.ron") {
        bare_map(path, job)?
    } else {
        let is_save = save::looks_like_a_save(path) || print.file.ends_with(".save");
        let game = if is_save {
            Game::load(path)?
        } else {
            Scenario::find(&print.file)?.start(&Setup::default()).map_err(refused)?
        };
        let viewer = viewer(&*game, path, print.country.as_deref())?;
        super::undrawable_names(&print.file, &*game, viewer).iter().for_each(print::aside);
        game.print(job, viewer).map_err(refused)?
    };
    paper::write(&pages, &print.output)?;
    print::line(format_args!("{}: {}.", print.output.display(), words::count(pages.len(), "page", "pages")));
    DONE
}

fn bare_map(path: &Path, job: PrintJob) -> Result<Vec<Page>, Problems> {
    if job.what != Printable::Map {
        return Err(Problem::new(
            path.display(),
            "a map has nothing else to print; give a scenario or a save",
        )
        .at("--what")
        .into());
    }
    let (file, map, _) = MapFile::load(&Source::read(path)?)?;
    paper::undrawable_names(&path.to_string_lossy(), map.places().map(|it| it.0))
        .iter()
        .for_each(print::aside);
    let politics = chart::politics(&map, |_| None, |_| Livery { colour: Colour::INK, emblem: Emblem(2) });
    let plan = Plan { map: &map, politics, chits: Vec::new(), caption: file.name };
    Ok(if job.is_tiled { plan.tiled(job.paper) } else { vec![plan.on_one_sheet(job.paper)] })
}
