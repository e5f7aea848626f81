//! Deliveries to a receiver on this machine, checked by the library that Standard Webhooks publishes.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU16, Ordering},
};

use axum::http::{HeaderMap, StatusCode};
use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    process::until,
    season::{Season, evening},
    site::Site,
    visitor::{each, text},
};

const ALLOW: &str = "ZASEKI_WEBHOOKS_ALLOW_PRIVATE";

#[derive(Clone)]
struct Receiver {
    url: String,
    status: Arc<AtomicU16>,
    heard: Arc<Mutex<Vec<(HeaderMap, String)>>>,
}

impl Receiver {
    async fn start(status: u16) -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        let receiver = Self { url, status: Arc::new(status.into()), heard: Arc::default() };
        let Self { status, heard, .. } = receiver.clone();
        let hear = move |headers: HeaderMap, body: String| async move {
            heard.lock().unwrap().push((headers, body));
            (StatusCode::from_u16(status.load(Ordering::Relaxed)).unwrap(), [("location", "/elsewhere")])
        };
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(hear)).into_future());
        receiver
    }

    /// The id and body of each request so far. Every one must be signed with `secret`.
    fn take(&self, secret: &str) -> Vec<(String, Value)> {
        let signer = standardwebhooks::Webhook::new(secret).unwrap();
        let read = |(headers, body): (HeaderMap, String)| {
            signer.verify(body.as_bytes(), &headers).unwrap();
            (headers["webhook-id"].to_str().unwrap().to_owned(), serde_json::from_str(&body).unwrap())
        };
        self.heard.lock().unwrap().drain(..).map(read).collect()
    }
}

async fn until_none(site: &Site, deliveries: &str) {
    let rows = format!("webhook_delivery where {deliveries}");
    until("the worker has sent them", async || (site.count(&rows).await == 0).then_some(())).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn orders_payments_and_check_ins_arrive_signed_and_each_address_hears_only_what_it_asked(db: PgPool) {
    let site = Site::start_with(db, &[(ALLOW, "true")]).await;
    let (admin, aki) = (site.staff("admin").await, site.customer("aki").await);
    let (all, till) = (Receiver::start(204).await, Receiver::start(200).await);
    let first = admin.post("/api/v1/webhooks", json!({ "url": all.url })).await.expect(201).json();
    let only_payments = json!({ "url": till.url, "events": ["payment.received"] });
    let second = admin.post("/api/v1/webhooks", only_payments).await.expect(201).json();
    let season = Season::priced(&admin).await;

    let (paid, dropped) = (season.book(&aki, &[1]).await, season.book(&aki, &[2]).await);
    let booking = format!("/api/v1/bookings/{}", text(&paid["id"]));
    admin.post(&format!("{booking}/payments"), json!({ "method": "cash", "amount": 900 })).await.expect(201);
    admin.post(&format!("{booking}/refunds"), json!({ "amount": 100 })).await.expect(201);
    aki.delete(&format!("/api/v1/bookings/{}", text(&dropped["id"]))).await.expect(200);
    site.sql("update ticket set checked_in_at = now() - interval '3 hours' where cancelled_at is null").await;
    // Neither an account's details nor a booking that was made elsewhere is announced.
    let profile = [("do", "profile"), ("name", "aki"), ("reading", ""), ("phone", "090-0000-0123"), ("language", "en")];
    aki.submit("/account", &profile).await.redirect();
    let sheet = format!("ref,date,category,count,name,paid\n1,{},A,1,Ben,yes", evening(30));
    admin.send("/api/v1/booking-imports", "text/csv", sheet).await.expect(201);
    let _worker = site.worker(&Mailbox::start().await);
    until_none(&site, "not has_arrived").await;

    let heard = all.take(text(&first["secret"]));
    let about = |booking: &Value| {
        let bodies = heard.iter().map(|(_, body)| body).filter(|body| body["data"]["booking"]["id"] == booking["id"]);
        let mut types: Vec<_> = bodies.map(|body| text(&body["type"])).collect();
        types.sort();
        types.join(" ")
    };
    assert_eq!(about(&paid), "order.confirmed order.created payment.received payment.refunded ticket.checked_in");
    assert_eq!(about(&dropped), "order.cancelled order.changed order.confirmed order.created");
    assert_eq!(heard.len(), 9, "{heard:?}");
    let (_, check_in) = heard.iter().find(|(_, body)| body["type"] == "ticket.checked_in").unwrap();
    assert_eq!(site.count(&format!("ticket where checked_in_at = '{}'", text(&check_in["timestamp"]))).await, 1);
    let [(_, payment)] = &till.take(text(&second["secret"]))[..] else { panic!("one payment was made") };
    let data = &payment["data"];
    assert_eq!(
        [&data["amount"], &data["method"], &data["booking"]["paid"]],
        [&json!(900), &json!("cash"), &json!(800)]
    );
    assert_eq!([&data["booking"]["reference"], &data["booking"]["name"]], [&paid["reference"], &json!("aki")]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_delivery_is_retried_under_its_id_until_it_is_given_up_and_staff_can_send_it_again(db: PgPool) {
    let site = Site::start_with(db, &[(ALLOW, "true")]).await;
    let (admin, receiver) = (site.staff("admin").await, Receiver::start(307).await);
    let new = json!({ "url": receiver.url, "events": ["order.created"] });
    let webhook = admin.post("/api/v1/webhooks", new).await.expect(201).json();
    let page = format!("/admin/webhooks/{}", text(&webhook["id"]));
    Season::priced(&admin).await.book(&admin, &[1]).await;
    let _worker = site.worker(&Mailbox::start().await);

    until_none(&site, "attempts = 0").await;
    assert_eq!(site.count("webhook_delivery where due_at > happened_at and last_status = 307").await, 1);
    site.sql("update webhook_delivery set attempts = 9, due_at = now()").await;
    until_none(&site, "due_at is not null").await;
    admin.get(&page).await.expect(200).says("Given up");

    receiver.status.store(200, Ordering::Relaxed);
    admin.form(&page, "Try again now").await.send().await.redirect();
    until_none(&site, "not has_arrived").await;

    let log = admin.get(&format!("/api/v1/webhooks/{}/deliveries", text(&webhook["id"]))).await.expect(200).json();
    assert_eq!(each(&log["items"], "attempts"), [json!(11)]);
    let heard = receiver.take(text(&webhook["secret"]));
    assert!(heard.len() >= 3 && heard.iter().all(|(id, _)| log["items"][0]["id"] == **id), "{heard:?}");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_private_address_is_refused_and_is_not_called_once_the_setting_has_gone(db: PgPool) {
    let mut site = Site::start(db).await;
    let (admin, receiver) = (site.staff("admin").await, Receiver::start(200).await);
    let new = json!({ "url": receiver.url });
    admin.post("/api/v1/webhooks", new.clone()).await.expect(422).says(ALLOW);

    site.set(ALLOW, "true");
    let allowed = admin.at(&site.add_app());
    allowed
        .post("/api/v1/webhooks", json!({ "url": receiver.url, "events": ["sold"] }))
        .await
        .expect(422)
        .says("order.");
    let webhook = allowed.post("/api/v1/webhooks", new).await.expect(201).json();
    Season::priced(&admin).await.book(&admin, &[1]).await;
    site.set(ALLOW, "false");
    let _worker = site.worker(&Mailbox::start().await);

    until_none(&site, "attempts = 0").await;
    assert_eq!(site.count("webhook_delivery where last_failure = 'private'").await, 2);
    assert_eq!(receiver.take(text(&webhook["secret"])), []);
}
