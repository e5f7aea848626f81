//! Money held in advance and a run's settlement, against figures worked out by hand.

use base::messages::{Language, ToValue};
use chrono::Days;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    allocations,
    allocations::{Commission, NewAllocation, Settling},
    box_office::door,
    orders::Which,
    pricing::{RefundTerms, Tariff},
    reports::{
        Advances, Span,
        settlement::{Figure, Figures, Settlement},
    },
    rescheduling,
    rescheduling::Grounds,
};

use crate::{
    scene::{Scene, invalid_field},
    staff_scene::ticket_ids,
};

/// What is held for each date at the end of the day that is so many days from the first date's.
async fn held(scene: &Scene, days: i64) -> Vec<i64> {
    let day = scene.performance.starts_at.local().date() + chrono::TimeDelta::days(days);
    let report = Advances::at_end_of(&scene.db, scene.operator, &day.to_string()).await.unwrap();
    report.dates.iter().map(|date| date.held().minor).collect()
}

#[sqlx::test(migrations = "../../migrations")]
async fn money_is_held_until_its_date_has_been_played(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options)
        .await
        .with_seller()
        .await
        .with_tariff(Tariff { refunds: RefundTerms::keeping(Some(500)), ..Tariff::default() })
        .await;
    let (later, [aki]) = (scene.another_date().await, scene.customers().await);
    let (pair, single) = (scene.book(aki, &[1, 2]).await.unwrap(), scene.sell("Ben", &[7]).await.unwrap());
    scene.sell("Pays at the door", &[3]).await.unwrap();
    scene.take_cash(pair.id, 12_000).await.unwrap();
    scene.take_cash(single.id, 3000).await.unwrap();
    scene
        .sql(
            "alter table ledger disable trigger append_only;
             update ledger set at = at - interval '10 days';
             alter table ledger enable trigger append_only",
        )
        .await;

    scene.cancel(aki, &pair, Which::One(pair.tickets[0].id)).await.unwrap();
    scene.pay_back(pair.id, 5500, None).await.unwrap();
    later.reseat(later.move_of(&single, &[7])).await.unwrap();

    assert_eq!(held(&scene, -45).await, [0; 0], "nothing had been paid");
    assert_eq!(held(&scene, -35).await, [15_000], "nothing had been cancelled or moved");
    assert_eq!(held(&scene, -1).await, [6000, 3000]);
    assert_eq!(held(&scene, 0).await, [3000]);
    assert_eq!(held(&scene, 2).await, [0; 0]);

    let tomorrow = Span::today(&scene.db).await.unwrap().to + Days::new(1);
    let report = Advances::at_end_of(&scene.db, scene.operator, &tomorrow.to_string()).await.unwrap();
    assert_eq!((report.taken[0].minor, report.held(scene.performance.currency).minor), (9500, 9000));
    assert!(
        String::from_utf8(report.csv(Language::english()).unwrap()).unwrap().contains(",JPY,12000,5500,500,6000\r\n")
    );
    assert_eq!(invalid_field(Advances::at_end_of(&scene.db, scene.operator, "soon").await), "day");

    rescheduling::postpone(&scene.db, scene.operator, scene.performance.id, None, Grounds::because("A typhoon."))
        .await
        .unwrap();
    assert_eq!(held(&scene, 2).await, [6000], "a postponed date has not been played");

    scene.cancel(aki, &pair, Which::All).await.unwrap();
    scene.pay_back(pair.id, 6500, None).await.unwrap();
    assert_eq!(held(&scene, 2).await, [0; 0], "the fee that was kept has been given back too");
    scene.finish().await;
}

fn lines(lines: impl IntoIterator<Item = (impl ToValue, Figures)>, shown: &[Figure]) -> Vec<String> {
    let line = |(name, figures): (_, Figures)| {
        format!(
            "{}: {:?}",
            Language::english().say(name),
            Vec::from_iter(shown.iter().map(|&figure| figures.get(figure)))
        )
    };
    lines.into_iter().map(line).collect()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_settlement_accounts_for_every_seat_and_agrees_with_the_ledger(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options)
        .await
        .with_seller()
        .await
        .with_tariff(Tariff { ticket_fee: 100, order_fee: 200, ..Tariff::default() })
        .await;
    let (db, operator, yen) = (&scene.db, scene.operator, scene.performance.currency);
    let (later, [aki]) = (scene.another_date().await, scene.customers().await);
    let online = scene.book(aki, &[1, 2]).await.unwrap();
    scene.take_cash(online.id, 12_400).await.unwrap();
    door::admit(db, operator, None, scene.door(), online.id, &ticket_ids(&online)[..1]).await.unwrap();
    later.sell("Ben", &[7]).await.unwrap();
    scene.another_performance().await.sell("For another show", &[1]).await.unwrap();

    let hand = async |date: &Scene, seats: &[usize]| {
        let (performance, commission) = (date.performance.id, Commission::from_percent(10.0).unwrap());
        let new = NewAllocation {
            performance,
            seller: "Kiosk",
            commission,
            seats: date.seats(seats),
            block: None,
            seen: None,
        };
        allocations::hand(db, operator, None, &new).await.unwrap().record.id
    };
    let allocation = hand(&scene, &[3, 4, 5]).await;
    allocations::settle(db, operator, None, Settling { allocation, returned: &scene.seats(&[5]), sold: None })
        .await
        .unwrap();
    hand(&later, &[1]).await;

    let school = later.sell("School", &[8]).await.unwrap();
    scene.sql("update booking set sold_as = 'group', status = 'awaiting_payment', pay_by = now() + '1 day' where name = 'School'").await;
    scene.take_cash(school.id, 1000).await.unwrap();

    let report = Settlement::of(db, operator, scene.performance.show_id).await.unwrap();
    let total = report.total(yen);
    assert_eq!([total.get(Figure::Unconfirmed), total.get(Figure::Deposits)], [3000, 1000]);
    assert_eq!(Figure::SEATS.map(|figure| total.get(figure)), [5, 0, 1, 1, 9, 1]);
    assert_eq!(
        lines(report.by(yen, |key| key.seller.clone()), &Figure::MONEY),
        [
            "Online: [12000, 0, 0, 400, 12400, 12400, 0]",
            "At the desk: [3000, 0, 0, 0, 3000, 0, 3000]",
            "Kiosk: [12000, 0, -1200, 0, 10800, 0, 10800]",
        ]
    );
    let by_type = lines(report.by(yen, |key| key.ticket_type.clone()), &[Figure::Paid, Figure::Total]);
    assert_eq!((by_type[0].as_str(), by_type.len()), ("Standard: [5, 26000]", 2));
    let due = sqlx::query_scalar(
        "select sum(due_change(ledger))::bigint from ledger join performance on performance.id = performance_id
         where show_id = $1",
    );
    assert_eq!(
        due.bind(scene.performance.show_id.0).fetch_one(db).await.ok(),
        Some(total.get(Figure::Due) + 3000 - 1000)
    );
    let csv = String::from_utf8(report.csv(Language::english()).unwrap()).unwrap();
    assert!(csv.contains(",Kiosk,Standard,JPY,2,0,0,0,0,0,12000,0,-1200,0,10800,0,10800\r\n"), "{csv}");
    scene.finish().await;
}
