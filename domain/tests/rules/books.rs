//! The sales report, the ledger's file and the cash-up, against figures worked out by hand.

use base::{
    Error,
    actor::{Actor, Role},
    ids::{ChannelId, PaymentId},
    messages::Language,
    money::Currency,
    sheets,
    sheets::{Column, Wanted},
};
use futures::future::join_all;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{Move, discounts, discounts::Details},
    ledger::Tender,
    orders,
    orders::{Booking, Choices, Order, Shopper, Which},
    payments::{
        desk,
        desk::{Refunding, Taking},
        expiry,
    },
    pricing::{Discount, Method},
    reports,
    reports::{
        Balances, LedgerFile, Span, cash_up,
        cash_up::{Closing, Counted, Open, Till},
        sales_report::{Book, By, Figure, SalesReport},
    },
};

use crate::{
    scene::{Scene, invalid_field},
    staff_scene::ticket_ids,
};

async fn take(scene: &Scene, by: Actor, booking: &Booking, tender: Tender, amount: i64) {
    desk::take(&scene.db, by, None, Taking { booking: booking.id, tender, amount, due_seen: None }).await.unwrap();
}

async fn hand_back(scene: &Scene, booking: &Booking, amount: i64) {
    let refunding = Refunding { booking: booking.id, amount, reason: "", by_hand: None, paid_seen: None };
    desk::refund(&scene.db, scene.operator, None, refunding).await.unwrap();
}

async fn report(scene: &Scene, from: &str, to: &str) -> SalesReport {
    let span = Span::parse(&scene.db, from, to).await.unwrap();
    SalesReport::of(&scene.db, scene.operator, span, None).await.unwrap()
}

/// "Name: figures", in the order of the table's columns.
fn table(book: &Book, by: By) -> Vec<String> {
    let lines = book.lines(by).map(|(key, figures)| {
        let figures: Vec<_> = by.figures().iter().map(|&figure| figures.get(figure)).collect();
        format!("{}: {figures:?}", Language::english().say(key))
    });
    lines.collect()
}

#[track_caller]
fn assert_tables_agree(book: &Book) {
    for by in By::ALL {
        for &figure in by.figures() {
            let sum: i64 = book.lines(by).map(|(_, figures)| figures.get(figure)).sum();
            assert_eq!(sum, book.total.get(figure), "{by:?} {figure:?}");
        }
    }
}

/// Each row's cells.
async fn ledger(scene: &Scene, from: &str, to: &str) -> Vec<Vec<String>> {
    let mut file = LedgerFile::open(&scene.db, scene.operator, from, to, Language::english()).await.unwrap();
    let mut bytes = file.header().unwrap();
    while let Some(part) = file.next_part().await.unwrap() {
        bytes.extend(part);
    }
    let columns = [&["kind"], &["amount"], &["due_change"]].map(|names| Column::optional(names));
    let wanted =
        Wanted { columns, max_cell: 100, max_lines: 10_000, has_dates: false, too_many: |_| Error::Overloaded };
    let text = String::from_utf8(bytes).unwrap();
    let table = sheets::read_csv(text.trim_start_matches('\u{feff}'), &wanted).unwrap();
    table.lines.into_iter().map(|line| line.cells.to_vec()).collect()
}

