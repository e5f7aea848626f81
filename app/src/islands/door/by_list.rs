//! Deciding at the door from the kept list, as the site would.

use leptos::prelude::window;
use web_sys::{
    HtmlFormElement, HtmlInputElement,
    js_sys::{Date, Uint8Array},
};

use super::{
    OfflineWords, cache,
    kept_list::{KeptList, KeptParty, KeptTicket, LateScan},
    log::Log,
    query::{Query, search_key},
    verdict::{Drawing, banner},
};
use crate::islands::{dom, fill};

const MOST_FOUND: usize = 50;

/// Those of the door's forms that need no network.
pub enum Asking {
    Typed(String),
    Admit { tickets: Vec<String>, any_day: bool },
    Undo(Vec<String>),
}

impl Asking {
    pub fn of(form: &HtmlFormElement) -> Option<Self> {
        let values =
            |selector| dom::all::<HtmlInputElement>(form, selector).iter().map(HtmlInputElement::value).collect();
        let (tickets, mut typed): (Vec<_>, Vec<_>) = (values("[name=ticket]"), values("[name=q]"));
        match form.action().rsplit('/').next()? {
            "admit" => Some(Self::Admit { tickets, any_day: !values("[name=any_day]").is_empty() }),
            "undo" => Some(Self::Undo(tickets)),
            _ => typed.pop().map(Self::Typed),
        }
    }
}

pub struct Kept {
    pub list: KeptList,
    /// This phone's clock at the list's `as_of`.
    pub fetched: f64,
}

impl Kept {
    pub fn tickets(&self) -> impl Iterator<Item = (&KeptParty, &KeptTicket)> {
        self.list.parties.iter().flat_map(|party| party.tickets.iter().map(move |ticket| (party, ticket)))
    }

    /// What the hall's clock shows when this phone's shows `time`.
    pub fn clock(&self, time: f64) -> String {
        let then = Date::parse(&format!("{}Z", self.list.as_of.get(..19).unwrap_or_default()));
        let minutes = ((then + time - self.fetched) / 60_000.0) as u32;
        format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
    }

    /// `name` is that of this sending. None if its ticket is not listed, or the scan could not be saved.
    pub async fn answer(&self, performance: &str, words: &OfflineWords, asking: &Asking, name: &str) -> Option<String> {
        let hash = if let Asking::Typed(typed) = asking { hash(typed).await? } else { String::new() };
        // Nothing is awaited from here on, so two scans of one ticket cannot both find it outside.
        let door = AtDoor { kept: self, performance, words, name };
        let (verdict, parties) = match asking {
            Asking::Typed(typed) => door.typed(typed, &hash)?,
            Asking::Admit { tickets, any_day } => door.admit(self.among(tickets)?, *any_day)?,
            Asking::Undo(tickets) => door.undo(self.among(tickets)?)?,
        };
        let log = Log::of(performance);
        let drawing = Drawing::new(performance, words, &log);
        let cards = String::from_iter(parties.into_iter().map(|party| drawing.card(party)));
        Some(verdict + &cards + &drawing.attendance(self.tickets().map(|(_, ticket)| ticket)))
    }

    fn among(&self, ids: &[String]) -> Option<Group<'_>> {
        let (party, _) = self.tickets().find(|(_, ticket)| ids.first() == Some(&ticket.id))?;
        Some((party, party.tickets.iter().filter(|ticket| ids.contains(&ticket.id)).collect()))
    }
}

/// Some of one party's tickets.
type Group<'a> = (&'a KeptParty, Vec<&'a KeptTicket>);
/// A banner, and the parties to show under it.
type Verdict<'a> = (String, Vec<&'a KeptParty>);

struct AtDoor<'a> {
    kept: &'a Kept,
    performance: &'a str,
    words: &'a OfflineWords,
    name: &'a str,
}

impl<'a> AtDoor<'a> {
    fn typed(&self, typed: &str, hash: &String) -> Option<Verdict<'a>> {
        let words = self.words;
        match self.kept.tickets().find(|(_, ticket)| ticket.hash == *hash || ticket.void_hashes.contains(hash)) {
            Some((party, ticket)) if ticket.hash == *hash || ticket.refusal.is_some() => {
                self.admit((party, vec![ticket]), false)
            }
            Some((party, ticket)) => {
                Some((banner("bad", &words.old_code, &[&party.name, &ticket.seat, &words.old_code_hint]), vec![party]))
            }
            None => Some(self.search(typed)),
        }
    }

    fn search(&self, typed: &str) -> Verdict<'a> {
        let query = Query::new(typed);
        let matches = |party: &&KeptParty| query.finds(party);
        let mut found = Vec::from_iter(self.kept.list.parties.iter().rev().filter(matches).take(MOST_FOUND + 1));
        let verdict = match found.len() {
            0 => banner("bad", &self.words.not_listed, &[&self.words.not_listed_hint]),
            count @ ..=MOST_FOUND => banner("info", &fill(&self.words.found, count), &[]),
            _ => banner("warn", &fill(&self.words.found_more, MOST_FOUND), &[]),
        };
        found.truncate(MOST_FOUND);
        (verdict, found)
    }

    fn admit(&self, (party, asked): Group<'a>, any_day: bool) -> Option<Verdict<'a>> {
        let (words, list, now, log) = (self.words, &self.kept.list, Date::now(), Log::of(self.performance));
        let drawing = Drawing::new(self.performance, words, &log);
        let is_outside = |ticket: &&KeptTicket| ticket.refusal.is_none() && drawing.went_in(ticket).is_none();
        let (first, outside) = (*asked.first()?, Vec::from_iter(asked.iter().copied().filter(is_outside)));
        let is_early = now - self.kept.fetched < Date::parse(&list.admits_from) - Date::parse(&list.as_of);
        let verdict = if outside.is_empty() {
            drawing.refusal(party, first)
        } else if is_early && !any_day {
            drawing.wrong_day(party, &outside)
        } else {
            Log::change(self.performance, |log| {
                for KeptTicket { id, hash, .. } in &outside {
                    let at = Date::new_0().to_iso_string().into();
                    log.waiting.push(LateScan {
                        id: self.name.to_owned(),
                        ticket_id: id.clone(),
                        hash: hash.clone(),
                        at,
                    });
                    log.note(id, Some(self.kept.clock(now)));
                }
            })?;
            drawing.checked_in(party, &outside)
        };
        Some((verdict, vec![party]))
    }

    /// Only a scan that has not been sent.
    fn undo(&self, (party, asked): Group<'a>) -> Option<Verdict<'a>> {
        let ticket = asked.first()?;
        if !Log::of(self.performance).is_waiting(&ticket.id) {
            return Some((banner("warn", &self.words.undo_needs_network, &[&party.name, &ticket.seat]), vec![party]));
        }
        Log::change(self.performance, |log| {
            log.waiting.retain(|scan| scan.ticket_id != ticket.id);
            log.note(&ticket.id, None);
        })?;
        Some((banner("info", &self.words.undone, &[&party.name, &ticket.seat]), vec![party]))
    }
}

/// As the database's `code_hash`.
async fn hash(typed: &str) -> Option<String> {
    let code = search_key(typed).to_ascii_uppercase();
    let digest = window().crypto().ok()?.subtle().digest_with_str_and_u8_array("SHA-256", code.as_bytes()).ok()?;
    let bytes = Uint8Array::new(&cache::settled(digest).await?).to_vec();
    Some(
        bytes
            .iter()
            .take(16)
            .flat_map(|byte| [byte >> 4, byte & 15])
            .filter_map(|half| char::from_digit(half.into(), 16))
            .collect(),
    )
}
