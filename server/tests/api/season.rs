//! A hall, a show and a performance on sale, made through the API.

use std::{
    sync::{
        Arc, LazyLock,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use chrono::{NaiveDate, TimeDelta, Utc};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    form::Form,
    process::until,
    visitor::{Answer, Visitor, each, text},
};

pub const NEW_HALL: &str = "/api/v1/halls?name=Studio&time_zone=Asia/Tokyo";

pub const PRICED_PLAN: &str =
    "zone,row,seat,category,mark\nStalls,1,1,S,wheelchair\nStalls,1,2,S,\nBalcony,1,1,A,\nBalcony,1,2,A,\n";

#[derive(Clone)]
pub struct Season {
    pub operator: Visitor,
    pub hall: String,
    pub show: String,
    pub performance: String,
    /// In reading order.
    pub seats: Vec<i64>,
    evenings_taken: Arc<AtomicI64>,
}

/// A seat list with rows of a hundred.
pub fn seat_list(seats: usize) -> String {
    let line = |seat| format!("Stalls,{},{},Standard\n", seat / 100 + 1, seat % 100 + 1);
    format!("zone,row,seat,category\n{}", (0..seats).map(line).collect::<String>())
}

/// 19:00 on the hall's clock, so many days from now.
pub fn evening(days: i64) -> String {
    // Read once, so that midnight does not come between two calls.
    static TODAY: LazyLock<NaiveDate> = LazyLock::new(|| Utc::now().date_naive());
    format!("{}T19:00", *TODAY + TimeDelta::days(days))
}

impl Season {
    pub async fn open(operator: &Visitor, seats: usize) -> Self {
        let hall = operator.send(NEW_HALL, "text/csv", seat_list(seats)).await.id();
        let show = operator.post("/api/v1/shows", json!({ "title": "Hamlet" })).await.id();
        Self::of(operator, hall, show).await
    }

    pub async fn of(operator: &Visitor, hall: String, show: String) -> Self {
        Self::with(operator, hall, show, json!({})).await
    }

    async fn with(operator: &Visitor, hall: String, show: String, terms: Value) -> Self {
        let (operator, performance) = (operator.clone(), String::new());
        let mut season = Self { operator, hall, show, performance, seats: Vec::new(), evenings_taken: Arc::default() };
        season.performance = season.schedule(terms).await.id();
        season.seats = season.seats("id").await.iter().map(|id| id.as_i64().unwrap()).collect();
        season
    }

    /// Two seats in S at ¥9,000, of which the first is a wheelchair place, and two in A at ¥5,500.
    pub async fn priced(operator: &Visitor) -> Self {
        let hall = operator.send(NEW_HALL, "text/csv", PRICED_PLAN).await.id();
        let show = operator.post("/api/v1/shows", json!({ "title": "Hamlet" })).await.id();
        Self::with(operator, hall, show, json!({ "prices": { "S": 9000, "A": 5500 }, "cancel_until": evening(29) }))
            .await
    }

    /// A path under the performance in the box office.
    pub fn admin(&self, end: &str) -> String {
        format!("/admin/performances/{}{end}", self.performance)
    }

    pub async fn edit_form(&self) -> Form {
        self.operator.form(&self.admin("/edit"), "Starts").await
    }

    pub async fn set_status(&self, status: &str) {
        self.operator.submit(&self.admin("/status"), &[("status", status)]).await.redirect();
    }

    /// Sets the category of the seats at these positions on the production's map, or their mark on the hall's.
    pub async fn paint(&self, positions: &[usize], what: &str, value: &str) -> (Form, Answer) {
        let page = match what {
            "category" => format!("/admin/shows/{}/categories/{}", self.show, self.hall),
            _ => format!("/admin/halls/{}", self.hall),
        };
        let form = self.operator.form(&page, "Set category").await;
        let form = positions.iter().fold(form, |form, &position| form.add("seat[]", self.seats[position]));
        let form = form.set(what, value).set("do", what);
        let answer = form.send().await;
        (form, answer)
    }

    /// Returns the booking's page in the box office.
    pub async fn sell(&self, position: usize, fields: &[(&str, &str)]) -> String {
        let form =
            self.operator.form(&self.admin("/sell"), "Sell these seats").await.add("seat[]", self.seats[position]);
        let form = fields.iter().fold(form.set("name", "Cho"), |form, (name, value)| form.set(name, value));
        form.send().await.redirect().split('?').next().unwrap().to_owned()
    }

    /// Another performance, published, on the first free evening from a month away, unless `terms` say otherwise.
    pub async fn schedule(&self, terms: Value) -> Answer {
        let days = 30 + self.evenings_taken.fetch_add(1, Ordering::Relaxed);
        let mut new = json!({
            "show_id": self.show, "hall_id": self.hall, "starts_at": evening(days), "status": "published",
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
