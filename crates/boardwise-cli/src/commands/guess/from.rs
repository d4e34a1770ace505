//! `guess --from`: running the brute force, and then the program that is emitted in its place.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use boardwise::Lang;
use boardwise::formula::Language;
use boardwise::guess::{self, Answer, BruteForce, Finding, Guess, Inquiry};
use boardwise::input::parse_range;
use boardwise_judge::{Answerer, Mishap, Options, Source, view};

use crate::answers::{input, line};
use crate::failure::{At, Failure, Result};
use crate::hints::Hinted;
use crate::judging::{Running, tell_warnings};
use crate::status::{note, warn};

const TIME: Duration = Duration::from_secs(10);
/// For the emitted program, as a judge would give it.
const TIME_LIMIT: Duration = Duration::from_secs(2);

pub struct Problem {
    brute_force: Source,
    ranges: Vec<RangeInclusive<i64>>,
    is_multitest: bool,
    options: Options,
    lang: Lang,
}

/// Keeps a fault of the search apart, so that it can get its hint.
enum Fault {
    Guess(guess::Fault),
    Run(Failure),
}

impl From<guess::Fault> for Fault {
    fn from(fault: guess::Fault) -> Self {
        Self::Guess(fault)
    }
}

struct Runner<'a> {
    problem: &'a Problem,
    answerer: Answerer,
    runs: u64,
    /// The first run that gave no answer, and how many crashed.
    mishap: Option<(Vec<i64>, Mishap)>,
    crashes: usize,
}

impl BruteForce for Runner<'_> {
    type Fault = Fault;

    fn ask(
        &mut self,
        inputs: &[Vec<i64>],
        patience: Duration,
        take: &mut dyn FnMut(Answer) -> bool,
    ) -> Result<(), Fault> {
        let Problem { options, is_multitest, .. } = self.problem;
        self.answerer.patience = options.time_limit.is_none().then_some(patience);
        let text = |index: usize| input(&inputs[index], *is_multitest);
        let ran = self.answerer.answer(inputs.len(), text, &options.budget, |index, output| {
            self.runs += 1;
            options.budget.report(
                format_args!("running {}", line(&inputs[index])),
                self.runs,
                self.runs,
            );
            take(match output {
                Ok(text) => Answer::Printed(text.trim().into()),
                Err(mishap) => {
                    let is_slow = mishap.ending.verdict().is_limit();
                    if !is_slow && self.crashes == 0 || self.mishap.is_none() {
                        self.mishap = Some((inputs[index].clone(), mishap));
                    }
                    self.crashes += usize::from(!is_slow);
                    if is_slow { Answer::Slow } else { Answer::Failed }
                }
            })
        });
        ran.map_err(|fault| Fault::Run(fault.into()))
    }
}

impl Runner<'_> {
    fn mishap(&self, lang: Lang) -> Option<String> {
        let (at, mishap) = self.mishap.as_ref()?;
        let (at, what) = (line(at), view::mishap(mishap, lang));
        Some(say!(lang, "on {at} it {what}", "입력 {at}에서 {what}"))
    }
}

impl Problem {
    /// `words` are those after `--from`, if it was given.
    pub fn new(
        words: &[PathBuf],
        running: &Running,
        is_multitest: bool,
        lang: Lang,
    ) -> Result<Option<Self>> {
        let Some((program, ranges)) = words.split_first() else { return Ok(None) };
        if ranges.len() > 3 {
            return Err(invalid!(
                "give one, two or three ranges",
                "범위는 한 개에서 세 개까지 적어 주세요"
            ));
        }
        let ranges = ranges.iter().map(|range| parse_range(&range.to_string_lossy()));
        Ok(Some(Self {
            brute_force: running.source(Some(program.clone())),
            ranges: ranges.collect::<Result<_, _>>().at("--from")?,
            options: running.options(),
            is_multitest,
            lang,
        }))
    }