/// Four orders, with ¥200 on each ticket and ¥300 on each order:
/// - by the poster, ¥6,000 + ¥4,000 less a code of ¥1,000, paid in cash. The second ticket is cancelled for a fee of
///   ¥500, and ¥3,300 is handed back;
/// - at the desk, ¥3,000, of whose ¥3,500 the terminal takes ¥2,000;
/// - two by card, of ¥6,500 each. One expires, and one still awaits payment.
async fn a_days_trade(options: PgConnectOptions) -> Scene {
    let scene = Scene::at_noon(options).await;
    scene
        .sql(
            "update performance set ticket_fee = 200, order_fee = 300, fee_tax_rate = 800, cancel_fee = 500,
                                    payment_methods = '{card,door}';
             insert into ticket_type select id, '=Student', 1, null, false, '' from performance;
             insert into ticket_type_price select id, '=Student', 'S', 4000, null from performance",
        )
        .await;
    let (db, [aki, cho, dai]) = (&scene.db, scene.customers().await);
    let discount = Discount::Amount(scene.performance.currency.amount(1000));
    let code = Details { code: "SPRING", discount, ..Details::default() };
    discounts::create(db, scene.operator, None, &code).await.unwrap();

    let poster = sqlx::query_scalar("select id from channel").fetch_one(db).await.unwrap();
    let choices = Choices::new([(scene.seat(2), "=Student".to_owned())], "spring", Method::Door);
    let order = Order { choices, channel: Some(ChannelId(poster)), ..scene.order(&[1, 2]) };
    let pair = orders::book(db, aki, &order).await.unwrap().booking;
    take(&scene, scene.operator, &pair, Tender::Cash, 9700).await;
    let student = pair.tickets.iter().find(|ticket| ticket.ticket_type.is_some()).unwrap();
    scene.cancel(aki, &pair, Which::One(student.id)).await.unwrap();
    hand_back(&scene, &pair, 3300).await;

    let ben = scene.sell("Ben", &[7]).await.unwrap();
    take(&scene, scene.operator, &ben, Tender::Terminal, 2000).await;

    let by_card = async |customer: Actor, seat| {
        let choices = Choices::new([], "", Method::Card);
        let order = Order { choices, channel: Some(ChannelId(poster)), ..scene.order(&[seat]) };
        orders::book(db, Shopper { can_pay_online: true, ..customer.into() }, &order).await.unwrap();
    };
    by_card(cho, 3).await;
    scene.sql("update booking set pay_by = now() - interval '1 hour' where pay_by is not null").await;
    assert_eq!(expiry::expire_overdue(db).await.unwrap().len(), 1);
    by_card(dai, 4).await;
    scene
}

