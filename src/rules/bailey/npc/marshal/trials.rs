//! A marshal's tally of the courses that it is trying: which are still worth its budget, and which is the best.
//!
//! A few trials of a course say little, since battles turn on dice. So each course starts from what the marshal
//! thought of it last week, and the new trials are added to that.

use crate::rules::bailey::events::{MarshalsDirective, WeighedCourse};

/// What a directive gains over the generals' own plan, on average. Most are a little worse.
const USUAL_GAIN: f64 = -0.02;
/// The share of last week's opinion of a directive that is taken to hold still.
const SHARE_STILL_TRUE: f64 = 0.7;
/// That opinion counts for as much as this many trials.
const WEIGHT_OF_AN_OPINION: f64 = 6.0;
/// A new directive must beat last week's, and the generals' own plan, by this chance, so that the noise of the dice
/// does not make the marshal dither.
const WORTH_OF_STEADINESS: f64 = 0.01;
/// Once the courses are all this close, there is nothing to choose between them.
const NO_DIFFERENCE: f64 = 0.005;
/// Opinions are saved as whole thousandths of a victory.
const THOUSANDTHS: f64 = 1000.0;

/// A course, and the chance of winning that it has given in each guessed world so far.
pub struct CourseTrial {
    /// `None` is the generals' own plan.
    pub directive: Option<MarshalsDirective>,
    pub chances: Vec<f64>,
    /// What it was expected to gain over the generals' own plan, before it was tried.
    expected_gain: f64,
    /// Whether it is last week's directive, or the generals' own plan.
    is_no_change: bool,
}

impl CourseTrial {
    fn chance(&self) -> f64 {
        self.chances.iter().sum::<f64>() / self.chances.len() as f64
    }

    /// Its gain over the generals' own plan, which gave the chances `standard` in the same guessed worlds.
    fn gain(&self, standard: &[f64]) -> f64 {
        let gains: f64 = self.chances.iter().zip(standard).map(|(ours, theirs)| ours - theirs).sum();
        (gains + self.expected_gain * WEIGHT_OF_AN_OPINION)
            / (self.chances.len() as f64 + WEIGHT_OF_AN_OPINION)
    }

    fn merit(&self, standard: &[f64]) -> f64 {
        self.gain(standard) + if self.is_no_change { WORTH_OF_STEADINESS } else { 0.0 }
    }
}

/// All the courses of one week's decision.
pub struct CourseTrials {
    /// The courses that are still being tried. The generals' own plan is always among them.
    pub running: Vec<CourseTrial>,
    dropped: Vec<CourseTrial>,
}

impl CourseTrials {
    /// Starts with the generals' own plan and the most promising directives, up to `most` courses in all.
    pub fn new(
        directives: Vec<MarshalsDirective>,
        in_hand: Option<MarshalsDirective>,
        opinions: &[(MarshalsDirective, i16)],
        most: usize,
    ) -> Self {
        let trial = |directive| {
            let opinion = opinions.iter().find(|&&(it, _)| it == directive);
            let last_week = opinion.map_or(USUAL_GAIN, |&(_, gain)| f64::from(gain) / THOUSANDTHS);
            CourseTrial {
                directive: Some(directive),
                chances: Vec::new(),
                expected_gain: USUAL_GAIN + (last_week - USUAL_GAIN) * SHARE_STILL_TRUE,
                is_no_change: Some(directive) == in_hand,
            }
        };
        let mut running: Vec<_> = directives.into_iter().map(trial).collect();
        // A directive that it has no opinion of is tried before those that it thinks no better than the plan.
        let promise = |trial: &CourseTrial| {
            let is_new = opinions.iter().all(|&(it, _)| Some(it) != trial.directive);
            if is_new { 0.0 } else { trial.merit(&[]) }
        };
        running.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        let dropped = running.split_off(running.len().min(most - 1));
        running.push(CourseTrial {
            directive: None,
            chances: Vec::new(),
            expected_gain: 0.0,
            is_no_change: true,
        });
        Self { running, dropped }
    }

    fn standard(&self) -> Vec<f64> {
        self.running.iter().filter(|it| it.directive.is_none()).flat_map(|it| it.chances.clone()).collect()
    }

