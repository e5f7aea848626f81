//! Changing a plan after sales have begun.

use base::{error::Refusal, messages::Language};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    halls::{Mark, Place, Plan, PlanEdit},
};

use crate::scene::{Scene, invalid_field, refusal};

fn add_row(label: &str) -> PlanEdit {
    PlanEdit::AddRow { zone: "Stalls".into(), label: label.into() }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_row_added_after_a_sale_is_on_sale_on_every_coming_date(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[1]).await.unwrap();

    scene.replan(add_row("B")).await.unwrap();

    let (scene, later) = (scene.reloaded().await, later.reloaded().await);
    assert_eq!(scene.map().await, "B.............");
    let ticket = &later.book(aki, &[7]).await.unwrap().tickets[0];
    assert_eq!((Language::english().say(ticket.place.short()).as_str(), ticket.price.minor), ("Stalls B · 1", 6000));
    assert_eq!(scene.layout.plan.warnings(), []);
    assert_eq!(invalid_field(scene.replan(add_row("Ｂ")).await), "label");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_added_row_puts_its_own_label_in_numbers_that_hold_the_row(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let seats = scene.layout.plan.seats()[..2].iter().cloned().map(|mut seat| {
        seat.place.number.insert_str(0, "A-");
        seat
    });
    scene.replan(PlanEdit::Replace(Plan::new(seats.collect(), &[], Vec::new()).unwrap())).await.unwrap();

    scene.replan(add_row("B")).await.unwrap();

    let layout = scene.reloaded().await.layout;
    let numbers: Vec<_> = layout.seats().map(|(_, seat)| &seat.place.number).collect();
    assert_eq!(numbers, ["A-1", "A-2", "B-1", "B-2"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn removing_a_sold_seat_is_refused_and_names_the_booking(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let booking = scene.another_date().await.sell("Ben", &[1]).await.unwrap();

    let preview = box_office::consequences(
        &scene.db,
        scene.operator,
        scene.layout.key.hall,
        PlanEdit::Remove { seats: scene.seats(&[1]) },
    )
    .await;
    let refused = scene.remove(&[1, 2]).await.unwrap_err().to_string();

    assert_eq!(refusal(preview), Refusal::SeatsSold);
    let named = format!("{} (Ben) has Stalls, row A, seat 1", booking.reference);
    assert!(refused.contains(&named), "{refused}");
    assert_eq!(scene.reloaded().await.layout.ids(), scene.layout.ids());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_removed_seat_returns_as_the_same_seat(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.remove(&[2]).await.unwrap();
    assert_eq!(scene.count("stock").await, 7);

    scene.replan(PlanEdit::Replace(scene.layout.plan.clone())).await.unwrap();

    assert_eq!(scene.reloaded().await.layout.ids(), scene.layout.ids());
    scene.sell("Ben", &[2]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_mark_changes_only_its_seats_and_is_logged_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.block(&[1]).await.unwrap();
    let mark = PlanEdit::SetMark { seats: scene.seats(&[1]), mark: Some(Mark::Wheelchair) };

    scene.replan(mark.clone()).await.unwrap();
    scene.replan(mark).await.unwrap();

    let scene = scene.reloaded().await;
    let marks: Vec<_> = scene.layout.seats().filter_map(|(id, seat)| Some((id, seat.mark?))).collect();
    assert_eq!(marks, [(scene.seat(1), Mark::Wheelchair)]);
    assert_eq!(scene.map().await, "x.......");
    assert_eq!(
        scene.history(scene.layout.key.hall.0).await[1..],
        ["Changed a plan, Stalls, row A, seat 1: S > S, Wheelchair place"]
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_past_performance_keeps_its_seats_and_stands_in_no_ones_way(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sell("Ben", &[1]).await.unwrap();
    scene.sql("update performance set starts_at = now() - interval '1 day'").await;

    scene.remove(&[1]).await.unwrap();

    assert_eq!(scene.map().await, "B.......");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn marking_one_seat_writes_that_seat_alone(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.another_date().await;

    scene.replan(PlanEdit::SetMark { seats: scene.seats(&[3]), mark: Some(Mark::Companion) }).await.unwrap();

    let written = [
        scene.count("seat where xmin = (select xmin from hall)").await,
        scene.count("stock where xmin = (select xmin from hall)").await,
        scene.count("performance where xmin = (select xmin from hall)").await,
    ];
    assert_eq!(written, [1, 0, 0]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_seat_that_is_sold_while_staff_mark_it_is_shown_to_them_first(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let mark = PlanEdit::SetMark { seats: scene.seats(&[1]), mark: Some(Mark::RestrictedView) };

    let (sold, marked) = scene.in_turn(scene.sell("Ben", &[1]), scene.replan(mark)).await;

    sold.unwrap();
    assert_eq!(refusal(marked), Refusal::TouchesBookings);
    scene.finish().await;
}

#[test]
fn a_list_of_seats_names_each_row_once() {
    let seats = [("Stalls", "C", "12"), ("Stalls", "C", "14"), ("Stalls", "D", "1"), ("Circle", "D", "2")];
    let places = seats.map(|(zone, row, number)| Place::new(zone.into(), row.into(), number.into()));

    let english = Language::english();
    assert_eq!(english.say(Place::list(&places)), "Stalls C · 12, 14; Stalls D · 1; Circle D · 2");
    assert!(english.say(Place::list(places.iter().cycle().take(12))).ends_with("Circle D · 2 and 4 more"));
}

#[test]
fn a_row_or_a_number_that_is_spelt_out_already_is_not_spelt_out_twice() {
    let place = Place::new("1階".into(), "C列".into(), "12番".into());
    assert_eq!(crate::seat_lists::japanese().say(place.short()), "1階 C列 12番");
}
