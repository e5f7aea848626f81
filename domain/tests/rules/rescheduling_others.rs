//! A change of date for those who have no confirmed seat: unpaid orders, waiting parties and unreserved places.

use base::error::Refusal;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{self, DeskSale},
    orders::{self, SeatChoice, Which},
    rescheduling::{
        self, Destination, Grounds,
        choice::{self, Chooser},
        transfer,
    },
    waiting_list::{self, State},
};

use crate::{
    areas::{entry_numbers, floor},
    money_scene::Paying,
    scene::{Scene, plan, refusal},
    staff_scene::contact,
};

async fn unseated_in_preview(from: &Scene, to: &Scene) -> i64 {
    let (to, grounds) = (Destination::Date(to.performance.id), Grounds::because("A typhoon."));
    rescheduling::preview(&from.db, from.operator, from.performance.id, to, grounds).await.unwrap().unwrap().unseated
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_unpaid_order_is_told_its_deadline_and_is_promised_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let (aki, booking) = site.card_order(&[1], "").await;

    site.put_off(None).await.unwrap();

    let (_, letter) = &site.letters("rescheduled").await[0];
    assert!(letter.contains("if you do nothing it ends on"), "{letter}");
    assert!(!letter.contains("you keep it") && !letter.contains("stays valid"), "{letter}");
    assert_eq!(refusal(choice::keep(&site.db, Chooser::Owner(aki, booking.id)).await), Refusal::NotPaid);
    site.pay_by_card(&booking).await;
    assert!(choice::keep(&site.db, Chooser::Owner(aki, booking.id)).await.unwrap());
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_whose_offer_is_postponed_is_still_first_on_the_new_date(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("S")).await;
    let ([buyer, first, second], id) = (scene.customers().await, scene.performance.id);
    let booking = scene.book(buyer, &[1]).await.unwrap();
    for waiter in [first, second] {
        waiting_list::join(&scene.db, waiter, id, &orders::party(1, "", false).unwrap()).await.unwrap();
    }
    scene.cancel(buyer, &booking, Which::All).await.unwrap();

    scene.put_off(None).await.unwrap();
    assert!(scene.letters("waiting-ended").await.iter().all(|(_, text)| text.contains("your place")));
    scene.put_off(Some(7)).await.unwrap();

    let state = async |waiter| waiting_list::entry(&scene.db, waiter, id).await.unwrap().unwrap().state;
    assert_eq!([state(first).await, state(second).await], [State::Offered, State::Waiting]);
    assert_eq!(scene.count("job where key like 'seats-offered.%'").await, 2);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_waiting_party_is_told_when_no_new_date_will_be_theirs(_: PgPoolOptions, options: PgConnectOptions) {
    let postponed = Scene::with_plan(options, &plan("S")).await;
    let (transferred, [waiter]) = (postponed.another_date().await, postponed.customers().await);
    for scene in [&postponed, &transferred] {
        scene.sell("Ben", &[1]).await.unwrap();
        waiting_list::join(&scene.db, waiter, scene.performance.id, &orders::party(1, "", false).unwrap())
            .await
            .unwrap();
    }
    let told = async || {
        let letters = postponed.letters("waiting-ended").await;
        letters.iter().filter(|(_, text)| text.contains("no longer waiting")).count()
    };

    transferred.move_house_to(&transferred.another_date().await).await.unwrap();
    postponed.put_off(None).await.unwrap();
    assert_eq!(told().await, 1);

    postponed.cancel_performance().await.unwrap();
    assert_eq!(postponed.count("job where key like 'waiting-ended.%'").await, 3);
    postponed.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn places_that_were_sold_from_a_block_move_into_it_and_no_others_do(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &floor(4)).await;
    let other = scene.another_date().await;
    scene.block(&[3, 4]).await.unwrap();
    other.block(&[2, 3, 4]).await.unwrap();
    scene.sell("Aki", &[1]).await.unwrap();
    scene.sell("Ben", &[2]).await.unwrap();
    let invited = DeskSale { even_if_blocked: true, ..scene.sale(contact("Cho", ""), &[3, 4]) };
    box_office::sell(&scene.db, scene.operator, &invited).await.unwrap();

    assert_eq!(unseated_in_preview(&scene, &other).await, 1);
    assert_eq!(scene.move_house_to(&other).await.unwrap(), [2, 1, 0]);
    assert_eq!(other.map().await, "BBBx");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_that_does_not_fit_leaves_its_places_to_those_that_do(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &floor(7)).await;
    let other = scene.another_date().await;
    other.sell("Early", &[1, 2, 3, 4]).await.unwrap();
    for party in [&[1, 2, 3, 4][..], &[5, 6], &[7]] {
        scene.sell("Aki", party).await.unwrap();
    }

    assert_eq!(unseated_in_preview(&scene, &other).await, 1);
    assert_eq!(scene.move_house_to(&other).await.unwrap(), [2, 1, 0]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_large_transfer_keeps_the_order_of_entry(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &floor(1003)).await;
    let (other, aki) = (scene.another_date().await, || contact("Aki", "aki@example.com"));
    scene.sell_to(aki(), &[1]).await.unwrap();
    let seats = SeatChoice::for_staff(scene.seats(&Vec::from_iter(2..=1001))).unwrap();
    box_office::sell(&scene.db, scene.operator, &DeskSale { seats, ..scene.sale(contact("Club", ""), &[2]) })
        .await
        .unwrap();
    scene.sell("Ben", &[1002]).await.unwrap();
    let last = scene.sell_to(aki(), &[1003]).await.unwrap();

    scene.move_house_to(&other).await.unwrap();
    while !transfer::step(&scene.db).await.unwrap().is_empty() {}

    assert_eq!(entry_numbers(&scene.as_it_stands(last.id).await), [1003]);
    scene.finish().await;
}
