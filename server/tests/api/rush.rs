//! Many requests at once over several apps, and `zaseki check` afterwards.

use futures::future::join_all;
use serde_json::json;
use sqlx::PgPool;

use crate::{mailbox::Mailbox, season::Season, site::Site, visitor::text};

#[sqlx::test(migrations = "../migrations")]
async fn of_200_customers_over_three_apps_one_gets_the_seat_and_the_rest_are_told(db: PgPool) {
    let mut site = Site::start(db).await;
    let apps = [site.guest.url.clone(), site.add_app(), site.add_app()];
    let season = Season::open(&site.staff("operator").await, 2).await;
    let mut customers = Vec::new();
    for app in apps.iter().cycle().take(200) {
        customers.push(site.token_holder().await.at(app));
    }

    let answers = join_all(customers.iter().map(|customer| customer.order(season.order(&[1])))).await;

    let (won, lost): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status == 201);
    assert_eq!((won.len(), site.count("booking").await), (1, 1));
    for answer in lost {
        assert_eq!(answer.problem(409, "seat_taken")["seat_ids"], json!([season.seats[1]]));
    }
    assert_eq!(site.check(), (0, "The booking rules hold.\n".to_owned()));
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
        assert_eq!(answer.redirect(), format!("/bookings/{}?done=Booked", text(&bookings["items"][0]["id"])));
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
