//! A line of forms.txt.

use crate::{
    browser::{Filled, Page, path_of},
    second_factor,
};

#[derive(Default)]
pub struct Entry {
    pub who: String,
    pub page: String,
    pub first: Option<Step>,
    pub form: Step,
    pub rival: Option<Step>,
    pub is_own: bool,
    pub adds: bool,
    pub offers_anew: bool,
    pub is_online: bool,
    pub is_sessionless: bool,
    pub is_unstored: bool,
}

#[derive(Default)]
pub struct Step {
    pub action: String,
    pub typed: String,
}

impl Step {
    pub fn fill_on(&self, page: &Page) -> Result<Filled, String> {
        let Some((before, after)) = self.typed.split_once("=APP") else { return page.fill(&self.action, &self.typed) };
        let code = second_factor::code(&page.answer.input("secret"), 0);
        page.fill(&self.action, &format!("{before}={code}{after}"))
    }
}

pub fn lines() -> impl Iterator<Item = &'static str> {
    include_str!("forms.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

impl Entry {
    pub fn parse(line: &str) -> Self {
        let words: Vec<_> = line.split_whitespace().collect();
        let [who, page, action, typed, notes @ ..] = &words[..] else { panic!("too few columns in {line}") };
        let action = if *action == "." { path_of(page) } else { action };
        let step = |action: &str, typed: &str| Step { action: action.to_owned(), typed: typed.to_owned() };
        let form = step(action, if *typed == "-" { "" } else { typed });
        let mut entry = Self { who: who.to_string(), page: page.to_string(), form, ..Self::default() };
        for note in notes {
            match note.split_once(':').unwrap_or((note, "")) {
                ("rival", typed) => entry.rival = Some(step(action, typed)),
                ("first", preview) => entry.first = preview.split_once('?').map(|(to, typed)| step(to, typed)),
                ("given", _) => {}
                ("own", _) => entry.is_own = true,
                ("adds", _) => entry.adds = true,
                ("anew", _) => entry.offers_anew = true,
                ("online", _) => entry.is_online = true,
                ("sessionless", _) => entry.is_sessionless = true,
                ("unstored", _) => entry.is_unstored = true,
                _ => panic!("forms.txt has an unknown note, {note}"),
            }
        }
        entry
    }
}
