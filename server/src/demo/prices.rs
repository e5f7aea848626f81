//! The demo's seller, ticket types and discount code.

use base::{Result, actor::Actor, seller};
use sqlx::PgPool;
use ticketing::{
    box_office::discounts,
    pricing::{Discount, Method, Prices, Tariff, TicketType},
};

pub const STUDENT: &str = "学生";

pub async fn open_shop(db: &PgPool, admin: Actor) -> Result<()> {
    let details = seller::Details {
        name: "ともしび劇場（デモ）",
        address: "架空県架空市ともしび町1-1",
        phone: "000-0000-0000",
        email: "box-office@example.com",
        responsible: "デモ 管理者",
        invoice_number: "T0000000000000",
        bank_account: "架空銀行 ともしび支店 普通 0000000",
    };
    seller::change(db, admin, details, None).await?;
    let code = discounts::Details { code: "SPRING", discount: Discount::Percent(10), ..Default::default() };
    discounts::create(db, admin, None, &code).await.map(drop)
}

pub fn tariff(standard: &Prices, ticket_fee: i64) -> Tariff {
    let each =
        |price: fn(i64) -> i64| standard.iter().map(|(category, &full)| (category.clone(), price(full))).collect();
    let ticket_type = |name: &str, price, door_note: &str| TicketType {
        name: name.to_owned(),
        prices: each(price),
        door_note: door_note.to_owned(),
        ..TicketType::default()
    };
    Tariff {
        on_the_day: each(|full| full + 500),
        ticket_types: vec![
            ticket_type(STUDENT, |full| full / 200 * 100, "学生証を確認"),
            TicketType {
                max_tickets: Some(20),
                ..ticket_type("25歳以下", |full| full * 2 / 300 * 100, "年齢のわかるものを確認")
            },
            TicketType { desk_only: true, ..ticket_type("招待", |_| 0, "") },
        ],
        ticket_fee,
        payment_methods: Method::ALL.into(),
        ..Tariff::default()
    }
}
