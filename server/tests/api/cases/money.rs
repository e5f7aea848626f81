//! The records that have to do with money. They are made only for a request that names one.

use serde_json::{Value, json};

use super::Stage;
use crate::{
    season::Season,
    visitor::{Visitor, text},
};

/// Aki's two seats at ¥3,000, of which she has paid ¥2,000 in cash. One is of a ticket type.
pub struct Owing {
    date: Season,
    booking: Value,
}

/// Those that a request can use up.
pub const NAMES: [&str; 4] = ["$priced", "$owing", "$owed", "$awaiting"];

impl Stage {
    pub(super) async fn money_record(&self, name: &str) -> String {
        match name {
            "priced" => self.owing().await.date.performance.clone(),
            "owing" => self.owing().await.id().to_owned(),
            "owed" => {
                let owing = self.owing().await;
                self.aki.cancel(&owing.booking).await;
                owing.id().to_owned()
            }
            "awaiting" => text(&self.owing().await.date.order_by(&self.aki, &[2], "card").await["id"]).to_owned(),
            "payment" => self.latest("payment").await,
            "taken_at_the_door" => {
                self.owing().await.pay(&self.site.sign_in("door").await, 1000).await;
                self.latest("payment").await
            }
            "refund" => {
                let id = self.owing().await.id();
                let operator = self.season.operator.with("idempotency-key", id);
                let refund = json!({ "amount": 500, "reason": self.words });
                operator.post(&format!("/api/v1/bookings/{id}/refunds"), refund).await.expect(201);
                self.latest("refund").await
            }
            "discount" => {
                let code = format!("{:.30}{}", self.words, 1000 + self.site.count("discount_code").await);
                self.season.operator.post("/api/v1/discount-codes", json!({ "code": code, "percent": 10 })).await.id()
            }
            // What a cash-up is drawn from on a day without takings.
            "no_entries" => base::secret::digest("[]"),
            _ => panic!("there is no record called ${name}"),
        }
    }

    async fn owing(&self) -> &Owing {
        self.owing.get_or_init(|| Box::pin(self.sell_for_money())).await
    }

    async fn sell_for_money(&self) -> Owing {
        let Self { season, words, .. } = self;
        let category = season.seats("category").await.remove(0);
        let prices = json!({ text(&category): 3000 });
        let methods = if self.site.stripe.is_some() { json!(["card", "door"]) } else { json!(["door"]) };
        let ticket_type = json!({ "name": format!("{words:.40}"), "prices": prices, "door_note": words });
        let date =
            season.on(json!({ "prices": prices, "ticket_types": [ticket_type], "payment_methods": methods })).await;

        let stored = self.aki.get(&format!("/api/v1/performances/{}", date.performance)).await.json();
        let tickets = json!([
            { "seat_id": date.seats[0], "type": stored["ticket_types"][0]["name"] },
            { "seat_id": date.seats[1] },
        ]);
        let order = json!({ "performance_id": date.performance, "tickets": tickets, "payment_method": "door" });
        let owing = Owing { booking: self.aki.order(order).await.expect(201).json(), date };
        owing.pay(&season.operator, 2000).await;
        owing
    }

    async fn latest(&self, table: &str) -> String {
        let select =
            format!("select id::text from {table} where booking_id = $1::uuid order by created_at desc limit 1");
        let select = sqlx::query_scalar(sqlx::AssertSqlSafe(select)).bind(self.owing().await.id());
        select.fetch_one(&self.site.db).await.unwrap()
    }
}

impl Owing {
    fn id(&self) -> &str {
        text(&self.booking["id"])
    }

    async fn pay(&self, staff: &Visitor, amount: i64) {
        let payments = format!("/api/v1/bookings/{}/payments", self.id());
        staff.post(&payments, json!({ "method": "cash", "amount": amount })).await.expect(201);
    }
}
