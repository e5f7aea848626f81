//! Many requests at once over several apps, and `zaseki check` afterwards.

use std::collections::HashSet;

use futures::{StreamExt, future::join_all, stream};
use serde_json::json;
use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    process::until,
    season::Season,
    site::Site,
    visitor::{Visitor, each, text},
};

#[sqlx::test(migrations = "../migrations")]
async fn of_200_customers_over_three_apps_one_gets_the_seat_and_the_rest_are_told(db: PgPool) {
    let mut site = Site::start(db).await;
    let apps = [site.guest.url.clone(), site.add_app(), site.add_app()];
    let season = Season::open(&site.staff("operator").await, 2).await;
    let customers = site.token_holders(200).await.into_iter().zip(apps.iter().cycle());

    let order = async |(customer, app): (Visitor, &String)| customer.at(app).insist("key", season.order(&[1])).await;
    let answers = join_all(customers.map(order)).await;

    let (won, lost): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status == 201);
    assert_eq!((won.len(), site.count("booking").await), (1, 1));
    for answer in lost {
        assert_eq!(answer.problem(409, "seat_taken")["seat_ids"], json!([season.seats[1]]));
    }
    assert_eq!(site.check(), (0, "The booking rules hold.\n".to_owned()));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_thousand_seats_sell_out_to_3000_customers_once_each_and_within_the_limit(db: PgPool) {
    let mut site = Site::start_with(db, &[("PGAPPNAME", "app")]).await;
    let apps = [site.guest.url.clone(), site.add_app(), site.add_app()];
    let season = Season::open(&site.staff("operator").await, 1_000).await;
    let season = season.on(json!({ "max_seats_per_customer": 3 })).await;

    // Returns the seats that the customer was told are theirs.
    let shop = async |(number, customer): (usize, Visitor)| {
        let pick = number * 37 % 999;
        let (here, there) = (customer.at(&apps[pick % 3]), customer.at(&apps[(pick + 1) % 3]));
        // A third ask for any one seat, so none can be left.
        let order = [season.order(&[pick, pick + 1]), season.best(2 + number % 2), season.best(1)][number % 3].clone();
        let answers = match number % 10 {
            0 => join_all([here.insist("key", order.clone()), there.insist("key", order)]).await,
            1 => join_all([here.insist("key", order), there.insist("another", season.best(2))]).await,
            _ => vec![here.insist("key", order).await],
        };
        let mut seats = HashSet::new();
        for answer in answers {
            if answer.status == 201 {
                seats.extend(each(&answer.json()["tickets"], "seat_id").iter().map(|id| id.as_i64().unwrap()));
            } else {
                let code = answer.expect(409).json()["code"].clone();
                assert!(["seat_taken", "sold_out", "not_together", "limit_exceeded"].contains(&text(&code)), "{code}");
            }
        }
        assert!(seats.len() <= 3, "{seats:?}");
        seats
    };
    let customers = stream::iter(site.token_holders(3_000).await).enumerate();
    let mut sold: Vec<_> = customers.map(shop).buffer_unordered(100).flat_map(stream::iter).collect().await;

    let mut all = season.seats.clone();
    sold.sort_unstable();
    all.sort_unstable();
    assert_eq!(sold, all);
    assert_eq!(site.count("ticket").await, 1_000);
    assert_eq!(site.check(), (0, "The booking rules hold.\n".to_owned()));
    // A connection has reported its deadlocks once it has closed.
    site.stop_apps().await;
    let open = "pg_stat_activity where datname = current_database() and application_name = 'app'";
    until("the apps have disconnected", async || (site.count(open).await == 0).then_some(())).await;
    assert_eq!(site.count("pg_stat_database where datname = current_database() and deadlocks = 0").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn one_form_sent_four_times_makes_one_booking_and_one_mail(db: PgPool) {
    let (mut site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let _workers = [site.worker(&mailbox), site.worker(&mailbox)];
    let season = Season::open(&site.staff("operator").await, 1).await;
    let aki = site.customer("aki").await;
    let elsewhere = aki.at(&site.add_app());
    let (performance, seat) = (("performance", &*season.performance), season.seats[0].to_string());
    let review = aki.submit("/api/actions/hold", &[performance, ("seat[]", &seat)]).await.redirect();
    let key = aki.get(&review).await.input("key");
    let form = [performance, ("seat[]", &seat), ("key", &key)];

    let at_once = [&aki, &elsewhere, &aki].map(|tab| tab.submit("/api/actions/confirm", &form));
    let mut answers = join_all(at_once).await;
    answers.push(elsewhere.submit("/api/actions/confirm", &form).await);

    let bookings = aki.get("/api/v1/bookings").await.json();
    assert_eq!(site.count("booking").await, 1);
    for answer in answers {
        assert_eq!(answer.redirect(), format!("/bookings/{}", text(&bookings["items"][0]["id"])));
    }
    site.until_jobs_end().await;
    assert_eq!(mailbox.inbox.about("Booking confirmed").await.len(), 1);
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn check_exits_1_and_names_the_breach_in_damaged_data(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 1).await;
    let booking = season.book(&site.customer("aki").await, &[0]).await;
    site.sql("update stock set state = 'free'").await;

    let (code, report) = site.check();

    assert_eq!(code, 1);
    assert!(report.starts_with("ticket_without_stock: "), "{report}");
    assert!(report.contains(text(&booking["tickets"][0]["id"])), "{report}");
}
