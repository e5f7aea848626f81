//! The records that a page needs before it draws a form, though a bare request does without them.

use serde_json::json;

use crate::{cases::Stage, season::Season};

/// Leaves the other names to the stage.
pub async fn fill_in(stage: &Stage, line: &str) -> String {
    let names = ["$unseated", "$handed", "$accepted", "$seated"];
    let Some(name) = names.into_iter().find(|name| line.contains(name)) else { return line.to_owned() };
    let date = stage.season.on(json!({})).await;
    let record = match name {
        "$unseated" => unseated(date).await,
        "$handed" => handed(date).await,
        "$accepted" => accepted(stage, &date).await,
        _ => seated(stage, date).await,
    };
    line.replace(name, &record)
}

/// A transferred date with one booking left on it, whose seat on the other date has come free since.
async fn unseated(from: Season) -> String {
    let (operator, to) = (&from.operator, from.on(json!({})).await);
    from.book(operator, &[0]).await;
    let in_the_way = to.book(operator, &[0]).await;
    operator.post(&from.path("transfer"), json!({ "to": to.performance, "reason": "Snow" })).await.expect(200);
    operator.cancel(&in_the_way).await;
    from.performance
}

/// An allocation of two seats, so that one can come back and the other be sold.
async fn handed(date: Season) -> String {
    let allocation = json!({ "seller": "Pia", "seat_ids": date.seats[..2] });
    date.operator.post(&date.path("allocations"), allocation).await.id()
}

/// A date with the block "press", and a guest who waits for a seat. Their address is new, so seating them always makes
/// a customer's record.
async fn accepted(stage: &Stage, date: &Season) -> String {
    let block = json!({ "seat_ids": [date.seats[0]], "name": "press" });
    assert!(date.operator.post(&date.path("blocks"), block).await.status < 300);
    let insert = sqlx::query(
        "insert into invitation (id, performance_id, name, email, allowance, reply)
         values (gen_random_uuid(), $1::uuid, 'Goro', $1 || '@example.com', 1, 1)",
    );
    insert.bind(&date.performance).execute(&stage.site.db).await.unwrap();
    date.performance.clone()
}

async fn seated(stage: &Stage, date: Season) -> String {
    accepted(stage, &date).await;
    date.operator.submit(&date.admin("/guests/seat"), &[("block", "press")]).await.redirect();
    date.performance
}
