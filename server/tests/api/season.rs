//! A hall, a show and a performance on sale, made through the API.

use std::time::Duration;

use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    process::until,
    visitor::{Answer, Visitor, each, text},
};

pub const NEW_HALL: &str = "/api/v1/halls?name=Studio&time_zone=Asia/Tokyo";

#[derive(Clone)]
pub struct Season {
    pub operator: Visitor,
    pub hall: String,
    pub show: String,
    pub performance: String,
    /// In reading order.
    pub seats: Vec<i64>,
}

/// A seat list with rows of a hundred.
pub fn seat_list(seats: usize) -> String {
    let line = |seat| format!("Stalls,{},{},Standard\n", seat / 100 + 1, seat % 100 + 1);
    format!("zone,row,seat,category\n{}", (0..seats).map(line).collect::<String>())
}

/// 19:00 on the hall's clock, so many days from now.
pub fn evening(days: i64) -> String {
    format!("{}T19:00", (Utc::now() + TimeDelta::days(days)).date_naive())
}

impl Season {
    pub async fn open(operator: &Visitor, seats: usize) -> Self {
        let hall = operator.send(NEW_HALL, "text/csv", seat_list(seats)).await.id();
        let show = operator.post("/api/v1/shows", json!({ "title": "Hamlet" })).await.id();
        Self::of(operator, hall, show).await
    }

    pub async fn of(operator: &Visitor, hall: String, show: String) -> Self {
        let (operator, performance) = (operator.clone(), String::new());
        let mut season = Self { operator, hall, show, performance, seats: Vec::new() };
        season.performance = season.schedule(json!({})).await.id();
        season.seats = season.seats("id").await.iter().map(|id| id.as_i64().unwrap()).collect();
        season
    }

    /// Another performance, published and a month away unless `terms` say otherwise.
    pub async fn schedule(&self, terms: Value) -> Answer {
        let mut new = json!({
            "show_id": self.show, "hall_id": self.hall, "starts_at": evening(30), "status": "published",
        });
        new.as_object_mut().unwrap().extend(terms.as_object().unwrap().clone());
        self.operator.post("/api/v1/performances", new).await
    }

    /// The same hall and show, with another performance.
    pub async fn on(&self, terms: Value) -> Self {
        Self { performance: self.schedule(terms).await.id(), ..self.clone() }
    }

    /// A path under the performance in the API.
    pub fn path(&self, end: &str) -> String {
        format!("/api/v1/performances/{}/{end}", self.performance)
    }

    /// One field of each seat.
    pub async fn seats(&self, field: &str) -> Vec<Value> {
        each(&self.operator.get(&self.path("seats")).await.expect(200).json()["seats"], field)
    }

    /// The body that books the seats at these positions.
    pub fn order(&self, positions: &[usize]) -> Value {
        let seats: Vec<_> = positions.iter().map(|&position| self.seats[position]).collect();
        json!({ "performance_id": self.performance, "seat_ids": seats })
    }

    /// The body that books the best seats for a party.
    pub fn best(&self, count: usize) -> Value {
        json!({ "performance_id": self.performance, "count": count })
    }

    pub async fn hold(&self, customer: &Visitor, position: usize) {
        let form = [("performance", &*self.performance), ("seat[]", &self.seats[position].to_string())];
        assert!(customer.submit("/api/actions/hold", &form).await.redirect().starts_with("/checkout/"));
    }

    pub async fn book(&self, customer: &Visitor, positions: &[usize]) -> Value {
        customer.order(self.order(positions)).await.expect(201).json()
    }
}

impl Visitor {
    /// Asks for a booking under a new key.
    pub async fn order(&self, order: Value) -> Answer {
        let key = Uuid::new_v4().to_string();
        self.order_under(&key, order).await
    }

    pub async fn order_under(&self, key: &str, order: Value) -> Answer {
        self.with("idempotency-key", key).post("/api/v1/bookings", order).await
    }

    /// Asks again, as a client should, for as long as it is told to come back.
    pub async fn insist(&self, key: &str, order: Value) -> Answer {
        until("an order is settled", async || {
            let answer = self.order_under(key, order.clone()).await;
            if !matches!(answer.status, 429 | 503) {
                return Some(answer);
            }
            tokio::time::sleep(Duration::from_secs(answer.header("retry-after").parse().unwrap())).await;
            None
        })
        .await
    }

    pub async fn cancel(&self, booking: &Value) {
        self.delete(&format!("/api/v1/bookings/{}", text(&booking["id"]))).await.expect(200);
    }
}