    /// Puts the best course first.
    pub fn rank(&mut self) {
        let standard = self.standard();
        self.running.sort_by(|a, b| b.merit(&standard).total_cmp(&a.merit(&standard)));
    }

    pub fn are_all_alike(&self) -> bool {
        self.running.iter().all(|it| (it.chance() - self.running[0].chance()).abs() < NO_DIFFERENCE)
    }

    /// The generals' own plan stays to the end, as the standard that any other must beat.
    pub fn drop_the_worse_half(&mut self) {
        let kept = self.running.len().div_ceil(2);
        self.dropped.extend(self.running.extract_if(kept.., |it| it.directive.is_some()));
    }

    /// The chance of winning that the marshal now gives to each course that is still being tried.
    pub fn weighed(&self) -> Vec<WeighedCourse> {
        let standard = self.standard();
        let usual = standard.iter().sum::<f64>() / standard.len() as f64;
        let weighed = |it: &CourseTrial| WeighedCourse {
            directive: it.directive,
            chance: ((usual + it.gain(&standard)).min(1.0) * 100.0 + 0.5) as u8,
        };
        self.running.iter().map(weighed).collect()
    }

    /// What to remember for next week. A bad opinion is forgotten once it has faded, so that the directive is tried
    /// afresh.
    pub fn opinions(&self) -> Vec<(MarshalsDirective, i16)> {
        let standard = self.standard();
        let known = self.running.iter().chain(&self.dropped);
        let known = known.filter(|it| !it.chances.is_empty() || it.expected_gain != USUAL_GAIN);
        known.filter_map(|it| Some((it.directive?, (it.gain(&standard) * THOUSANDTHS) as i16))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::FortressId;

    fn siege(number: u16) -> MarshalsDirective {
        MarshalsDirective::Besiege(FortressId(number))
    }

    fn running(trials: &CourseTrials) -> Vec<Option<MarshalsDirective>> {
        trials.running.iter().map(|it| it.directive).collect()
    }

    /// Plays each course twice. The generals' own plan gives an even chance.
    fn play(trials: &mut CourseTrials, chance: impl Fn(MarshalsDirective) -> f64) {
        for trial in &mut trials.running {
            trial.chances.extend([trial.directive.map_or(0.5, &chance); 2]);
        }
        trials.rank();
    }

    #[test]
    fn one_lucky_round_does_not_outweigh_a_bad_opinion() {
        let best = |opinions: &[_]| {
            let mut trials = CourseTrials::new(vec![siege(0)], None, opinions, 8);
            play(&mut trials, |_| 0.7);
            trials.running[0].directive
        };
        assert_eq!(best(&[]), Some(siege(0)));
        assert_eq!(best(&[(siege(0), -200)]), None);
    }

    #[test]
    fn a_small_budget_comes_round_to_every_directive() {
        let all: Vec<_> = (0..6).map(siege).collect();
        let mut opinions = Vec::new();
        for week in 0..3 {
            let mut trials = CourseTrials::new(all.clone(), None, &opinions, 3);
            assert_eq!(running(&trials), [Some(siege(2 * week)), Some(siege(2 * week + 1)), None]);
            play(&mut trials, |_| 0.3);
            opinions = trials.opinions();
        }
    }

    #[test]
    fn a_bad_opinion_is_forgotten_in_time() {
        let mut opinions = vec![(siege(0), 100), (siege(1), -200)];
        let weeks = (1..30).find(|_| {
            let mut trials = CourseTrials::new(vec![siege(0), siege(1)], None, &opinions, 2);
            play(&mut trials, |_| 0.6);
            opinions = trials.opinions();
            opinions.len() == 1
        });
        assert!(matches!(weeks, Some(10..20)), "{weeks:?}");
    }

    #[test]
    fn the_generals_own_plan_is_never_dropped() {
        let mut trials = CourseTrials::new((0..3).map(siege).collect(), None, &[], 8);
        play(&mut trials, |it| if it == siege(2) { 0.9 } else { 0.8 });
        trials.drop_the_worse_half();
        assert_eq!(running(&trials), [Some(siege(2)), Some(siege(0)), None]);
    }
}
