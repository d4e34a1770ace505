use std::ffi::OsString;

use boardwise::Lang;
use boardwise_judge::archive::{self, ADDRESS, Got, Listed};
use boardwise_judge::excerpt;

use crate::failure::Result;
use crate::judging::usual_options;
use crate::language::Language;
use crate::output::{print, print_json};
use crate::status::{Status, note, warn};
use crate::{places, work};

/// Get or search the archive of 8,000 Baekjoon problems that check can judge
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boardwise problems --get
  boardwise problems DFS

The archive is github.com/testcase-ac/testcase-ac (MIT). It is kept in your data folder, or where
BOARDWISE_PROBLEMS points. check builds its programs, and runs them with your rights.")]
pub struct Args {
    /// Part of a title or a number [default: list them all]
    #[arg(conflicts_with = "get")]
    word: Vec<String>,
    /// Download the archive with git, from this address if one is given
    #[arg(long, value_name = "SOURCE")]
    get: Option<Option<OsString>>,
    /// Print the list as JSON
    #[arg(long, conflicts_with = "get")]
    json: bool,
    #[command(flatten)]
    language: Language,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let lang = self.language.chosen();
        if let Some(source) = self.get {
            return get(source, lang).map(|()| Status::Done);
        }
        let word = self.word.concat();
        let mut problems = archive::problems(&places::archive()?)?;
        problems.retain(|own| own.matches(&word));
        if self.json {
            print_json(&serde_json::json!({ "problems": problems }))?;
        } else {
            let line =
                |Listed { number, title }: &Listed| format!("{number:>5}  {}\n", excerpt(title, 1));
            print(&problems.iter().map(line).collect::<String>())?;
        }
        if problems.is_empty() {
            note(&say!(
                lang,
                "No number or title in the archive matches.",
                "문제 모음에 일치하는 번호나 제목이 없습니다."
            ));
        }
        Ok(if problems.is_empty() { Status::Finding } else { Status::Done })
    }
}

fn get(source: Option<OsString>, lang: Lang) -> Result<()> {
    let root = places::archive()?;
    let got = archive::get(&root, source.as_deref(), &usual_options(work::interruptible()))?;
    if got == Got::Head {
        warn(
            &say!(
                lang,
                "that address lacks the commit that boardwise was tested with, so its latest was taken",
                "그 주소에는 boardwise가 검증한 커밋이 없어서 최신 커밋을 받았습니다"
            ),
            lang,
        );
    }
    let (count, root) = (archive::problems(&root)?.len(), root.display());
    let state = match got {
        Got::AlreadyThere => say!(
            lang,
            "The archive is already in {root}, with {count} problems. To get it anew, delete that folder.",
            "문제 모음이 이미 {root}에 있습니다(문제 {count}개). 새로 받으려면 그 폴더를 지우세요."
        ),
        Got::Pinned | Got::Head => {
            say!(lang, "Got {count} problems, in {root}.", "문제 {count}개를 {root}에 받았습니다.")
        }
    };
    print(&say!(
        lang,
        "{state}\nThey are the work of the contributors to {ADDRESS} (MIT).\n\
         'boardwise check NUMBER SOLUTION' builds a problem's programs, and runs them on this machine with your rights.\n",
        "{state}\n{ADDRESS}의 기여자들이 만든 자료입니다(MIT).\n\
         'boardwise check 번호 풀이'는 그 문제의 프로그램들을 빌드해서, 이 컴퓨터에서 사용자 권한으로 실행합니다.\n"
    ))
}
