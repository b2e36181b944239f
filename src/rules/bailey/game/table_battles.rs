//! Decisions and results for battles that are fought on a table with miniatures.

use super::Game;
use crate::campaign::{Campaign, CountryController, CountryId, RuleBook, Viewer};
use crate::files::{Problem, Problems, SourceFile};
use crate::rules::bailey::board::War;
use crate::rules::bailey::decisions::{Decision, DecisionAnswer, DecisionSubject, PendingDecisions};
use crate::rules::bailey::orders::Refusal;
use crate::rules::bailey::reckoning::battle::BattleRole;
use crate::rules::bailey::tabletop::result::EnteredTabletopResult;
use crate::rules::bailey::tabletop::{Engagement, form};
use crate::rules::bailey::world::CountryStates;

impl Game {
    /// A player's answer to `owner`'s decision. Once the rosters of a battle between players have been
    /// shown, it goes back to the dice only when both sides have asked.
    pub fn answer_as(
        &mut self,
        player: CountryId,
        owner: CountryId,
        id: u32,
        answer: DecisionAnswer,
    ) -> Result<(), Refusal> {
        let war = self.world.resource::<War>();
        let staffs = self.world.resource::<CountryStates>();
        let needs_consent = |decision: &Decision| {
            let DecisionSubject::Battle(battle) = &decision.question else { return None };
            let side = [BattleRole::Attacker, BattleRole::Defender][battle.side_of(war, player)?];
            let enemies = &battle.arrays[side.other().index()].forces;
            let is_a_player =
                enemies.iter().any(|force| staffs[force.country()].seat == CountryController::Player);
            (battle.is_tabled && is_a_player && battle.dice_wanted_by != Some(side.other())).then_some(side)
        };
        let is_it = |decision: &&Decision| (decision.country, decision.id) == (owner, id);
        let asking = self.world.resource::<PendingDecisions>().open().find(is_it).and_then(needs_consent);
        if asking.is_none() || self.briefed().is_some() || !matches!(answer, DecisionAnswer::Dice(_)) {
            return self.answer(owner, id, answer);
        }
        for decision in self.world.resource_mut::<PendingDecisions>().0.iter_mut().filter(|it| is_it(&&**it))
        {
            if let DecisionSubject::Battle(battle) = &mut decision.question {
                battle.dice_wanted_by = asking;
            }
        }
        Ok(())
    }

    /// Reads and checks the filled result form of a table battle.
    pub fn read_result(
        &self,
        country: CountryId,
        id: u32,
        form: &SourceFile,
    ) -> Result<EnteredTabletopResult, Problems> {
        let (_, engagement, stamp) =
            self.tabled(country, id).map_err(|cause| Problem::new(&form.name, cause))?;
        form::read(form, &engagement, self.board(), &stamp)
    }

    /// For a battle on the table: whose decision it is, what `country` knows of it, and the stamp on its form.
    pub(super) fn tabled(
        &self,
        country: CountryId,
        id: u32,
    ) -> Result<(CountryId, Engagement, String), String> {
        let decision = self.view(Viewer::of(country)).battles.into_iter().find(|decision| decision.id == id);
        match decision.map(|decision| (decision.country, decision.question)) {
            Some((owner, DecisionSubject::Battle(it))) if it.is_tabled => {
                let stamp = format!("{}, {}, {}", self.name(), self.cursor().date, it.mark(id));
                Ok((owner, *it, stamp))
            }
            Some(_) => Err(format!("decision {id} is not on the table yet; answer it with \"table\" first")),
            None => Err(format!("no battle is waiting for that country as decision {id}")),
        }
    }

    pub(super) fn take_result(
        &mut self,
        country: CountryId,
        id: u32,
        form: &SourceFile,
    ) -> Result<Vec<String>, Problems> {
        let refused = |cause: String| Problem::new(&form.name, cause);
        let (owner, engagement, _) = self.tabled(country, id).map_err(refused)?;
        let result = self.read_result(country, id, form)?;
        let outcome = result.foretell(&engagement, self.board()).unwrap_or_default();
        self.answer(owner, id, DecisionAnswer::Result(Box::new(result)))
            .map_err(|refusal| refused(refusal.to_string()))?;
        Ok(outcome)
    }
}
