//! What the scene's operator does, in the scene's short terms.

use base::{Result, audit, ids::TicketId, messages::Language, outbox::Job};
use chrono::TimeDelta;
use site::{mail, publishing, publishing::Amendment};
use sqlx::types::Json;
use ticketing::{
    box_office,
    box_office::{Contact, DeskSale, Move, door::Door},
    halls::PlanEdit,
    orders::{Booking, IdempotencyKey, SeatChoice},
    programme::{Terms, performance},
    stock::{blocks, blocks::Dates},
};
use uuid::Uuid;

use crate::scene::Scene;

impl Scene {
    /// The scene as it is now stored.
    pub async fn reloaded(&self) -> Self {
        let performance = performance::get(&self.db, Some(self.operator), self.performance.id).await.unwrap();
        let layout = performance.layout(&self.db).await.unwrap();
        Self { performance, layout, ..self.clone() }
    }

    /// Another date of the same show.
    pub async fn another_date(&self) -> Self {
        let other = self.another_performance().await;
        let update = sqlx::query(
            "update performance set (show_id, production_id) = (select show_id, production_id from performance where id = $1)
             where id = $2",
        );
        update.bind(self.performance.id.0).bind(other.performance.id.0).execute(&self.db).await.unwrap();
        other.reloaded().await
    }

    pub async fn block(&self, seats: &[usize]) -> Result<()> {
        blocks::block(&self.db, self.operator, Dates::Only(self.performance.id), &self.seats(seats), "house")
            .await
            .map(drop)
    }

    pub async fn block_run(&self, seats: &[usize]) -> Result<()> {
        blocks::block(&self.db, self.operator, Dates::RunOf(self.performance.id), &self.seats(seats), "camera")
            .await
            .map(drop)
    }

    /// Open on any day, since the scene's performance is a month away.
    pub fn door(&self) -> Door {
        Door { performance: self.performance.id, any_day: true }
    }

    pub async fn replan(&self, edit: PlanEdit) -> Result<()> {
        box_office::replan(&self.db, self.operator, self.performance.hall.id, edit, None).await.map(drop)
    }

    pub async fn remove(&self, seats: &[usize]) -> Result<()> {
        self.replan(PlanEdit::Remove { seats: self.seats(seats) }).await
    }

    pub async fn cancel_performance(&self) -> Result<()> {
        box_office::cancel_performance(&self.db, self.operator, self.performance.id, "A typhoon.").await.map(drop)
    }

    /// Puts the start that many hours after the scene's, and sets the limit.
    pub async fn amend(&self, hours: i64, limit: Option<i32>) -> Result<()> {
        let starts_at = self.performance.starts_at.utc() + TimeDelta::hours(hours);
        let prices = self.performance.terms.prices.clone();
        let terms = Terms { prices, max_seats_per_customer: limit, ..Terms::default() };
        let amendment = |_: &_| Ok(Amendment { starts_at: starts_at.into(), terms, status: None });
        publishing::amend(&self.db, &self.links, self.operator, self.performance.id, None, amendment).await.map(drop)
    }

    pub fn sale<'a>(&self, contact: Contact<'a>, seats: &[usize]) -> DeskSale<'a> {
        let (key, seats) = (IdempotencyKey::generate(), SeatChoice::new(self.seats(seats)).unwrap());
        DeskSale {
            key,
            performance: self.performance.id,
            seats,
            choices: Default::default(),
            total: None,
            contact,
            even_if_blocked: false,
            seen: None,
        }
    }

    pub async fn sell_to(&self, contact: Contact<'_>, seats: &[usize]) -> Result<Booking> {
        Ok(box_office::sell(&self.db, self.operator, &self.sale(contact, seats)).await?.booking)
    }

    pub async fn sell(&self, name: &str, seats: &[usize]) -> Result<Booking> {
        self.sell_to(Contact { name, ..Contact::default() }, seats).await
    }

    /// Of all the booking's live tickets, to these seats of this scene's performance.
    pub fn move_of(&self, booking: &Booking, seats: &[usize]) -> Move {
        Move {
            booking: booking.id,
            tickets: ticket_ids(booking),
            to: self.performance.id,
            seats: SeatChoice::new(self.seats(seats)).unwrap(),
            even_if_blocked: false,
            reprice: false,
            seen: None,
            tickets_seen: None,
        }
    }

    pub async fn reseat(&self, order: Move) -> Result<Booking> {
        Ok(box_office::reseat(&self.db, self.operator, &order).await?.booking)
    }

    /// An entry a line: "Action, field: from > to".
    pub async fn history(&self, subject: Uuid) -> Vec<String> {
        let english = Language::english();
        let line = |record: audit::Record| {
            record.changes.iter().fold(english.say(record.action.label()), |line, change| {
                let [field, from, to] = [&change.label(), &change.from, &change.to].map(|value| english.say(value));
                format!("{line}, {field}: {from} > {to}")
            })
        };
        audit::history(&self.db, subject).await.unwrap().into_iter().map(line).collect()
    }

    /// The recipient and text of each letter whose job's key starts so, by recipient.
    pub async fn letters(&self, kind: &str) -> Vec<(String, String)> {
        let jobs = sqlx::query_scalar("select payload from job where starts_with(key, $1) order by id");
        let jobs: Vec<Json<Job>> = jobs.bind(kind).fetch_all(&self.db).await.unwrap();
        let public_url = "https://tickets.example.com".parse().unwrap();
        let mut letters = Vec::new();
        for job in jobs {
            if let Some(letter) = mail::compose(&self.db, &public_url, &job).await.unwrap() {
                let message = letter.message(&"box@example.com".parse().unwrap(), kind).unwrap();
                letters.push((message.envelope().to()[0].to_string(), letter.text()));
            }
        }
        letters.sort();
        letters
    }
}

pub fn ticket_ids(booking: &Booking) -> Vec<TicketId> {
    booking.live_tickets().map(|ticket| ticket.id).collect()
}

pub fn contact<'a>(name: &'a str, email: &'a str) -> Contact<'a> {
    Contact { name, email, ..Contact::default() }
}
