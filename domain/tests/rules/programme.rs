//! How many seats the public is told are left, and correcting or removing what was made by mistake.

use base::{Error, Result, error::Refusal};
use site::publishing::{self, Removal};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::hall_details,
    halls::{Details, PlanEdit, Saved, hall},
    orders::Which,
    plan_files::{Imported, upload},
    programme::{Status, listing, listing::Listing, show},
    scheduling::removal::Subject,
};

use crate::scene::{Scene, invalid_field, plan, refusal};

async fn listing(scene: &Scene) -> Listing {
    listing::listing(&scene.db, None, scene.performance.show_id).await.unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_wheelchair_place_is_not_counted_as_a_seat_left(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSw")).await;
    let [aki] = scene.customers().await;
    let mut seen = Vec::new();
    for seat in 1..=3 {
        scene.book(aki, &[seat]).await.unwrap();
        let date = listing(&scene).await.dates.remove(0);
        seen.push((date.seats_left, date.has_only_wheelchair_places));
    }

    assert_eq!(seen, [(Some(1), false), (Some(0), true), (Some(0), false)]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_show_has_the_seats_of_all_its_dates_that_are_on_sale(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.another_date().await.hold(aki, &[1, 2, 3]).await.unwrap();
    scene.another_date().await.cancel_performance().await.unwrap();
    assert_eq!(listing(&scene).await.seats_left(), Some(8 + 5));

    for _ in 0..3 {
        scene.another_date().await;
    }
    assert_eq!(listing(&scene).await.seats_left(), None);
}

async fn remove(scene: &Scene, subject: Subject) -> Result<Removal> {
    publishing::remove(&scene.db, &scene.links, scene.operator, subject, None).await
}

async fn set_time_zone(scene: &Scene, zone: &str) -> Result<Saved> {
    let new = Details::parse("Small Hall", zone)?;
    hall_details::correct(&scene.db, scene.operator, scene.performance.hall.id, None, &new).await
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_change_to_what_is_so_already_says_so_and_writes_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, actor, date) = (&scene.db, scene.operator, &scene.performance);
    let entries = scene.count("audit_entry").await;

    assert!(!show::edit(db, actor, date.show_id, None, &show::Words::titled(" The Tempest ")).await.unwrap());
    assert!(!publishing::set_status(db, &scene.links, actor, date.id, None, Status::Published).await.unwrap());
    assert_eq!(set_time_zone(&scene, "Asia/Tokyo").await.unwrap(), Saved::Nothing);
    let same = PlanEdit::Replace(scene.layout.plan.clone());
    assert_eq!(box_office::replan(db, actor, date.hall.id, same, None).await.unwrap(), None);

    assert_eq!((scene.count("audit_entry").await, scene.count("show where version > 1").await), (entries, 0));
    assert_eq!(scene.reloaded().await.performance.edition(), date.edition());
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_corrected_time_zone_keeps_every_local_time(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene
        .sql(
            "update performance set starts_at = '2037-03-29 19:00+09', sale_opens_at = '2037-01-10 10:00+09',
                                    sale_closes_at = '2037-03-29 18:00+09', cancel_until = '2037-03-29 02:30+09'",
        )
        .await;

    // Berlin skips that night's 02:30.
    assert_eq!(invalid_field(set_time_zone(&scene, "Europe/Berlin").await), "time_zone");
    assert_eq!(set_time_zone(&scene, "America/New_York").await.unwrap(), Saved::TimeZone { dates: 1 });

    let date = scene.reloaded().await.performance;
    let times = [date.terms.sale_opens_at, date.terms.cancel_until, date.terms.sale_closes_at, Some(date.starts_at)];
    assert_eq!(
        times.map(|time| time.unwrap().format("%m-%d %R%:::z")),
        ["01-10 10:00-05", "03-29 02:30-04", "03-29 18:00-04", "03-29 19:00-04"]
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sale_in_flight_keeps_its_time_zone_and_its_date(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (sold, changed) = scene.in_turn(scene.sell("Ben", &[1]), set_time_zone(&scene, "UTC")).await;
    sold.unwrap();
    assert_eq!(invalid_field(changed), "time_zone");

    let other = scene.another_performance().await;
    let removing = remove(&scene, Subject::Show(other.performance.show_id));
    let (sold, removed) = scene.in_turn(other.sell("Cho", &[1]), removing).await;
    sold.unwrap();
    assert_eq!(refusal(removed), Refusal::SeatsSold);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_order_that_waits_behind_a_removal_finds_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;

    let removing = remove(&scene, Subject::Date(scene.performance.id));
    let (removed, booked) = scene.in_turn(removing, scene.book(aki, &[1])).await;

    removed.unwrap();
    assert!(matches!(booked, Err(Error::NotFound(_))), "{booked:?}");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn what_has_ever_had_a_booking_stays(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ([aki], date) = (scene.customers().await, &scene.performance);
    scene.cancel(aki, &scene.book(aki, &[1]).await.unwrap(), Which::All).await.unwrap();

    for subject in [Subject::Date(date.id), Subject::Show(date.show_id), Subject::Hall(date.hall.id)] {
        assert_eq!(refusal(remove(&scene, subject).await), Refusal::SeatsSold);
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_show_or_a_hall_takes_the_dates_that_staff_saw_and_no_other(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, actor, [aki]) = (&scene.db, scene.operator, scene.customers().await);
    let subject = Subject::Show(scene.performance.show_id);
    scene.block_run(&[8]).await.unwrap();
    scene.hold(aki, &[1, 2]).await.unwrap();
    let seen = publishing::removal(db, actor, subject).await.unwrap().approval();
    scene.another_date().await;
    let other = scene.another_performance().await;

    assert!(matches!(publishing::remove(db, &scene.links, actor, subject, Some(&seen)).await, Err(Error::Stale(_))));
    let Removal { extent, channels } = remove(&scene, subject).await.unwrap();
    assert_eq!((extent.dates.len(), channels.len(), extent.customers), (2, 2, 1));
    assert_eq!((scene.count("link where status = 'active'").await, other.map().await.as_str()), (1, "........"));

    remove(&scene, Subject::Hall(other.performance.hall.id)).await.unwrap();
    assert!(hall::list(db, actor).await.unwrap().is_empty());
    assert_eq!((scene.count("performance").await, scene.count("production").await), (0, 0));
    assert_eq!(hall::site_clock(db).await.unwrap().name(), "UTC");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_upload_makes_one_hall_until_that_is_removed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let imported = Imported { plan: plan("SS"), warnings: Vec::new() };
    let id = upload::keep(&scene.db, scene.operator, &imported).await.unwrap();
    let save = async |name| {
        upload::save(&scene.db, scene.operator, id, None, &Details::parse(name, "UTC").unwrap()).await.unwrap()
    };

    let (hall, _) = save("Bran").await;
    assert_eq!([save("Barn").await, save("Barn").await], [(hall, Saved::Name), (hall, Saved::Nothing)]);
    remove(&scene, Subject::Hall(hall)).await.unwrap();
    assert_eq!(save("Barn").await.1, Saved::NewHall);
}