    pub fn guess(&self, modulus: Option<u64>, time: Option<Duration>) -> Result<Finding> {
        let (lang, answerer) = (self.lang, Answerer::new(&self.brute_force, &self.options)?);
        tell_warnings(&answerer.warnings(), lang);
        let mut runner = Runner { problem: self, answerer, runs: 0, mishap: None, crashes: 0 };
        let inquiry = Inquiry { ranges: self.ranges.clone(), modulus, time: time.unwrap_or(TIME) };
        let finding =
            inquiry.guess(&mut runner, &self.options.budget).map_err(|fault| match fault {
                Fault::Guess(fault @ guess::Fault::NoAnswers) => {
                    fault.hinted().reword(|lang, cause| {
                        runner
                            .mishap(lang)
                            .into_iter()
                            .fold(cause.into(), |cause: String, own| cause + "; " + &own)
                    })
                }
                Fault::Guess(fault) => fault.hinted(),
                Fault::Run(failure) => failure,
            })?;
        if let (crashes @ 1.., Some(mishap)) = (runner.crashes, runner.mishap(lang)) {
            let warning = say!(
                lang,
                "the brute force gave no answer to {crashes} of the inputs, which are left out; {mishap}",
                "완전 탐색이 답하지 못한 입력 {crashes}개는 뺐습니다. {mishap}"
            );
            warn(&warning, lang);
        }
        Ok(finding)
    }

    /// Each variable at its least and its greatest, with the greatest of all first. Between those
    /// lie the middles, where a binomial is largest.
    fn corners(&self) -> Vec<Vec<i64>> {
        let mut corners = vec![Vec::new()];
        for range in &self.ranges {
            let mut own = vec![*range.end(), range.start().midpoint(*range.end()), *range.start()];
            own.dedup();
            let longer = |at: &Vec<i64>| {
                own.iter().map(|&index| [&at[..], &[index]].concat()).collect::<Vec<_>>()
            };
            corners = corners.iter().flat_map(longer).collect();
        }
        corners
    }

    /// Builds the emitted program and runs it at the limits, and says how that went.
    pub fn try_at_limits(&self, program: &str, language: Language, guess: &Guess) -> Result<()> {
        let lang = self.lang;
        let folder = tempfile::tempdir().map_err(|error| unsaved(&error))?;
        let path =
            folder.path().join(if language == Language::Cpp { "guess.cpp" } else { "guess.py" });
        std::fs::write(&path, program).map_err(|error| unsaved(&error))?;
        let mut options = crate::judging::usual_options(self.options.budget.clone());
        (options.site, options.time_limit) = (self.options.site, Some(TIME_LIMIT));
        let answerer = match Answerer::new(&Source::file(path), &options) {
            Ok(answerer) => answerer,
            Err(fault) => {
                self.options.budget.check()?;
                let cause = Failure::from(fault).tell(lang).to_string();
                warn(
                    &say!(
                        lang,
                        "the program was not run: {cause}",
                        "만든 프로그램을 실행해 보지 못했습니다: {cause}"
                    ),
                    lang,
                );
                return Ok(());
            }
        };
        let mut corners = self.corners();
        corners.retain(|at| guess.covers(at));
        let (started, mut failure) = (Instant::now(), None);
        let text = |index: usize| input(&corners[index], self.is_multitest);
        answerer.answer(corners.len(), text, &options.budget, |index, output| {
            failure = output.err().map(|mishap| (line(&corners[index]), mishap));
            failure.is_none()
        })?;
        match failure {
            Some((at, mishap)) => {
                let what = view::mishap(&mishap, lang);
                let warning = say!(
                    lang,
                    "the program does not reach the limits: on {at} it {what}",
                    "만든 프로그램은 최대 입력까지 풀지 못합니다. 입력 {at}에서 {what}"
                );
                warn(&warning, lang);
            }
            None => {
                let (count, seconds) = (corners.len(), started.elapsed().as_secs_f64());
                note(&say!(
                    lang,
                    "The program reaches the limits: it answered {count} inputs there in {seconds:.2} s.",
                    "만든 프로그램은 최대 입력까지 풉니다. 범위 끝의 입력 {count}개에 {seconds:.2}초가 걸렸습니다."
                ));
            }
        }
        Ok(())
    }
}

fn unsaved(error: &std::io::Error) -> Failure {
    Failure::io(error, |lang| {
        say!(
            lang,
            "cannot save the program to run it",
            "만든 프로그램을 실행하려고 했지만 저장할 수 없습니다"
        )
    })
}
