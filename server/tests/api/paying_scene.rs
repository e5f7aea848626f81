//! The scene that the tests of paying share: a site, and a performance that is sold online.

use serde_json::{Value, json};
use sqlx::PgPool;
use stripe_stand_in::{Totals, Webhooks};

use crate::{
    mailbox::Mailbox,
    process::{Process, until},
    season::Season,
    site::Site,
    visitor::{Visitor, text},
};

/// Webhooks wait until the test delivers them.
pub async fn scene(db: PgPool, seats: usize) -> (Site, Season, Visitor) {
    let site = Site::paying(db).await;
    site.stripe().set_webhooks(Webhooks::Hold);
    let (season, buyer) =
        (Season::selling_online(&site.staff("operator").await, seats).await, site.token_holder().await);
    (site, season, buyer)
}

impl Season {
    /// All that is due. Returns the booking.
    pub async fn take_cash(&self, booking: &Value) -> Value {
        let path = format!("/api/v1/bookings/{}/payments", text(&booking["id"]));
        self.operator.post(&path, json!({ "method": "cash", "amount": booking["due"] })).await.expect(201).json()
    }
}

impl Site {
    /// Its mail stays queued.
    pub fn worker_without_mail(&self) -> Process {
        self.worker(&Mailbox::down())
    }

    /// How many were ever queued, of a kind such as `booking-confirmed`.
    pub async fn jobs(&self, kind: &str) -> i64 {
        self.count(&format!("job where key like '{kind}.%'")).await
    }

    pub async fn until_there_are(&self, count: i64, rows: &str) {
        until(&format!("there are {count} of {rows}"), async || (self.count(rows).await == count).then_some(())).await;
    }

    pub fn at_stripe(&self, booking: &Value) -> Totals {
        self.stripe().totals(text(&booking["id"]))
    }

    pub async fn pay_at_stripe(&self, booking: &Value) {
        self.stripe().pay(&self.session_of(booking).await).unwrap();
    }

    #[track_caller]
    pub fn assert_sound(&self) {
        let (code, report) = self.check();
        assert_eq!(code, 0, "{report}");
    }
}
