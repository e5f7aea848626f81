//! Narrowing the audit log to some days and one person.

use base::{
    audit::{self, Action, Filter},
    hall_time::TimeZone,
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{orders::Which, reports::Days};

use crate::scene::{Scene, invalid_field};

#[sqlx::test(migrations = "../../migrations")]
async fn a_long_log_is_cut_at_the_sites_midnights_and_by_person(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, actor, [aki]) = (&scene.db, scene.operator, scene.customers().await);
    // One every ten minutes, which is 144 a day.
    scene
        .sql(
            "delete from audit_entry;
             insert into audit_entry (at, action, subject_id, subject, changes)
             select '2020-01-01T00:00Z'::timestamptz + step * interval '10 minutes', 'expired', gen_random_uuid(), '\"\"', '[]'
             from generate_series(0, 30000) as step",
        )
        .await;
    scene.book(aki, &[1]).await.unwrap();
    scene.sell("Cho", &[2]).await.unwrap();
    scene.block(&[3]).await.unwrap();
    let found = async |filter: Filter<'_>| {
        let mut page = audit::search(db, actor, &filter, None).await.unwrap();
        let mut records = page.items;
        while page.next.is_some() {
            page = audit::search(db, actor, &filter, page.next).await.unwrap();
            records.append(&mut page.items);
        }
        records
    };

    // The middle of the log, where it is first halved, is on the second of these.
    for day in ["2020-01-02", "2020-04-14", "2020-07-20"] {
        let Days { start: from, end: until } = Days::parse(day, day, TimeZone::TOKYO).unwrap();
        let records = found(Filter { from, until, ..Filter::default() }).await;
        let [last, first] = [0, records.len() - 1].map(|place| TimeZone::TOKYO.at(records[place].at).format("%F %R"));
        assert_eq!((records.len(), first, last), (144, format!("{day} 00:00"), format!("{day} 23:50")));
    }
    assert_eq!(invalid_field(Days::parse("2020-01-02", "2020-01-01", TimeZone::TOKYO)), "to");

    let actions = async |filter| Vec::from_iter(found(filter).await.iter().map(|record| record.action));
    let by_staff = Filter { person: Some(actor.id), ..Filter::default() };
    assert_eq!(actions(by_staff).await, [Action::BlockedSeats, Action::Booked]);
    assert_eq!(actions(Filter { words: "cho", ..by_staff }).await, [Action::Booked]);
    assert_eq!(actions(Filter { person: Some(aki.id), ..by_staff }).await, [Action::Booked]);
    let until = Days::parse("", "2020-12-31", TimeZone::TOKYO).unwrap().end;
    assert!(actions(Filter { until, ..by_staff }).await.is_empty());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sale_is_found_alike_by_rare_words_and_by_common_ones(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.sql("update account set search_text = search_text(name, email)").await;
    let booking = scene.book(aki, &[3]).await.unwrap();
    scene.cancel(aki, &booking, Which::All).await.unwrap();
    let found = async |words: &str| {
        let page = audit::search(&scene.db, scene.operator, &Filter { words, ..Filter::default() }, None).await;
        let about_it = page.unwrap().items.into_iter().filter(|record| record.booking == Some(booking.id));
        Vec::from_iter(about_it.map(|record| record.action))
    };
    let (reference, email) = (booking.reference.to_string(), booking.email.as_ref().unwrap().to_string());
    let queries = [&reference, &reference[..5], &email, "Stalls A-3"];

    for query in queries {
        assert_eq!(found(query).await, [Action::CancelledTickets, Action::Booked], "{query}");
    }
    let older = "insert into audit_entry (id, action, subject_id, subject, changes) overriding system value
                 select -step, 'expired', gen_random_uuid(), to_jsonb($1::text), '[]' from generate_series(1, 10001) as step";
    sqlx::query(older).bind(queries.join(" ")).execute(&scene.db).await.unwrap();
    for query in queries {
        assert_eq!(found(query).await, [Action::CancelledTickets, Action::Booked], "{query}, now common");
    }
    scene.finish().await;
}
