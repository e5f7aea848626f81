//! A site that takes money online, and orders on it.

use serde_json::{Value, json};
use sqlx::PgPool;
use stripe_stand_in::{Options, StandIn};

use crate::{
    process::until,
    season::Season,
    site::Site,
    visitor::{Answer, Visitor, text},
};

impl Site {
    /// With a stand-in for Stripe, whose webhooks go to the first app, and with the seller's details.
    pub async fn paying(db: PgPool) -> Self {
        Self::paying_with(db, &[]).await
    }

    /// The stand-in takes `STRIPE_SECRET_KEY` from `settings`, if it is there.
    pub async fn paying_with(db: PgPool, settings: &[(&'static str, &str)]) -> Self {
        let mut options = Options::default();
        if let Some((_, key)) = settings.iter().find(|(name, _)| *name == "STRIPE_SECRET_KEY") {
            options.secret_key = (*key).to_owned();
        }
        let stripe = StandIn::start(options).await.unwrap();
        let own = [
            ("STRIPE_API_URL", stripe.url()),
            ("STRIPE_SECRET_KEY", stripe.secret_key()),
            ("STRIPE_WEBHOOK_SECRET", stripe.webhook_secret()),
        ];
        let mut site = Self::start_with(db, &[&own[..], settings].concat()).await;
        stripe.send_webhooks_to(&format!("{}/pay/stripe", site.guest.url));
        site.stripe = Some(stripe);
        site.fill_in_seller().await;
        site
    }

    pub async fn fill_in_seller(&self) {
        self.sql(
            "insert into seller (name, address, phone, email, responsible, invoice_number)
             values ('Studio Theatre', '1-2-3 Kitazawa, Tokyo', '03-1234-5678', 'box@example.com', 'Sato Aki', 'T7000012050002')",
        )
        .await;
    }

    pub fn stripe(&self) -> &StandIn {
        self.stripe.as_ref().unwrap()
    }

    /// The latest that the booking has.
    pub async fn session_of(&self, booking: &Value) -> String {
        let select = sqlx::query_scalar(
            "select session_id from checkout where booking_id = $1::uuid and session_id is not null
             order by created_at desc limit 1",
        );
        select.bind(text(&booking["id"])).fetch_one(&self.db).await.unwrap()
    }

    /// Confirmed by its webhook.
    pub async fn paid_by_card(&self, season: &Season, customer: &Visitor, positions: &[usize]) -> Value {
        let booking = season.order_by(customer, positions, "card").await;
        let session = self.session_of(&booking).await;
        self.stripe().pay(&session).unwrap();
        // The test may be holding webhooks back.
        let event = self.stripe().event_about("checkout.session.completed", &session).unwrap();
        self.stripe().resend(&event).await;
        customer.until_booking_is(&booking, "confirmed").await
    }
}

impl Season {
    /// At ¥3,000 a seat, by card, at a konbini or at the door.
    pub async fn selling_online(operator: &Visitor, seats: usize) -> Self {
        Self::open(operator, seats).await.online(json!({})).await
    }

    /// Another such performance, unless `terms` say otherwise.
    pub async fn online(&self, terms: Value) -> Self {
        let mut all = json!({ "prices": { "Standard": 3000 }, "payment_methods": ["card", "konbini", "door"] });
        all.as_object_mut().unwrap().extend(terms.as_object().unwrap().clone());
        self.on(all).await
    }

    /// The body that books the seats at these positions, to be paid in that way.
    pub fn order_paying(&self, positions: &[usize], method: &str) -> Value {
        let mut order = self.order(positions);
        order["payment_method"] = method.into();
        order
    }

    pub async fn order_by(&self, customer: &Visitor, positions: &[usize], method: &str) -> Value {
        customer.order(self.order_paying(positions, method)).await.expect(201).json()
    }
}

impl Visitor {
    /// As it now stands.
    pub async fn booking(&self, booking: &Value) -> Value {
        self.get(&format!("/api/v1/bookings/{}", text(&booking["id"]))).await.expect(200).json()
    }

    pub async fn until_booking_is(&self, booking: &Value, status: &str) -> Value {
        let is_so = async || Some(self.booking(booking).await).filter(|now| now["status"] == status);
        until(&format!("a booking is {status}"), is_so).await
    }

    pub async fn pay_by(&self, booking: &Value, method: &str) -> Answer {
        let path = format!("/api/v1/bookings/{}/checkout", text(&booking["id"]));
        self.post(&path, json!({ "payment_method": method })).await
    }
}
