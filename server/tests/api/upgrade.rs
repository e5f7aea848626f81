//! What the first release stored opens whole in this one.

use base::{
    actor::{Actor, Role},
    audit,
    ids::AccountId,
    messages::Language,
};
use serde_json::{Value, json};
use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    cases::encoded,
    mailbox::Mailbox,
    site::Site,
    visitor::{Visitor, each, text},
};

async fn upgraded(db: PgPool) -> Site {
    release(&db).await;
    Site::start(db).await
}

/// A test's database may come from a template that has every migration.
async fn empty(db: &PgPool) {
    sqlx::raw_sql("drop schema public cascade; create schema public").execute(db).await.unwrap();
}

pub async fn release(db: &PgPool) {
    empty(db).await;
    sqlx::migrate!("../migrations").run_to(6, db).await.unwrap();
    sqlx::raw_sql(include_str!("released_site.sql")).execute(db).await.unwrap();
}

impl Site {
    fn holder_of(&self, token: &str) -> Visitor {
        self.guest.with("authorization", &format!("Bearer {token}"))
    }

    /// As `released_site.sql` names it.
    async fn record(&self, name: &str) -> String {
        sqlx::query_scalar("select md5($1)::uuid::text").bind(name).fetch_one(&self.db).await.unwrap()
    }
}

#[sqlx::test(migrations = false)]
async fn bookings_keys_tickets_and_waiting_mail_all_work_after_the_upgrade(db: PgPool) {
    let (site, mailbox) = (upgraded(db).await, Mailbox::start().await);
    let (zoe, operator, first) = (site.holder_of("zoe"), site.holder_of("operator"), site.record("first").await);

    let replay =
        zoe.order_under("order-1", json!({ "performance_id": first, "seat_ids": [3, 2, 1] })).await.expect(201);
    assert_eq!(replay.header("idempotent-replayed"), "true");
    let booking = replay.json();
    assert_eq!(each(&booking["tickets"], "secret"), ["SECRET1", "SECRET2", "SECRET0"]);
    assert_eq!((&booking["total"], text(&booking["cancel_until"])), (&json!(12_000), "2099-03-31T19:00:00+09:00"));
    let scan = json!({ "performance_id": first, "secret": "SECRET3", "any_day": true });
    assert_eq!(operator.post("/api/v1/check-ins", scan).await.expect(201).json()["name"], "Émile");

    site.deliver_to(&mailbox).await;
    assert_eq!(mailbox.inbox.about("").await.len(), 4);
    zoe.cancel(&booking).await;
    let party = site.holder_of("ben").get(&format!("/api/v1/performances/{first}/waiting-list")).await;
    assert_eq!(party.json()["seat_ids"], json!([1, 2]));
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = false)]
async fn all_that_was_sold_enters_the_ledger_as_due_and_can_be_marked_paid(db: PgPool) {
    release(&db).await;
    sqlx::raw_sql(include_str!("released_in_euros.sql")).execute(&db).await.unwrap();
    let site = Site::start(db).await;
    let zoe = site.holder_of("zoe");
    let standing = async |name: &str| {
        let booking = zoe.booking(&json!({ "id": site.record(name).await })).await;
        Value::from_iter(["status", "currency", "total", "paid", "due"].map(|field| booking[field].clone()))
    };

    let rows = sqlx::query_scalar(
        "select concat_ws(' ', secret, kind, amount, currency, ledger.tax_rate)
         from ledger join ticket on ticket.id = ticket_id
         where at = case kind when 'sale' then (select created_at from booking where id = ledger.booking_id)
                    else cancelled_at end
         order by secret, ledger.id",
    );
    let rows: Vec<String> = rows.fetch_all(&site.db).await.unwrap();
    let expected = [
        "SECRET0 sale 6000 JPY 1000",
        "SECRET0 cancellation -6000 JPY 1000",
        "SECRET1 sale 6000 JPY 1000",
        "SECRET2 sale 6000 JPY 1000",
        "SECRET3 sale 6000 JPY 1000",
        "SECRET4 sale 2550 EUR 0",
        "SECRET5 sale 2550 EUR 0",
        "SECRET5 cancellation -2550 EUR 0",
    ];
    assert_eq!(rows, expected);
    assert_eq!(site.count("ledger").await, 8);
    assert_eq!(standing("online").await, json!(["confirmed", "JPY", 12_000, 0, 12_000]));
    assert_eq!(standing("in euros").await, json!(["confirmed", "EUR", 2550, 0, 2550]));
    assert_eq!(standing("given up").await, json!(["cancelled", "EUR", 0, 0, 0]));
    assert_eq!(site.check().0, 0, "{}", site.check().1);

    let operator = site.guest.sign_up("Staff", "staff@example.com").await;
    site.sql("update account set role = 'operator' where name = 'Staff'").await;
    for (date, due) in [("first", "¥18,000"), ("abroad", "€25.50")] {
        let unpaid = format!("/admin/performances/{}/unpaid", site.record(date).await);
        let page = operator.get(&unpaid).await;
        page.says(due);
        let all = [("all", "yes"), ("method", "transfer"), ("edition", &page.input("edition"))];
        assert_eq!(operator.submit(&unpaid, &all).await.flash().unwrap().0, "Good");
    }
    assert_eq!(standing("in euros").await, json!(["confirmed", "EUR", 2550, 2550, 0]));
    let order = json!({ "performance_id": site.record("first").await, "seat_ids": [1, 2, 3] });
    let replay = zoe.order_under("order-1", order).await.expect(201).json();
    assert_eq!((&replay["paid"], &replay["due"]), (&json!(12_000), &json!(0)));
    assert_eq!(site.check().0, 0, "{}", site.check().1);
}

