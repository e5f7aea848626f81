//! Verdicts and parties from the kept list, in the markup that the site draws. So their buttons go on working when
//! the network is back.

use std::collections::BTreeMap;

use super::{
    OfflineWords,
    kept_list::{KeptParty, KeptTicket},
    log::Log,
};
use crate::islands::fill;

const MOST_AT_ONCE: usize = 64;
const MOST_SHOWN: usize = 100;

pub struct Drawing<'a> {
    performance: &'a str,
    words: &'a OfflineWords,
    log: &'a Log,
    seen: BTreeMap<&'a str, Option<&'a str>>,
}

impl<'a> Drawing<'a> {
    pub fn new(performance: &'a str, words: &'a OfflineWords, log: &'a Log) -> Self {
        let mut seen = BTreeMap::new();
        seen.extend(log.seen.iter().map(|seen| (seen.ticket.as_str(), seen.clock.as_deref())));
        Self { performance, words, log, seen }
    }

    /// On the hall's clock. None if it is outside.
    pub fn went_in(&self, ticket: &'a KeptTicket) -> Option<&'a str> {
        self.seen.get(ticket.id.as_str()).copied().unwrap_or_else(|| ticket.checked_in_at.as_ref()?.get(11..16))
    }

    pub fn checked_in(&self, party: &KeptParty, tickets: &[&KeptTicket]) -> String {
        let name = if let [ticket] = tickets { holder(party, ticket) } else { &party.name };
        let seats = Vec::from_iter(tickets.iter().map(|ticket| ticket.seat.as_str())).join(" / ");
        let mut lines = vec![name, &seats];
        lines.extend(tickets.iter().filter_map(|ticket| ticket.kind.as_ref()));
        lines.extend(party.notes.iter().chain([&party.balance]));
        let tone = if party.due > 0 { "good to-collect" } else { "good" };
        banner(tone, &fill(&self.words.admit, tickets.len()), &lines)
    }

    pub fn refusal(&self, party: &KeptParty, ticket: &'a KeptTicket) -> String {
        let went_in = fill(&self.words.in_at, self.went_in(ticket).unwrap_or_default());
        match &ticket.refusal {
            Some(refusal) => banner("bad", refusal, &[holder(party, ticket), &ticket.seat]),
            None => banner("warn", &self.words.already_in, &[holder(party, ticket), &ticket.seat, &went_in]),
        }
    }

    pub fn wrong_day(&self, party: &KeptParty, tickets: &[&KeptTicket]) -> String {
        let anyway = hidden("any_day", "yes") + &button("", &self.words.admit_anyway);
        banner("bad", &self.words.not_today, &[&party.name]) + &self.form("admit", party, tickets, &anyway)
    }

    pub fn card(&self, party: &'a KeptParty) -> String {
        let is_outside = |ticket: &&'a KeptTicket| ticket.refusal.is_none() && self.went_in(ticket).is_none();
        let outside = Vec::from_iter(party.tickets.iter().filter(is_outside).filter(|ticket| ticket.holder.is_none()));
        let mut html = format!(
            r#"<section class="card form party"><div><h2>{}</h2><p class="muted">{} · <strong>{}</strong></p>{}</div>"#,
            escaped(&party.name),
            escaped(&party.reference),
            escaped(&party.balance),
            String::from_iter(party.notes.iter().map(|note| format!("<p><strong>{}</strong></p>", escaped(note)))),
        );
        if party.arrives_together && (2..=MOST_AT_ONCE).contains(&outside.len()) {
            let label = fill(&fill(&self.words.check_in_all, outside.len()), &party.balance);
            html += &self.form("admit", party, &outside, &button(" primary large", &label));
        }
        let is_shown = |ticket: &&'a KeptTicket| party.tickets.len() <= MOST_SHOWN || is_outside(ticket);
        let rows = party.tickets.iter().filter(is_shown).take(MOST_SHOWN).map(|ticket| self.row(party, ticket));
        format!("{html}<ul>{}</ul></section>", String::from_iter(rows))
    }

    pub fn attendance(&self, tickets: impl Iterator<Item = &'a KeptTicket>) -> String {
        let (mut inside, mut expected) = (0, 0);
        for ticket in tickets.filter(|ticket| ticket.refusal.is_none()) {
            inside += usize::from(self.went_in(ticket).is_some());
            expected += 1_usize;
        }
        format!(r#"<p class="muted">{}</p>"#, escaped(&fill(&fill(&self.words.attendance, inside), expected)))
    }

    fn row(&self, party: &KeptParty, ticket: &'a KeptTicket) -> String {
        let control = match (&ticket.refusal, self.went_in(ticket)) {
            (Some(refusal), _) => badge("bad", refusal),
            (None, None) => self.form("admit", party, &[ticket], &button("", &self.words.check_in)),
            (None, Some(clock)) => {
                let undo = self.form("undo", party, &[ticket], &button("", &self.words.undo));
                let undo = if self.log.is_waiting(&ticket.id) { undo } else { String::new() };
                undo + &badge("good", &fill(&self.words.in_at, clock))
            }
        };
        let about = ticket.holder.iter().chain(&ticket.kind).map(|words| format!("<small>{}</small>", escaped(words)));
        format!("<li><span>{}{}</span>{control}</li>", escaped(&ticket.seat), String::from_iter(about))
    }

    fn form(&self, action: &str, party: &KeptParty, tickets: &[&KeptTicket], controls: &str) -> String {
        format!(
            r#"<form class="action" method="post" action="/door/{}/{action}">{}{}{controls}</form>"#,
            self.performance,
            hidden("booking", &party.booking_id),
            String::from_iter(tickets.iter().map(|ticket| hidden("ticket", &ticket.id))),
        )
    }
}

pub fn banner(tone: &str, headline: &str, lines: &[&String]) -> String {
    let lines = String::from_iter(lines.iter().map(|line| format!("<p>{}</p>", escaped(line))));
    format!(r#"<div class="verdict {tone}"><strong>{}</strong>{lines}</div>"#, escaped(headline))
}

fn holder<'a>(party: &'a KeptParty, ticket: &'a KeptTicket) -> &'a String {
    ticket.holder.as_ref().unwrap_or(&party.name)
}

fn badge(tone: &str, text: &str) -> String {
    format!(r#"<span class="badge {tone}">{}</span>"#, escaped(text))
}

fn button(class: &str, label: &str) -> String {
    format!(r#"<button class="button{class}">{}</button>"#, escaped(label))
}

fn hidden(name: &str, value: &str) -> String {
    format!(r#"<input type="hidden" name="{name}" value="{}">"#, escaped(value))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
