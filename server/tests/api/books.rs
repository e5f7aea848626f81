//! The sales page and its files, the ledger's file, and the cash-up's form.

use serde_json::json;
use sqlx::PgPool;

use crate::{season::Season, site::Site, visitor::text};

const CLOSE: &str = "Close the cash-up";

#[sqlx::test(migrations = "../migrations")]
async fn the_books_show_what_the_desk_and_the_door_took(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, door, aki) = (site.staff("operator").await, site.staff("door").await, site.customer("aki").await);
    let season = Season::priced(&operator).await;
    // About noon, so that nothing here straddles midnight.
    site.sql(
        "update hall set time_zone = 'Etc/GMT' || to_char(extract(hour from now() at time zone 'UTC') - 12, 'FMS90')",
    )
    .await;
    operator.get("/admin/sales").await.expect(200).says("Nothing was sold or paid");

    // ¥9,000 + ¥5,500, of which ¥10,000 is paid and ¥1,000 given back as a reduction.
    let booking = season.book(&aki, &[1, 2]).await;
    let (path, reference) = (format!("/api/v1/bookings/{}", text(&booking["id"])), text(&booking["reference"]));
    let pay = async |amount: i64| {
        door.post(&format!("{path}/payments"), json!({ "method": "cash", "amount": amount })).await.expect(201);
    };
    pay(10_000).await;
    operator.post(&format!("{path}/refunds"), json!({ "amount": 1000 })).await.expect(201);

    let dashboard = operator.get(&season.admin("")).await.expect(200);
    let sales = format!("/admin/sales?performance={}", season.performance);
    for words in ["¥13,500", "<dd>¥9,000", "<dd>¥4,500", &season.admin("/unpaid"), &sales] {
        dashboard.says(words);
    }
    let page = operator.get(&sales).await.expect(200);
    for words in [r#"data-label="Refunds">-¥1,000"#, r#"data-label="Tax included">¥1,227"#, "/api/v1/ledger.csv?from="]
    {
        page.says(words);
    }
    let too_long = operator.get("/admin/sales?from=2020-01-01&to=2021-01-01").await.expect(422);
    too_long.says("at most 366 days");
    assert_eq!(too_long.input("from"), "2020-01-01");

    let csv = operator.get("/admin/sales.csv").await.expect(200);
    csv.says("\r\ntotal,,JPY,2,14500,0,0,-1000,13500,10000,-1000,9000,4500,1227,0\r\n");
    operator.with("accept-language", "ja").get("/admin/sales.csv").await.says("集計,項目,通貨,枚数,");
    let workbook = operator.get("/admin/sales.xlsx").await.expect(200);
    assert!(workbook.text.starts_with("PK") && workbook.header("content-disposition").ends_with(".xlsx\""));

    let ledger = operator.get("/api/v1/ledger.csv?from=&to=").await.expect(200);
    ledger.says("id,time,reference,kind,cause,amount,due_change,currency,method,");
    for row in [
        "sale,order,9000,9000,JPY,,",
        "sale,order,5500,5500,JPY,,",
        "payment,order,10000,-10000,JPY,cash,",
        "cancellation,goodwill,-1000,-1000,JPY,,",
        "refund,goodwill,1000,1000,JPY,cash,",
    ] {
        ledger.says(&format!(",{reference},{row}"));
    }
    ledger.says(r#","Stalls, row 1, seat 2",standard,10,,"#);
    assert_eq!(ledger.text.lines().count(), 6);
    assert_eq!(operator.get("/api/v1/ledger.csv?to=2020-01-01").await.expect(200).text.lines().count(), 1);
    assert_eq!(operator.get("/api/v1/ledger.csv?from=soon").await.problem(422, "invalid")["field"], "from");

    let operators = format!("/door/cash-up?staff={}", site.account_id("operator").await);
    door.get(&operators).await.expect(403);
    operator.get(&format!("/door/cash-up?staff={}", site.account_id("aki").await)).await.expect(404);
    door.get("/door/cash-up?day=2999-01-01").await.expect(422).says("That day has not begun");

    let form = door.form("/door/cash-up", CLOSE).await.set("float-JPY", "５，０００").set("note", "<b>Short</b>");
    form.send().await.expect(422).says("Enter what you counted");
    let mistyped = form.clone().set("counted-cash-JPY", "15,4OO").send().await.expect(422);
    mistyped.says(r#"class="error">Enter an amount"#);

    pay(500).await;
    let stale = form.clone().set("counted-cash-JPY", "15,400").send().await.expect(412);
    stale.says("Cash: ¥10,500 taken");
    assert_eq!(site.count("cash_up").await, 0);

    let other_tab = door.form("/door/cash-up", CLOSE).await.set("counted-cash-JPY", 1);
    let closed = form.again(&stale, CLOSE).send().await.expect(303);
    assert_eq!(closed.flash().unwrap(), ("Good".into(), "The cash-up is closed, with a difference of -¥100.".into()));
    assert_eq!(other_tab.send().await.flash().unwrap().0, "Info");
    let sheet = door.page_after(&closed).await.expect(200);
    for words in [r#"data-label="Expected">¥15,500"#, "&lt;b&gt;Short", reference] {
        sheet.says(words);
    }
    assert!(!sheet.text.contains(CLOSE));

    pay(300).await;
    let sheet = door.get("/door/cash-up").await.expect(200);
    for words in ["Count 2: after closing", "Cash: ¥300 taken", r#"data-label="Expected">¥15,500"#] {
        sheet.says(words);
    }
    let paid_out = operator.form(&operators, CLOSE).await.set("counted-cash-JPY", "-1,000").send().await;
    assert_eq!(paid_out.flash().unwrap().1, "The cash-up is closed, with no difference.");
    let list = operator.get("/admin/cash-ups").await.expect(200);
    for words in ["Closed, difference -¥100", "Not closed", "Closed, no difference"] {
        list.says(words);
    }
}
