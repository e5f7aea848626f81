//! All that the checker is given: the history, and what the database, the mail server and Stripe hold at the end.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::Path,
};

use anyhow::{Context, Result, bail};
use serde_json::json;
use uuid::Uuid;

use super::{
    history::{self, Answer, Event},
    site::{Part, Site},
};
use crate::visitor::Visitor;

#[derive(Clone)]
pub struct Evidence {
    pub history: Vec<Event>,
    pub bookings: HashMap<Uuid, Booking>,
    /// The keys of the letters that arrived, and of the jobs that were given up.
    pub mail: HashSet<String>,
    pub dead_jobs: Vec<String>,
    /// From the logs of the apps and the worker.
    pub panics: Vec<String>,
    /// What Stripe took less what it gave back, in all and for each card booking.
    pub at_stripe_in_all: i64,
    pub at_stripe: HashMap<Uuid, i64>,
}

/// From plain rows, with none of the database's views or functions.
#[derive(Clone, Debug, Default)]
pub struct Booking {
    pub performance: Uuid,
    pub status: String,
    pub key: Option<Uuid>,
    /// The seats of the tickets that are not cancelled.
    pub seats: Vec<i64>,
    pub tickets: Vec<Uuid>,
    pub charged: i64,
    pub paid: i64,
}

/// Is given a row's booking, and its other cells.
type Taking<'a> = dyn FnMut(Uuid, &mut Booking, &[&str]) -> Result<()> + 'a;

impl Evidence {
    pub fn gather(site: &Site, history: &Path) -> Result<Self> {
        let (mut bookings, mut by_card) = (HashMap::<Uuid, Booking>::new(), Vec::new());
        let mut read = |query: &str, take: &mut Taking| {
            site.sql(query)?.lines().try_for_each(|line| {
                let cells = Vec::from_iter(line.split('|'));
                let id = cells[0].parse()?;
                take(id, bookings.entry(id).or_default(), &cells[1..])
            })
        };
        read("select id, performance_id, status, payment_method from booking", &mut |id, booking, cells| {
            (booking.performance, booking.status) = (cells[0].parse()?, cells[1].to_owned());
            by_card.extend((cells[2] == "card").then_some(id));
            Ok(())
        })?;
        read("select booking_id, key from idempotency_key", &mut |_, booking, cells| {
            booking.key = cells[0].parse().ok();
            Ok(())
        })?;
        read(
            "select booking_id, id, seat_id, cancelled_at is null from ticket order by seat_id",
            &mut |_, booking, cells| {
                booking.tickets.push(cells[0].parse()?);
                booking.seats.extend((cells[2] == "t").then(|| cells[1].parse::<i64>()).transpose()?);
                Ok(())
            },
        )?;
        read("select booking_id, kind, abs(amount) from ledger", &mut |_, booking, cells| {
            let amount: i64 = cells[1].parse()?;
            match cells[0] {
                "sale" | "fee" => booking.charged += amount,
                "cancellation" => booking.charged -= amount,
                "payment" => booking.paid += amount,
                "refund" => booking.paid -= amount,
                kind => bail!("the ledger has a row of the kind {kind}"),
            }
            Ok(())
        })?;

        let stripe = Visitor::new(&site.url(Part::Stripe));
        let kept = |order: Option<Uuid>| {
            let totals = stripe.post("/control/totals", &json!({ "order": order }))?.require(200)?.json();
            totals["taken"]
                .as_i64()
                .zip(totals["refunded"].as_i64())
                .map(|(taken, back)| taken - back)
                .context("no totals")
        };
        Ok(Self {
            history: history::read(history)?,
            bookings,
            mail: site.mail.arrived(),
            dead_jobs: site.sql("select key from job where dead_at is not null")?.lines().map(String::from).collect(),
            panics: site.panics()?,
            at_stripe_in_all: kept(None)?,
            at_stripe: by_card.into_iter().map(|id| Ok((id, kept(Some(id))?))).collect::<Result<_>>()?,
        })
    }

    /// How each kind of request fared.
    pub fn summary(&self) -> String {
        let mut counts = BTreeMap::<_, [usize; 3]>::new();
        for Event { request, answer, .. } in &self.history {
            let Some(kind) = request.kind() else { continue };
            let column = usize::from(matches!(answer, Answer::Refused(_)))
                + 2 * usize::from(matches!(answer, Answer::Unknown(_)));
            counts.entry(kind).or_default()[column] += 1;
        }
        let counts = counts.iter().map(|(kind, [done, refused, unknown])| format!("{kind} {done}/{refused}/{unknown}"));
        format!("Done, refused and unanswered: {}. Letters: {}.", Vec::from_iter(counts).join(", "), self.mail.len())
    }
}
