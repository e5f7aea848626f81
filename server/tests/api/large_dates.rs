//! A date with tens of thousands of bookings is counted and cancelled in the database.

use serde_json::json;
use sqlx::PgPool;

use crate::{season::Season, site::Site};

#[sqlx::test(migrations = "../migrations")]
async fn a_date_with_45_000_bookings_is_edited_and_cancelled_in_little_memory(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 45_000).await;
    site.sql(
        "with sale as (update stock set state = 'booked' returning gen_random_uuid() as id, performance_id, seat_id),
              made as (insert into booking (id, performance_id, name, email)
                       select id, performance_id, 'Aki', case when seat_id % 3 > 0 then seat_id || '@example.com' end from sale)
         insert into ticket (id, booking_id, performance_id, seat_id, category, price, secret)
         select id, id, performance_id, seat_id, 'Standard', 0, id from sale",
    )
    .await;
    let before = site.megabytes();

    season.operator.get(&season.admin("/edit")).await.says("mails 30,000 people");
    let page = season.operator.get(&season.admin("/cancel")).await;
    season.operator.post(&season.path("cancellation"), json!({})).await.expect(200);

    page.says("Cancels 45,000 bookings and mails 30,000 people");
    assert!(page.text.len() < 100_000, "{} bytes", page.text.len());
    assert!(site.megabytes() < before + 50, "from {before} to {} MB", site.megabytes());
    assert_eq!(site.count("job where bulk").await, 30_000);
    assert_eq!(site.count("audit_entry where changes #>> '{0, from, 0, zone}' = 'Stalls'").await, 45_000);
}