#[sqlx::test(migrations = false)]
async fn the_new_rules_reach_what_was_stored_before_them(db: PgPool) {
    let site = upgraded(db).await;
    let staff = site.guest.sign_up("Staff", "staff@example.com").await;
    site.sql("update account set role = 'operator' where name = 'Staff'").await;

    staff.get("/admin").await.says("These performances overlap");
    for (query, name) in [("muller", "Zoë Müller"), ("emile 090-0000-0123", "Émile")] {
        staff.get(&format!("/admin/bookings?q={}", encoded(query))).await.says(name);
    }
    staff.get(&format!("/admin/bookings/{}", site.record("desk").await)).await.says("<del>Emil<");
    for (query, name) in [("muller", "Zoë Müller"), ("0123", "Émile")] {
        staff.get(&format!("/admin/customers?q={query}")).await.says(name);
    }
    staff.get(&format!("/admin/performances/{}", site.record("second").await)).await.says("second-flyer");
    assert!(!site.holder_of("left-behind").is_signed_in().await);

    let (show, hall) = (site.record("show").await, site.record("hall").await);
    let date = json!({ "show_id": show, "hall_id": hall, "starts_at": "2099-05-01T19:00", "status": "published" });
    let date = staff.post("/api/v1/performances", date).await.id();
    let seats = staff.get(&format!("/api/v1/performances/{date}/seats")).await.json();
    assert_eq!(each(&seats["seats"], "status"), ["free", "free", "blocked", "blocked"]);
    // The third of the first release's order of references, which the two that it gave out cannot be.
    let booking = staff.order(json!({ "performance_id": date, "seat_ids": [1] })).await.expect(201).json();
    assert_eq!(booking["reference"], "VAK6TB3X");
}

