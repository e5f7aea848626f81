//! Unreserved areas: never oversold, no entry number twice, and any place as good as another.

use base::{error::Refusal, messages::Language, sheets::Encoding};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{
        self, Contact, DeskSale,
        repaint::{Paint, repaint},
    },
    halls::{Area, Category, MAX_PLACES, Mark, Plan, PlanEdit},
    orders,
    orders::{Booking, Which},
    payments::{arrival, checkout, expiry},
    plan_files::{import, import::Format, pretix, seat_list},
    pricing::Method,
    reports,
    rescheduling::{self, Destination, Grounds, transfer},
    waiting_list,
};

use crate::{
    money_scene::Paying,
    scene::{Scene, invalid_field, plan, refusal},
};

fn area(capacity: usize) -> Area {
    Area::new("Floor", "Standing", capacity).unwrap()
}

pub fn floor(capacity: usize) -> Plan {
    Plan::of_areas(&[area(capacity)], Language::english()).unwrap()
}

/// Seats 1 and 2, and then the places.
fn mixed(capacity: usize) -> Plan {
    plan("SS").with_area(&area(capacity)).unwrap()
}

pub fn entry_numbers(booking: &Booking) -> Vec<i32> {
    booking.live_tickets().filter_map(|ticket| ticket.place.entry_number).collect()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_crowd_fills_an_area_exactly_and_no_number_is_given_twice(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &floor(30)).await;
    let crowd: [_; 40] = scene.customers().await;

    for numbers in [1..=30, 31..=60] {
        let results = scene.at_once(crowd.iter().map(|&customer| scene.book(customer, &[1, 2]))).await;
        let (won, lost): (Vec<_>, Vec<_>) = crowd.iter().zip(results).partition(|(_, result)| result.is_ok());
        assert_eq!(Vec::from_iter(lost.into_iter().map(|(_, result)| refusal(result))), [Refusal::SoldOut; 25]);

        let mut given = Vec::new();
        for (&customer, booking) in won {
            let booking = booking.unwrap();
            let own = entry_numbers(&booking);
            assert_eq!(own[0] + 1, own[1]);
            given.extend(own);
            scene.cancel(customer, &booking, Which::All).await.unwrap();
        }
        given.sort();
        assert_eq!(given, Vec::from_iter(numbers));
    }

    scene.sql("update ticket set entry_number = 1 where entry_number = 60").await;
    let breaches = reports::check(&scene.db).await.unwrap();
    assert_eq!(Vec::from_iter(breaches.iter().map(|breach| &breach.rule)), ["entry_number_given_twice"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_gets_seats_together_or_else_any_places_and_so_does_the_list(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::with_plan(options, &mixed(4)).await;
    let [aki, ben, cho] = scene.customers().await;
    scene.block(&[4]).await.unwrap();

    let three = orders::book(&scene.db, aki, &scene.order_best(3)).await.unwrap().booking;
    assert_eq!((scene.map().await.as_str(), entry_numbers(&three)), ("..BxBB", vec![1, 2, 3]));
    orders::book(&scene.db, ben, &scene.order_best(2)).await.unwrap();

    assert_eq!(refusal(scene.sell("Dai", &[3]).await), Refusal::SeatBlocked);
    let sale = DeskSale { even_if_blocked: true, ..scene.sale(Contact { name: "Dai", ..Contact::default() }, &[3]) };
    assert_eq!(entry_numbers(&box_office::sell(&scene.db, scene.operator, &sale).await.unwrap().booking), [4]);

    let party = orders::party(3, "", false).unwrap();
    waiting_list::join_once(&scene.db, cho.into(), None, scene.performance.id, &party).await.unwrap();
    scene.cancel(aki, &three, Which::All).await.unwrap();
    assert_eq!(scene.map().await, "BBhBhh");
    assert_eq!(entry_numbers(&scene.book(cho, &[3, 4, 5]).await.unwrap()), [5, 6, 7]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_area_shrinks_around_what_is_sold_and_grows_in_its_productions_category(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::with_plan(options, &mixed(5)).await;
    scene.sell("Aki", &[6, 7]).await.unwrap();
    let (show, hall) = (scene.performance.show_id, scene.performance.hall.id);
    let paint =
        Paint::Seats { seats: scene.seats(&[4]), category: Category { name: "S".into(), color: String::new() } };
    assert_eq!(repaint(&scene.db, scene.operator, show, hall, None, &paint).await.unwrap(), Some(5));

    assert_eq!(refusal(scene.replan(PlanEdit::SetArea(area(1))).await), Refusal::SeatsSold);
    scene.replan(PlanEdit::SetArea(area(2))).await.unwrap();
    assert_eq!(scene.reloaded().await.map().await, "..BB");
    scene.replan(PlanEdit::SetArea(area(6))).await.unwrap();

    let scene = scene.reloaded().await;
    assert_eq!(scene.map().await, ".....BB.");
    assert!(scene.layout.plan.seats().iter().all(|seat| seat.category == "S"));
    let marked = PlanEdit::SetMark { seats: scene.seats(&[3]), mark: Some(Mark::Wheelchair) };
    assert_eq!(invalid_field(scene.replan(marked).await), "plan");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_keeps_its_number_in_its_area_and_gets_the_next_elsewhere(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::with_plan(options, &mixed(4)).await;
    let other = scene.another_date().await;
    let aki = scene.sell("Aki", &[3]).await.unwrap();
    assert_eq!(entry_numbers(&scene.reseat(scene.move_of(&aki, &[4])).await.unwrap()), [1]);
    assert!(entry_numbers(&scene.reseat(scene.move_of(&aki, &[1])).await.unwrap()).is_empty());
    assert_eq!(entry_numbers(&scene.reseat(scene.move_of(&aki, &[3])).await.unwrap()), [2]);
    scene.sell("Ben", &[3, 4]).await.unwrap();
    other.sell("Cho", &[3, 4]).await.unwrap();

    let (from, to, grounds) = (scene.performance.id, other.performance.id, Grounds::because("A typhoon."));
    let preview = rescheduling::preview(&scene.db, scene.operator, from, Destination::Date(to), grounds).await;
    assert_eq!(preview.unwrap().unwrap().unseated, 1);
    let progress = transfer::start(&scene.db, scene.operator, from, to, grounds).await.unwrap().record;
    assert_eq!([progress.moved, progress.unseated], [1, 1]);
    assert_eq!(entry_numbers(&box_office::booking(&scene.db, scene.operator, aki.id).await.unwrap()), [3]);
    scene.finish().await;
}

#[tokio::test]
async fn an_area_has_limits_and_survives_each_kind_of_file() {
    let plan = mixed(7);
    assert_eq!(pretix::read(&pretix::write("Club", &plan)).unwrap(), plan);
    for language in Language::all() {
        let file = seat_list::write(&plan, language).unwrap();
        let read = import::read(file, Format::Csv, Encoding::parse("utf-8").unwrap(), language).await.unwrap();
        assert_eq!((read.plan.seats(), read.warnings.len()), (plan.seats(), 0));
    }

    assert_eq!(floor(MAX_PLACES).seats().len(), MAX_PLACES);
    for capacity in [0, MAX_PLACES + 1] {
        assert_eq!(invalid_field(Area::new("Floor", "Standing", capacity)), "capacity");
    }
    assert_eq!(invalid_field(plan.with_area(&Area { name: "Stalls".into(), ..area(1) })), "name");
    assert_eq!(invalid_field(Plan::of_areas(&[area(1), area(2)], Language::english())), "name");
    assert_eq!(plan.with_area(&Area { capacity: 0, ..area(1) }).unwrap().areas().count(), 0);
}

#[sqlx::test(migrations = "../../migrations")]
async fn late_money_is_entered_for_the_place_that_it_gets(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Paying::on(Scene::with_plan(options, &plan("SS").with_area(&area(2)).unwrap()).await).await;
    let (_, booking) = scene.card_order(&[3], "").await;
    let session = scene.start_paying(&booking, Method::Card).await.unwrap().unwrap();
    let live = checkout::live(&scene.db, booking.id).await.unwrap().unwrap();
    checkout::closed(&scene.db, live.id).await.unwrap();
    scene.sql("update booking set pay_by = now()").await;
    expiry::expire_overdue(&scene.db).await.unwrap();
    scene.sell("Ben", &[3]).await.unwrap();

    assert!(arrival::receive(&scene.db, &live, &session, "pi_late").await.unwrap());

    assert_eq!(scene.count("(select distinct seat_id from ledger where kind = 'sale') as sold").await, 2);
    scene.finish().await;
}
