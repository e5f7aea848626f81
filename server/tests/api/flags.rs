//! Feature flags, set at one app and felt at another.

use futures::future::join_all;
use reqwest::Method;
use serde_json::json;
use sqlx::PgPool;

use crate::{
    paying_scene::scene,
    process::until,
    season::Season,
    shortener::{LINKS, TARGET},
    site::Site,
    viewer::Viewer,
    visitor::{Visitor, text},
};

impl Visitor {
    /// Returns once `app` follows it. An app reads all flags at once, so making links tells when it has.
    pub async fn switch(&self, flag: &str, share: &str, app: &Visitor) {
        for (making_links, status) in [("0", 409), ("100", 422)] {
            self.submit("/admin/features", &[(flag, share), ("making_links", making_links)]).await.expect(303);
            let has_followed = async || self.at(&app.url).post(LINKS, json!({ "url": "" })).await.status == status;
            until("the app follows the flags", async || has_followed().await.then_some(())).await;
        }
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn nobody_makes_or_imports_a_link_while_that_is_off_and_a_performance_still_gets_its_own(db: PgPool) {
    let mut site = Site::start(db).await;
    let admin = site.staff("admin").await;
    admin.alias("tour").await;
    admin.submit("/admin/features", &[("making_links", "0")]).await.expect(303);
    let admin = admin.at(&site.add_app());

    admin.post(LINKS, json!({ "url": TARGET })).await.problem(409, "switched_off");
    admin.submit_parts("/links/import", &[("file", &format!("code,url\ngala,{TARGET}"))]).await.expect(409);
    admin.get("/links").await.says("Making short links is switched off");
    admin.get("/admin/audit").await.says("Making short links");
    Season::open(&admin, 1).await;
    assert_eq!((site.count("link").await, admin.follow("tour").await), (2, TARGET.to_owned()));
    for share in ["101", "-1", "half"] {
        admin.submit("/admin/features", &[("events", "0"), ("live_maps", share)]).await.expect(422);
    }
    assert_eq!(site.count("feature_flag").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn an_open_map_stops_with_its_flag_and_every_app_gives_a_share_to_the_same_visitors(db: PgPool) {
    let mut site = Site::start_with(db, &[("ZASEKI_TRUSTED_PROXIES", "127.0.0.1"), ("ZASEKI_RATE_SCALE", "100")]).await;
    let (admin, other) = (site.staff("admin").await, site.guest.clone().at(&site.add_app()));
    let season = Season::open(&admin, 1).await;
    let mut viewer = Viewer::of(&season, &other).await;
    let path = format!("/performances/{}/live", season.performance);
    let who_gets_one = async |app: &Visitor| {
        let ask = async |number| {
            let visitor = app.with("x-forwarded-for", &format!("203.0.113.{number}"));
            let first = visitor.request(Method::GET, &path).send().await.unwrap().chunk().await.unwrap().unwrap();
            first.starts_with(b"event: snapshot")
        };
        join_all((0..20).map(ask)).await
    };

    admin.switch("live_maps", "0", &other).await;
    while viewer.next().await.is_some() {}
    let refusal = other.request(Method::GET, &path).send().await.unwrap().text().await.unwrap();
    assert!(refusal.starts_with("retry: "), "{refusal}");

    for app in [&other, &site.guest] {
        admin.switch("live_maps", "50", app).await;
    }
    let some = who_gets_one(&other).await;
    assert!(some.contains(&true) && some.contains(&false));
    assert_eq!(who_gets_one(&site.guest).await, some);
}

#[sqlx::test(migrations = "../migrations")]
async fn with_cards_off_only_an_order_that_awaits_one_is_paid_by_card_and_a_card_only_date_is_not_sold_unpaid(
    db: PgPool,
) {
    let (mut site, season, buyer) = scene(db, 4).await;
    let card_only = season.online(json!({ "payment_methods": ["card"] })).await;
    let begun = season.order_by(&buyer, &[0], "card").await;
    let unpaid = season.order_by(&buyer, &[1], "door").await;
    site.sql("insert into feature_flag values ('card_payments', 0)").await;
    let buyer = buyer.at(&site.add_app());

    buyer.order(season.order_paying(&[2], "card")).await.problem(409, "switched_off");
    buyer.order(card_only.order_paying(&[2], "door")).await.problem(422, "invalid");
    let pay = format!("/api/v1/bookings/{}/checkout", text(&unpaid["id"]));
    buyer.post(&pay, json!({ "payment_method": "card" })).await.problem(409, "switched_off");
    assert_eq!(site.count("booking").await, 2);

    let aki = site.customer("aki").await.at(&buyer.url);
    season.hold(&aki, 3).await;
    let review = aki.get(&format!("/checkout/{}", season.performance)).await.expect(200);
    review.says("Paying by card is switched off");
    let resume = format!("/api/v1/bookings/{}/checkout", text(&begun["id"]));
    buyer.post(&resume, json!({ "payment_method": "card" })).await.expect(200);
    site.pay_at_stripe(&begun).await;
    site.stripe().deliver_webhooks(stripe_stand_in::Delivery::InOrder).await;
    buyer.until_booking_is(&begun, "confirmed").await;
}