#[sqlx::test(migrations = false)]
async fn released_people_get_records_desk_sales_a_seller_and_channels_keep_their_dates(db: PgPool) {
    release(&db).await;
    base::database::migrate(&db).await.unwrap();
    let lines =
        async |select: &'static str| -> Vec<String> { sqlx::query_scalar(select).fetch_all(&db).await.unwrap() };

    let records = "select concat_ws(', ', name, email, phone, case when has_account then 'account' end)
                   from customer where has_account = (id in (select id from account)) order by email";
    let expected = [
        "Ben, ben@example.com, account",
        "Émile, emile@日本語.jp, ０９０ー００００ー０１２３",
        "Former admin, former@example.com, account",
        "Operator, operator@example.com, account",
        "Zoë Müller, zoe@example.com, account",
    ];
    assert_eq!(lines(records).await, expected);

    let sales = "select concat_ws(', ', customer.name, sold_as, 'sold by ' || seller.name, 'via ' || channel.code)
                 from booking
                      join customer_booking on booking_id = booking.id
                      join customer on customer.id = customer_booking.record_id
                      left join account as seller on seller.id = sold_by
                      left join channel on channel.id = channel_id
                 order by customer.email";
    assert_eq!(lines(sales).await, ["Émile, sale, sold by Operator", "Zoë Müller, sale, via first-flyer"]);

    let channels =
        "select concat_ws(', ', code, to_char(starts_at at time zone 'Asia/Tokyo', 'HH24:MI'), channel.show_id)
                    from channel join performance on performance.id = performance_id order by code";
    assert_eq!(lines(channels).await, ["first-flyer, 19:00", "second-flyer, 19:30"]);
}

#[sqlx::test(migrations = false)]
async fn every_released_audit_entry_reads_as_it_did_and_in_japanese_too(db: PgPool) {
    release(&db).await;
    let before = "select action, subject, changes -> 0 ->> 'field' from audit_entry order by id desc";
    let before: Vec<(String, String, Option<String>)> = sqlx::query_as(before).fetch_all(&db).await.unwrap();
    base::database::migrate(&db).await.unwrap();

    let operator = Actor::new(AccountId(Uuid::nil()), Role::Operator);
    let records = audit::search(&db, operator, &audit::Filter::default(), None).await.unwrap().items;
    let english = Language::english();
    let after = records.iter().map(|record| {
        let field = record.changes.first().map(|change| english.say(change.label()));
        (english.say(record.action.label()), english.say(&record.subject), field)
    });
    assert_eq!(Vec::from_iter(after), before);

    let japanese = Language::parse("ja").unwrap();
    let changes = records.iter().flat_map(|record| &record.changes);
    let changes: Vec<_> = changes
        .map(|change| {
            [change.label(), change.from.clone(), change.to.clone()].map(|value| japanese.say(value)).join(" ")
        })
        .collect();
    for expected in [
        "状態 下書き 公開中",
        "権限 受付 票券担当",
        "Sの料金 ¥5,000 ¥6,000",
        "メールアドレスの確認が必要 はい いいえ",
        "Name  abc",
    ] {
        assert!(changes.iter().any(|change| change == expected), "{expected} in {changes:#?}");
    }
}

#[sqlx::test(migrations = false)]
async fn two_fresh_sites_give_their_first_bookings_unrelated_references(db: PgPool) {
    let mut references = Vec::new();
    for _ in 0..2 {
        empty(&db).await;
        let site = Site::start(db.clone()).await;
        let season = crate::season::Season::open(&site.staff("operator").await, 1).await;
        references.push(season.book(&site.customer("aki").await, &[0]).await["reference"].clone());
    }
    assert_ne!(references[0], references[1]);
}

#[sqlx::test(migrations = false)]
async fn a_site_that_counted_no_clicks_still_counts_none(db: PgPool) {
    release(&db).await;
    sqlx::query("update link_policy set count_clicks = false").execute(&db).await.unwrap();

    let site = Site::start(db).await;

    let flags = base::flags::load(&site.db).await.unwrap();
    let reduced = Vec::from_iter(flags.into_iter().filter(|&(_, share)| share < base::flags::EVERYONE));
    assert_eq!(reduced, [(base::flags::Flag::ClickCounting, 0)]);
}
