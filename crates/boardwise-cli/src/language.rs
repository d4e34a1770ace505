//! The language of explanations and errors.

use std::ffi::OsString;

use boardwise::Lang;

use crate::arguments::parsed;

/// Every command takes the flag. One that needs its value flattens this into its arguments.
#[derive(clap::Args, Default)]
pub struct Language {
    /// Explain in English or Korean [default: from the locale]
    #[arg(long, global = true, value_name = "en|ko", value_parser = parsed::<Lang>)]
    lang: Option<Lang>,
}

impl Language {
    /// For a command line that clap refused, perhaps before it came to the flag.
    pub fn among(words: &[OsString]) -> Self {
        let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        let mut flags = words.iter().take_while(|&word| word != "--");
        let mut name = None;
        while let Some(word) = flags.next() {
            name = match word.as_ref() {
                "--lang" => flags.next().map(AsRef::as_ref),
                word => word.strip_prefix("--lang=").or(name),
            };
        }
        Self { lang: name.and_then(|name: &str| name.parse().ok()) }
    }

    pub fn chosen(&self) -> Lang {
        self.lang.unwrap_or_else(locale)
    }
}

fn locale() -> Lang {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
    #[cfg(windows)]
    let locale = locale.or_else(sys_locale::get_locale);
    locale.and_then(|name| name.parse().ok()).unwrap_or_default()
}
