//! Comparing the customers' receipts with the database and the mailbox.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    fmt,
};

use anyhow::Result;

use super::history::Receipt;
use crate::{
    drill::{
        season::Season,
        site::{Site, confirmation_of},
    },
    wait::until,
};

#[derive(Debug, PartialEq)]
pub enum Finding {
    Lost {
        booking: String,
    },
    /// Every order is sent until it has an answer, so this is a second booking for a key, or one that was denied.
    NeverConfirmed {
        booking: String,
    },
    SoldTwice {
        seat: i64,
    },
    KeyBookedTwice {
        key: String,
    },
    NotMailed {
        booking: String,
    },
    RulesBroken {
        report: String,
    },
}

pub fn bookings(receipts: &[Receipt]) -> BTreeSet<&str> {
    receipts.iter().map(|receipt| receipt.booking.as_str()).collect()
}

/// Gives up in silence, and leaves it to [`examine`] to name the mail that never came.
pub fn await_mail(site: &Site, receipts: &[Receipt]) {
    let _ = until("every booking is mailed", || Ok(not_mailed(site, receipts)?.is_empty()));
}

pub fn examine(site: &Site, season: &Season, receipts: &[Receipt]) -> Result<Vec<Finding>> {
    let (confirmed, mut findings) = (bookings(receipts), lost(site, receipts)?);

    let stored = site.sql(&format!("select id from booking where performance_id = '{}'", season.performance))?;
    let unknown = stored.lines().filter(|booking| !confirmed.contains(booking));
    findings.extend(unknown.map(|booking| Finding::NeverConfirmed { booking: booking.to_owned() }));

    findings.extend(in_two_bookings(receipts, |receipt| receipt.seat).map(|seat| Finding::SoldTwice { seat }));
    findings
        .extend(in_two_bookings(receipts, |receipt| receipt.key.clone()).map(|key| Finding::KeyBookedTwice { key }));
    findings.extend(not_mailed(site, receipts)?);
    findings.extend(site.zaseki(&["check"]).err().map(|error| Finding::RulesBroken { report: error.to_string() }));
    Ok(findings)
}

/// A booking is there if it has a live ticket with the seat and the secret that its customer was given.
pub fn lost(site: &Site, receipts: &[Receipt]) -> Result<Vec<Finding>> {
    let tickets = site.sql("select booking_id, seat_id, secret from ticket where cancelled_at is null")?;
    let tickets: HashSet<_> = tickets.lines().collect();
    let is_lost = |receipt: &&Receipt| {
        !tickets.contains(format!("{}|{}|{}", receipt.booking, receipt.seat, receipt.ticket_secret).as_str())
    };
    let lost: BTreeSet<_> = receipts.iter().filter(is_lost).map(|receipt| receipt.booking.clone()).collect();
    Ok(lost.into_iter().map(|booking| Finding::Lost { booking }).collect())
}

fn not_mailed(site: &Site, receipts: &[Receipt]) -> Result<Vec<Finding>> {
    let mailed = site.mailed()?;
    let missing = bookings(receipts).into_iter().filter(|booking| !mailed.contains(&confirmation_of(booking)));
    Ok(missing.map(|booking| Finding::NotMailed { booking: booking.to_owned() }).collect())
}

fn in_two_bookings<T: Ord>(receipts: &[Receipt], part: impl Fn(&Receipt) -> T) -> impl Iterator<Item = T> {
    let mut bookings = BTreeMap::<_, BTreeSet<_>>::new();
    for receipt in receipts {
        bookings.entry(part(receipt)).or_default().insert(&receipt.booking);
    }
    bookings.into_iter().filter(|(_, bookings)| bookings.len() > 1).map(|(part, _)| part)
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lost { booking } => write!(f, "booking {booking} was confirmed, and is not in the database"),
            Self::NeverConfirmed { booking } => write!(f, "booking {booking} was confirmed to nobody"),
            Self::SoldTwice { seat } => write!(f, "seat {seat} was sold twice"),
            Self::KeyBookedTwice { key } => write!(f, "key {key} made two bookings"),
            Self::NotMailed { booking } => write!(f, "booking {booking} was not mailed"),
            Self::RulesBroken { report } => f.write_str(report),
        }
    }
}
