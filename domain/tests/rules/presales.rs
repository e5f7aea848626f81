//! Booking by code before the sale opens, and from a block.

use base::{Error, Result, actor::Actor, error::Refusal, messages::Language};
use chrono::{TimeDelta, Utc};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::unblock,
    halls::Area,
    orders,
    orders::{Booking, Choices, Order, Pass, Which, hold},
    payments::{arrival, checkout, expiry},
    presales,
    presales::{Codes, Details, Presale},
    pricing::Method,
    reports, shop,
    stock::blocks::Dates,
};

use crate::{
    money_scene::Paying,
    scene::{Scene, invalid_field, plan, refusal, taken},
};

const NOT_YET_ON_SALE: &str = "update performance set sale_opens_at = now() + interval '7 days'";

/// Open since an hour ago, with the shared code `FAN-CLUB`.
fn details(scene: &Scene) -> Details {
    Details {
        name: "Fan club".into(),
        dates: vec![scene.performance.id],
        opens_at: (Utc::now() - TimeDelta::hours(1)).into(),
        max_uses: None,
        block: String::new(),
        codes: Codes::Shared("FAN-CLUB".into()),
        is_active: true,
    }
}

async fn create(scene: &Scene, details: Details) -> Result<Presale> {
    Ok(presales::create(&scene.db, scene.operator, None, scene.performance.show_id, &details).await?.record)
}

async fn change(scene: &Scene, presale: &Presale, details: Details) -> Result<bool> {
    presales::change(&scene.db, scene.operator, presale.id, None, &details).await
}

async fn codes(scene: &Scene, presale: &Presale) -> Vec<String> {
    let file = presales::csv(&scene.db, scene.operator, presale.id, |_, _| String::new(), Language::english());
    let file = String::from_utf8(file.await.unwrap()).unwrap();
    file.lines().skip(1).map(|line| line.split(',').next().unwrap().to_owned()).collect()
}

async fn book(scene: &Scene, customer: Actor, seats: &[usize], code: &str) -> Result<Booking> {
    scene.book_with(customer, seats, Choices::new([], code, Method::Door)).await
}