#[sqlx::test(migrations = "../../migrations")]
async fn every_report_of_a_days_trade_agrees_with_the_ledger(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = a_days_trade(options).await;
    let report = report(&scene, "", "").await;
    let [book] = &report.books[..] else { panic!("{report:?}") };

    assert_eq!(
        Figure::ALL.map(|figure| book.total.get(figure)),
        [2, 13_000, -1000, 1500, -3600, 9900, 11_700, -3300, 8400, 1500, 874, 6500]
    );
    assert_tables_agree(book);
    assert_eq!(
        table(book, By::TicketType),
        [
            "Standard: [2, 9000, -600, 400, 0, 8800]",
            "=Student: [0, 4000, -400, 0, -3600, 0]",
            "Order fees, cancellation fees and reductions: [0, 0, 0, 1100, 0, 1100]",
        ]
    );
    assert_eq!(table(book, By::Tender), ["Cash: [9700, -3300, 6400]", "Card terminal: [2000, 0, 2000]"]);
    assert_eq!(table(book, By::TaxRate), ["10%: [8400, 763]", "8%: [1500, 111]"]);
    assert_eq!(
        table(book, By::Method),
        ["Pay at the door: [2, 13000, -1000, 1500, -3600, 9900, 11700, -3300, 8400, 1500]"]
    );
    let channels = [
        "Link: poster: [1, 10000, -1000, 1000, -3600, 6400, 9700, -3300, 6400, 0]",
        "At the desk: [1, 3000, 0, 500, 0, 3500, 2000, 0, 2000, 1500]",
    ];
    assert_eq!(table(book, By::Channel), channels);

    let rows = ledger(&scene, "", "").await;
    assert_eq!(rows.len() as i64, scene.count("ledger").await);
    assert_eq!(rows.iter().map(|row| row[2].parse::<i64>().unwrap()).sum::<i64>(), 1500 + 6500);
    assert!(rows.iter().any(|row| row == &["cancellation", "-3600", "-3600"]));

    let dashboard = reports::dashboard(&scene.db, scene.operator, scene.performance.id).await.unwrap();
    assert_eq!(dashboard.balances, Balances { charged: 9900, paid: 8400, due: 1500, owed: 0, awaited: 6500 });
    let takings = dashboard.takings.iter().map(|row| (row.category.as_str(), row.seats, row.sum.minor));
    assert_eq!(takings.collect::<Vec<_>>(), [("S", 1, 5600), ("B", 1, 3200)]);
    assert_eq!(reports::attendance(&scene.db, scene.operator, scene.performance.id).await.unwrap(), (0, 2));
    let date = site::channels::Owner::Date(scene.performance.id);
    let poster = site::channels::list(&scene.db, &scene.links, scene.operator, date).await.unwrap()[0].results();
    assert_eq!((poster.bookings, poster.seats, poster.awaiting), (1, 1, 1));
    assert_eq!(poster.takings, [book.currency.amount(6400)]);

    let csv = String::from_utf8(report.csv(Language::english()).unwrap()).unwrap();
    assert!(csv.contains("\r\ntotal,,JPY,2,13000,-1000,1500,-3600,9900,11700,-3300,8400,1500,874,6500\r\n"), "{csv}");
    assert!(csv.contains("\r\nticket_type,'=Student,JPY,0,4000,-400,0,-3600,0,,,,,,\r\n"), "{csv}");

    let columns = [&["集計"], &["項目"], &["取消"], &["払い戻し"]].map(|names| Column::optional(names));
    let wanted = Wanted { columns, max_cell: 100, max_lines: 100, has_dates: false, too_many: |_| Error::Overloaded };
    let workbook = report.xlsx(Language::parse("ja").unwrap()).unwrap();
    let lines = sheets::read_xlsx(&workbook, &wanted).unwrap().lines;
    assert_eq!(lines[0].cells, ["合計", "", "-3600", "-3300"]);
    assert!(lines.iter().any(|line| line.cells == ["券種別", "=Student", "-3600", ""]));

    scene
        .sql("update booking set customer_id = null, channel_id = null, erased_at = now() where status = 'confirmed'")
        .await;
    let erased = self::report(&scene, "", "").await;
    assert_eq!(
        table(&erased.books[0], By::Channel),
        channels.map(|line| line.replace("Link: poster", "Online, with no link"))
    );
    scene.db.close().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_order_that_is_cancelled_before_it_is_paid_was_never_a_sale(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::at_noon(options).await;
    let [aki] = scene.customers().await;
    let given_up = scene.book(aki, &[1]).await.unwrap();
    scene.sell("Ben", &[2]).await.unwrap();
    scene.sql("update booking set status = 'awaiting_payment', pay_by = now() + interval '1 day'").await;
    scene.sell("Cho", &[7]).await.unwrap();
    let figures = async || {
        let total = &report(&scene, "", "").await.books[0].total;
        [Figure::Sales, Figure::Cancellations].map(|figure| total.get(figure))
    };

    scene.cancel(aki, &given_up, Which::All).await.unwrap();
    assert_eq!(figures().await, [3000, 0]);
    scene.cancel_performance().await.unwrap();
    assert_eq!(figures().await, [3000, -3000]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_exchange_is_no_sale_and_no_taking_and_currencies_stay_apart(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::at_noon(options).await;
    let (later, abroad) = (scene.another_date().await, scene.another_performance().await);
    scene
        .sql("update performance set currency = 'EUR' where starts_at = (select max(starts_at) from performance)")
        .await;
    let (whole, split) = (scene.sell("Ben", &[1]).await.unwrap(), scene.sell("Cho", &[2, 7]).await.unwrap());
    let in_euros = abroad.sell("Dai", &[7]).await.unwrap();
    take(&scene, scene.operator, &whole, Tender::Cash, 6000).await;
    take(&scene, scene.operator, &split, Tender::Cash, 9000).await;
    take(&scene, scene.operator, &in_euros, Tender::Cash, 1250).await;
    later.reseat(later.move_of(&whole, &[1])).await.unwrap();
    later.reseat(Move { tickets: ticket_ids(&split)[..1].to_vec(), ..later.move_of(&split, &[2]) }).await.unwrap();

    let report = report(&scene, "", "").await;
    let [euros, yen] = &report.books[..] else { panic!("{report:?}") };
    let shown = [Figure::Tickets, Figure::Sales, Figure::Cancellations, Figure::Received, Figure::Due];
    let dates = yen.lines(By::Performance).map(|(_, figures)| shown.map(|figure| figures.get(figure)));
    assert_eq!(dates.collect::<Vec<_>>(), [[1, 3000, 0, 3000, 0], [2, 12_000, 0, 12_000, 0]]);
    assert_eq!(shown.map(|figure| euros.total.get(figure)), [1, 3000, 0, 1250, 1750]);
    report.books.iter().for_each(assert_tables_agree);
    let csv = String::from_utf8(report.csv(Language::english()).unwrap()).unwrap();
    assert!(csv.contains("\r\ntender,Cash,EUR,,,,,,,12.50,0.00,12.50,,,\r\n"), "{csv}");

    let only = SalesReport::of(&scene.db, scene.operator, report.span, Some(later.performance.id)).await.unwrap();
    assert_eq!(Vec::from_iter(only.books.iter().map(|book| book.total.sales)), [12_000]);

    let open = open(&scene, scene.operator).await.1;
    let cash = open.takings.iter().filter(|(tender, _)| *tender == Tender::Cash).map(|(_, sum)| sum.to_string());
    assert_eq!((cash.collect::<Vec<_>>().join(" "), open.entries.len()), ("€12.50 ¥15,000".to_owned(), 3));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn days_are_the_sites_and_a_long_ledger_comes_in_parts(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sell("Ben", &[1]).await.unwrap();
    // Either side of midnight in Tokyo.
    scene
        .sql(
            "insert into ledger (at, booking_id, performance_id, kind, cause, amount, currency, tax_rate)
             select case when n <= 2500 then '2020-04-01 14:59:59.5Z' else '2020-04-01 15:00Z' end::timestamptz,
                    id, performance_id, 'fee', 'order', 1, 'JPY', 1000
             from booking, generate_series(1, 4500) as n",
        )
        .await;

    let fees = async |from, to| {
        let report = report(&scene, from, to).await;
        Vec::from_iter(report.books[0].lines(By::Day).map(|(day, sums)| (Language::english().say(day), sums.fees)))
    };
    let [first, second] = [("Wed 1 Apr 2020".to_owned(), 2500), ("Thu 2 Apr 2020".to_owned(), 2000)];
    assert_eq!(fees("2020-01-01", "2020-12-31").await, [first.clone(), second.clone()]);
    assert_eq!(fees("", "2020-04-01").await, [first]);
    assert_eq!(fees("2020/04/02", "2020-04-02").await, [second]);
    for (from, to, field) in
        [("2020-01-01", "2021-01-01", "from"), ("2020-01-02", "2020-01-01", "to"), ("x", "", "from")]
    {
        assert_eq!(invalid_field(Span::parse(&scene.db, from, to).await), field);
    }

    for (from, to, rows) in [
        ("", "", 4501),
        ("", "2020-04-01", 2500),
        ("2020-04-02", "2020-04-02", 2000),
        ("2020-04-01T15:00:00Z", "", 2001),
        ("2020-04-01", "2020-04-01T23:59:59+09:00", 2500),
        ("2019-01-01", "2019-12-31", 0),
    ] {
        assert_eq!(ledger(&scene, from, to).await.len(), rows, "{from} {to}");
    }
    scene.db.close().await;
}

async fn usher(scene: &Scene) -> Actor {
    let [usher] = scene.customers().await;
    scene.sql("update account set role = 'door' where role = 'customer'").await;
    Actor { role: Role::Door, ..usher }
}

async fn open(scene: &Scene, staff: Actor) -> (Till, Open) {
    let till = Till::parse(&scene.db, staff, "", None).await.unwrap();
    (till, cash_up::of(&scene.db, staff, till).await.unwrap().open.unwrap())
}

fn takings(open: &Open) -> Vec<i64> {
    open.takings.iter().map(|(_, sum)| sum.minor).collect()
}

fn cash(amount: i64, float: i64) -> [Counted; 1] {
    [Counted { tender: Tender::Cash, amount: Currency::parse("JPY").unwrap().amount(amount), float }]
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_till_holds_what_passed_through_its_owners_hands(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::at_noon(options).await;
    let (db, usher) = (&scene.db, usher(&scene).await);
    let ben = scene.sell("Ben", &[1, 2]).await.unwrap();
    take(&scene, usher, &ben, Tender::Transfer, 700).await;
    let mistake = sqlx::query_scalar("select id from payment").fetch_one(db).await.unwrap();
    desk::undo(db, scene.operator, ben.id, PaymentId(mistake)).await.unwrap();
    take(&scene, usher, &ben, Tender::Terminal, 4000).await;
    take(&scene, usher, &ben, Tender::Cash, 8000).await;
    hand_back(&scene, &ben, 500).await;

    let ((till, ushers), (other, operators)) = (open(&scene, usher).await, open(&scene, scene.operator).await);
    assert_eq!((takings(&ushers), ushers.entries.len()), (vec![8000, 4000, 0], 4));
    assert_eq!(takings(&operators), [-500, 0, 0]);
    assert!(matches!(cash_up::of(db, usher, other).await, Err(Error::Forbidden)));
    let yesterday = Till { day: till.day.pred_opt().unwrap(), ..till };
    assert_eq!(cash_up::of(db, scene.operator, yesterday).await.unwrap().open.unwrap().entries, []);
    assert_eq!(invalid_field(Till::parse(db, usher, &till.day.succ_opt().unwrap().to_string(), None).await), "day");

    let without_the_terminal = Closing { number: 1, seen: &ushers.edition(), counted: &cash(8000, 0), note: "" };
    assert_eq!(invalid_field(cash_up::close(db, usher, till, without_the_terminal).await), "counted");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_cash_up_closes_once_and_later_money_goes_on_the_next(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::at_noon(options).await;
    let (db, usher) = (&scene.db, usher(&scene).await);
    let (ben, cho) = (scene.sell("Ben", &[1]).await.unwrap(), scene.sell("Cho", &[2]).await.unwrap());
    // This payment has the lowest id, and commits only after the closing.
    let mut slow = db.begin().await.unwrap();
    let pay = sqlx::query(
        "with paid as (insert into payment (id, booking_id, tender, amount) values (gen_random_uuid(), $1, 'cash', 900)
                       returning *)
         insert into ledger (booking_id, performance_id, kind, cause, amount, currency, tender, payment_id, staff_id)
         select booking_id, $2, 'payment', 'order', amount, 'JPY', tender, id, $3 from paid",
    );
    pay.bind(cho.id.0).bind(scene.performance.id.0).bind(usher.id.0).execute(&mut *slow).await.unwrap();
    take(&scene, usher, &ben, Tender::Cash, 2000).await;
    let (till, early) = open(&scene, usher).await;
    take(&scene, usher, &ben, Tender::Cash, 4000).await;

    let (seen, counted) = (open(&scene, usher).await.1.edition(), cash(15_900, 10_000));
    let closing = Closing { number: 1, seen: &seen, counted: &counted, note: "A coin rolled away." };
    let stale = cash_up::close(db, usher, till, Closing { seen: &early.edition(), ..closing }).await;
    assert!(matches!(stale, Err(Error::Stale(_))), "{stale:?}");
    let tabs = join_all((0..6).map(|_| cash_up::close(db, usher, till, closing))).await;
    let closings: Vec<_> = tabs.into_iter().filter_map(Result::unwrap).collect();
    let [counts] = &closings[..] else { panic!("{closings:?}") };
    assert_eq!((counts[0].expected().minor, counts[0].difference().minor), (16_000, -100));
    let before = cash_up::of(db, usher, till).await.unwrap();
    assert!(before.open.is_none());

    slow.commit().await.unwrap();
    assert_eq!(cash_up::close(db, usher, till, closing).await.unwrap(), None);
    let after = cash_up::of(db, usher, till).await.unwrap();
    assert_eq!((&after.closed, after.closed[0].entries.len()), (&before.closed, 2));
    let further = after.open.unwrap();
    assert_eq!((further.number, takings(&further)), (2, vec![900, 0, 0]));
    let listed = async || {
        let all = cash_up::list(db, scene.operator, Span::today(db).await.unwrap()).await.unwrap();
        Vec::from_iter(all.into_iter().map(|each| {
            (each.takings.minor, each.differences.map(|all| Vec::from_iter(all.iter().map(|each| each.minor))))
        }))
    };
    assert_eq!(listed().await, [(6000, Some(vec![-100])), (900, None)]);

    let closing = Closing { number: 2, seen: &further.edition(), counted: &cash(900, 0), note: "" };
    assert!(cash_up::close(db, scene.operator, till, closing).await.unwrap().is_some());
    assert_eq!(listed().await, [(6000, Some(vec![-100])), (900, Some(vec![]))]);
    assert_eq!(scene.count("audit_entry where action = 'closed-cash-up'").await, 2);
    assert!(sqlx::query("update cash_up_count set counted = 0").execute(db).await.is_err());
    scene.finish().await;
}