async fn hold_by_code(scene: &Scene, customer: Actor, seats: &[usize], code: &str) -> Result<()> {
    shop::hold_by_code(&scene.db, customer.into(), scene.performance.id, &scene.order(seats).seats, code).await
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_code_books_early_on_its_own_dates_from_its_own_time(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (other, [aki]) = (scene.another_date().await, scene.customers().await);
    scene.sql(NOT_YET_ON_SALE).await;
    scene.sql(r#"update performance set waiting_room = '{"shoppers": 1, "minutes": 10}'"#).await;
    let tomorrow = (Utc::now() + TimeDelta::days(1)).into();
    let presale = create(&scene, Details { opens_at: tomorrow, ..details(&scene) }).await.unwrap();
    assert_eq!(refusal(book(&scene, aki, &[1], "FAN-CLUB").await), Refusal::NotOnSale);

    // Of a browser's codes, one that is open counts before a newer one that is not.
    create(&scene, Details { codes: Codes::Shared("FRIENDS".into()), ..details(&scene) }).await.unwrap();
    let open = Pass::find(&scene.db, scene.performance.id, "friends").await.unwrap().unwrap();
    let passes = Pass::all(&scene.db, &[scene.performance.id], Some("fanclub"), &[open.token]).await.unwrap();
    assert_eq!(Vec::from_iter(passes.iter().map(|pass| pass.folded.as_str())), ["friends", "fanclub"]);

    assert!(change(&scene, &presale, details(&scene)).await.unwrap());
    assert_eq!(refusal(scene.book(aki, &[1]).await), Refusal::NotOnSale);
    assert_eq!(invalid_field(book(&scene, aki, &[1], "FAN-CUB").await), "code");
    assert_eq!(invalid_field(book(&other, aki, &[1], "FAN-CLUB").await), "code");
    let kept = Order { choices: Choices::default().with_presale("ｆａｎ ｃｌｕｂ"), ..scene.order(&[1]) };
    orders::book(&scene.db, aki, &kept).await.unwrap();

    let now = presales::get(&scene.db, scene.operator, presale.id).await.unwrap();
    assert_eq!(now.uses, 1);
    assert!(!change(&scene, &presale, now.clone().into()).await.unwrap());
    change(&scene, &presale, Details { is_active: false, ..now.into() }).await.unwrap();
    assert_eq!(invalid_field(book(&scene, aki, &[2], "FAN-CLUB").await), "code");
    let resent = Order { choices: Choices::default(), ..kept };
    assert!(orders::book(&scene.db, aki, &resent).await.unwrap().replayed);
    let history = scene.history(presale.id.0).await;
    assert!(history.contains(&"Changed a presale, Status: On > Switched off".to_owned()), "{history:?}");
    assert_eq!(history.len(), 3);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_limit_holds_in_a_race_over_two_dates_and_cancelling_frees_a_use(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (dates, crowd) = ([scene.clone(), scene.another_date().await], scene.customers::<8>().await);
    scene.sql(NOT_YET_ON_SALE).await;
    let both = dates.iter().map(|date| date.performance.id).collect();
    create(&scene, Details { dates: both, max_uses: Some(3), ..details(&scene) }).await.unwrap();

    let order = async |at: usize| book(&dates[at % 2], crowd[at], &[at + 1], "FAN-CLUB").await;
    let (booked, refused): (Vec<_>, Vec<_>) =
        scene.at_once((0..8).map(order)).await.into_iter().partition(Result::is_ok);
    assert_eq!(Vec::from_iter(refused.into_iter().map(invalid_field)), ["code"; 5]);

    let booking = booked[0].as_ref().unwrap();
    let at = crowd.iter().position(|customer| Some(customer.id) == booking.customer).unwrap();
    scene.cancel(crowd[at], booking, Which::All).await.unwrap();
    let (date, next) = (&dates[at % 2], (at + 1) % 8);
    hold_by_code(date, crowd[at], &[at + 1], "FAN-CLUB").await.unwrap();
    assert_eq!(invalid_field(hold_by_code(date, crowd[next], &[next + 1], "FAN-CLUB").await), "code");
    order(at).await.unwrap();

    scene.sql("update presale set max_uses = 2").await;
    assert!(format!("{:?}", reports::check(&scene.db).await.unwrap()).contains("presale_overused"));
    scene.sql("update presale set max_uses = 3").await;
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_single_use_code_holds_and_books_once_and_more_can_be_made(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let crowd: [_; 4] = scene.customers().await;
    scene.sql(NOT_YET_ON_SALE).await;
    let with = |count| Details { codes: Codes::SingleUse(count), ..details(&scene) };
    let presale = create(&scene, with(2)).await.unwrap();
    let first = codes(&scene, &presale).await;

    let results = scene.at_once((0..4).map(async |at| book(&scene, crowd[at], &[at + 1], &first[0]).await)).await;
    assert_eq!(results.iter().filter(|result| result.is_ok()).count(), 1);

    change(&scene, &presale, with(3)).await.unwrap();
    let all = codes(&scene, &presale).await;
    assert_eq!(all[..2], first);
    book(&scene, crowd[0], &[5], &all[2]).await.unwrap();
    assert_eq!(invalid_field(change(&scene, &presale, with(2)).await), "single_use_codes");
    assert_eq!(invalid_field(change(&scene, &presale, details(&scene)).await), "code");

    let hold = async |at: usize| hold_by_code(&scene, crowd[at], &[at + 6], &all[1]).await;
    let held = scene.at_once((0..3).map(hold)).await;
    let holder = held.iter().position(Result::is_ok).unwrap();
    assert_eq!(Vec::from_iter(held.into_iter().filter(Result::is_err).map(invalid_field)), ["code"; 2]);
    hold(holder).await.unwrap();
    shop::release(&scene.db, crowd[holder], scene.performance.id).await.unwrap();
    hold((holder + 1) % 3).await.unwrap();
    scene.pass_minutes(11).await;
    hold((holder + 2) % 3).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_code_opens_the_seats_that_are_in_its_block_alone(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.block_run(&[4]).await.unwrap();
    scene.block(&[1, 2, 3, 4]).await.unwrap();
    scene.sell("Cho", &[5, 6, 7, 8]).await.unwrap();
    create(&scene, Details { block: "house".into(), ..details(&scene) }).await.unwrap();

    assert_eq!(taken(scene.book(aki, &[1]).await), scene.seats(&[1]));
    assert_eq!(invalid_field(book(&scene, aki, &[1], "WRONG").await), "code");
    assert_eq!(taken(book(&scene, aki, &[4], "FAN-CLUB").await), scene.seats(&[4]));
    let best = |count| Order { choices: Choices::new([], "FAN-CLUB", Method::Door), ..scene.order_best(count) };
    assert_eq!(refusal(orders::book(&scene.db, aki, &best(4)).await), Refusal::SoldOut);
    let booking = orders::book(&scene.db, aki, &best(3)).await.unwrap().booking;
    scene.cancel(aki, &booking, Which::All).await.unwrap();
    assert_eq!(scene.map().await, "xxxxBBBB");

    // A hold keeps out others with the code and the desk, and outlasts the block.
    hold_by_code(&scene, aki, &[1, 2], "fanclub").await.unwrap();
    assert_eq!(taken(hold_by_code(&scene, ben, &[2, 3], "fanclub").await), scene.seats(&[2]));
    assert_eq!(taken(scene.sell("Dai", &[2]).await), scene.seats(&[2]));
    let tally = reports::tally(&scene.db, scene.operator, scene.performance.id).await.unwrap();
    assert_eq!([tally.free, tally.held, tally.blocked, tally.booked], [0, 0, 4, 4]);
    unblock(&scene.db, scene.operator, Dates::Only(scene.performance.id), &scene.seats(&[1]), "house").await.unwrap();
    let held = hold::current(&scene.db, aki, scene.performance.id).await.unwrap().unwrap();
    assert_eq!((held.seats, scene.map().await), (scene.seats(&[1, 2]), "hxxxBBBB".to_owned()));

    scene.cancel_performance().await.unwrap();
    assert_eq!(scene.map().await, ".xxx....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn late_money_gets_a_blocks_seat_back_unless_its_code_is_spent(_: PgPoolOptions, options: PgConnectOptions) {
    let hall = plan("SSS").with_area(&Area::new("Floor", "S", 2).unwrap()).unwrap();
    let scene = Paying::on(Scene::with_plan(options, &hall).await).await;
    scene.block(&[1, 2, 3, 4]).await.unwrap();
    let single_use = Details { codes: Codes::SingleUse(2), block: "house".into(), ..details(&scene) };
    let codes = codes(&scene, &create(&scene, single_use).await.unwrap()).await;
    let mut lapsed = Vec::new();
    for (seats, code) in [vec![1, 4], vec![2]].iter().zip(&codes) {
        let (_, booking) = scene.card_order(seats, code).await;
        let session = scene.start_paying(&booking, Method::Card).await.unwrap().unwrap();
        let live = checkout::live(&scene.db, booking.id).await.unwrap().unwrap();
        checkout::closed(&scene.db, live.id).await.unwrap();
        lapsed.push((live, session));
    }
    scene.sql("update booking set pay_by = now() where status = 'awaiting_payment'").await;
    expiry::expire_overdue(&scene.db).await.unwrap();
    let [aki] = scene.customers().await;
    book(&scene, aki, &[3], &codes[1]).await.unwrap();

    for ((checkout, session), is_restored) in lapsed.iter().zip([true, false]) {
        let intent = format!("pi_{session}");
        assert_eq!(arrival::receive(&scene.db, checkout, session, &intent).await.unwrap(), is_restored);
    }
    assert_eq!(scene.map().await, "BxBB.");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_faulty_presale_is_refused_by_its_field_and_leaves_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (stranger, [aki]) = (scene.another_performance().await.performance.id, scene.customers().await);
    create(&scene, details(&scene)).await.unwrap();
    let good = || Details { codes: Codes::Shared("FRIENDS".into()), ..details(&scene) };

    for (field, faulty) in [
        ("name", Details { name: " ".into(), ..good() }),
        ("performance_ids", Details { dates: Vec::new(), ..good() }),
        ("performance_ids", Details { dates: vec![stranger], ..good() }),
        ("max_uses", Details { max_uses: Some(0), ..good() }),
        ("block", Details { block: "huose".into(), ..good() }),
        ("code", Details { codes: Codes::Shared("a-b".into()), ..good() }),
        ("code", Details { codes: Codes::Shared("fan club".into()), ..good() }),
        ("single_use_codes", Details { codes: Codes::SingleUse(presales::MAX_CODES + 1), ..good() }),
    ] {
        assert_eq!(invalid_field(create(&scene, faulty).await), field);
    }
    let by_a_customer = presales::create(&scene.db, aki, None, scene.performance.show_id, &good()).await;
    assert!(matches!(by_a_customer, Err(Error::Forbidden)));
    assert_eq!([scene.count("presale").await, scene.count("presale_code").await], [1, 1]);
    scene.finish().await;
}
