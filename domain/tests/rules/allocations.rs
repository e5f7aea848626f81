//! Seats that an outside seller has, and settling with it.

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    ids::{AllocationId, SeatId},
    messages::Language,
    sheets::Encoding,
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    allocations,
    allocations::{
        Allocation, Commission, Handover, NewAllocation, Settling, WholeBlock, sheet,
        sheet::{Format, Lists},
    },
    box_office,
    box_office::DeskSale,
    orders,
    orders::Kind,
    payments::desk::many::Unpaid,
    reports,
    rescheduling::{Grounds, transfer},
    stock::{SeatStatus, blocks::Dates},
    waiting_list,
};

use crate::{
    scene::{Scene, invalid_field, plan, refusal, taken},
    staff_scene::contact,
    xlsx,
};

impl Scene {
    fn allocation(&self, seats: &[usize], commission: &str) -> NewAllocation<'static> {
        let (seats, commission) = (self.seats(seats), Commission::parse(commission).unwrap());
        NewAllocation { performance: self.performance.id, seller: "Pia", commission, seats, block: None, seen: None }
    }

    pub async fn hand(&self, seats: &[usize], commission: &str) -> Result<AllocationId> {
        Ok(allocations::hand(&self.db, self.operator, None, &self.allocation(seats, commission)).await?.record.id)
    }

    async fn settle_returning(&self, allocation: AllocationId, returned: &[usize]) -> Result<Allocation> {
        let settling = Settling { allocation, returned: &self.seats(returned), sold: None };
        Ok(allocations::settle(&self.db, self.operator, None, settling).await?.record)
    }

    async fn handover(&self, id: AllocationId) -> Handover {
        allocations::get(&self.db, self.operator, id).await.unwrap()
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_allocated_seat_is_on_sale_to_nobody(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (Scene { db, operator, performance, .. }, [aki]) = (&scene, scene.customers().await);
    let sold = scene.sell("Ben", &[5]).await.unwrap();
    scene.hold(aki, &[6]).await.unwrap();
    scene.block(&[2, 3]).await.unwrap();
    assert_eq!(taken(scene.hand(&[4, 5, 6], "").await), scene.seats(&[5, 6]));

    let with_block =
        |seats| NewAllocation { block: Some(WholeBlock { name: "house", seats }), ..scene.allocation(&[1], "") };
    assert!(matches!(allocations::hand(db, *operator, None, &with_block(1)).await, Err(Error::Stale(_))));
    let id = allocations::hand(db, *operator, None, &with_block(2)).await.unwrap().record.id;

    let forced = DeskSale { even_if_blocked: true, ..scene.sale(contact("Cho", ""), &[2]) };
    assert_eq!(taken(box_office::sell(db, *operator, &forced).await), scene.seats(&[2]));
    assert_eq!(taken(scene.book(aki, &[1]).await), scene.seats(&[1]));
    assert_eq!(taken(scene.reseat(scene.move_of(&sold, &[1])).await), scene.seats(&[1]));
    assert_eq!(taken(scene.hand(&[1], "").await), scene.seats(&[1]));
    assert_eq!(taken(scene.block(&[1]).await), scene.seats(&[1]));
    assert_eq!(refusal(scene.remove(&[1]).await), Refusal::SeatsSold);
    box_office::unblock(db, *operator, Dates::Only(performance.id), &scene.seats(&[2]), "house").await.unwrap();
    assert_eq!(scene.statuses().await[..3], [SeatStatus::Allocated; 3]);
    let tally = reports::tally(db, *operator, performance.id).await.unwrap();
    assert_eq!((tally.allocated, tally.blocked, tally.total()), (3, 0, 8));

    let elsewhere = Actor { shows: Some(vec![uuid::Uuid::now_v7()]).into(), ..*operator };
    for actor in [elsewhere, Actor::new(operator.id, Role::Seller)] {
        assert!(matches!(allocations::take_back(db, actor, id, &scene.seats(&[1])).await, Err(Error::Forbidden)));
    }
    assert_eq!(allocations::take_back(db, *operator, id, &scene.seats(&[1, 2, 3])).await.unwrap(), 3);
    assert_eq!(scene.map().await, "..x.Bh..");
    assert!(allocations::open_of(db, performance.id).await.unwrap().is_empty());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn what_is_not_returned_is_sold_once_at_its_price_less_the_commission(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (Scene { db, operator, performance, .. }, [aki]) = (&scene, scene.customers().await);
    scene.sql("update price set amount = amount + 5").await;
    scene.block(&[1, 3]).await.unwrap();
    let id = scene.hand(&[1, 2, 3, 4, 5, 6, 7, 8], "8.8").await.unwrap();
    scene.sql("update price set amount = 1").await;
    assert_eq!(allocations::take_back(db, *operator, id, &scene.seats(&[1])).await.unwrap(), 1);
    waiting_list::join(db, aki, performance.id, &orders::party(1, "", false).unwrap()).await.unwrap();

    let as_previewed = Settling { allocation: id, returned: &scene.seats(&[2]), sold: Some(7) };
    assert!(matches!(allocations::settle(db, *operator, None, as_previewed).await, Err(Error::Stale(_))));
    let (first, second) = scene.in_turn(scene.settle_returning(id, &[1, 2]), scene.settle_returning(id, &[])).await;

    assert_eq!(refusal(second), Refusal::AlreadySettled);
    let Allocation { seats, returned, booking, .. } = first.unwrap();
    assert_eq!((seats, returned, scene.map().await.as_str()), (6, 2, "xhBBBBBB"));
    let booking = box_office::booking(db, *operator, booking.unwrap()).await.unwrap();
    // 4 × 6,005 + 2 × 3,005 is 30,030, of which 8.8% is 2,642.64. Seat by seat it would come to 2,640.
    assert_eq!((booking.kind, booking.name.as_str(), booking.due().minor), (Kind::Allocation, "Pia", 30_030 - 2_642));
    assert_eq!(Unpaid::of(db, *operator, performance.id).await.unwrap().0, [], "it is not the evening's cash");
    box_office::cancel(db, *operator, booking.id, &[booking.tickets[0].id], None, false).await.unwrap();
    assert_eq!(scene.map().await, "xhxBBBBB");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_played_or_postponed_date_is_settled_and_a_cancelled_one_has_only_returns(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    scene.sql("update performance set status = 'draft'").await;
    let mut ids = Vec::new();
    for seats in [[1, 2], [3, 4], [5, 6]] {
        ids.push(scene.hand(&seats, "").await.unwrap());
    }

    scene.sql("update performance set status = 'published', starts_at = now() - interval '2 days'").await;
    assert_eq!(refusal(scene.hand(&[7], "").await), Refusal::NotOnSale);
    assert_eq!(invalid_field(scene.settle_returning(ids[0], &[3]).await), "returned_seat_ids");
    scene.settle_returning(ids[0], &[2]).await.unwrap();
    scene.sql("update performance set status = 'postponed'").await;
    scene.settle_returning(ids[1], &[]).await.unwrap();
    assert_eq!(scene.map().await, "B.BBxx..");

    scene.cancel_performance().await.unwrap();
    assert_eq!(refusal(scene.settle_returning(ids[2], &[5]).await), Refusal::PerformanceCancelled);
    assert_eq!(scene.settle_returning(ids[2], &[5, 6]).await.unwrap().booking, None);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_allocation_is_transferred_whole_or_stays(_: PgPoolOptions, options: PgConnectOptions) {
    let from = Scene::new(options).await;
    let to = from.another_date().await;
    let mut ids = Vec::new();
    for seats in [[1, 2], [3, 4], [5, 6]] {
        ids.push(from.hand(&seats, "").await.unwrap());
    }
    to.block(&[2]).await.unwrap();
    to.sell("Ben", &[4]).await.unwrap();

    let grounds = Grounds::because("A typhoon.");
    let transferring = transfer::start(&from.db, from.operator, from.performance.id, to.performance.id, grounds);
    let (transferred, settled) = from.in_turn(transferring, from.settle_returning(ids[0], &[2])).await;

    transferred.unwrap();
    assert_eq!(settled.unwrap().performance, to.performance.id);
    assert_eq!([from.map().await, to.map().await], ["..xx....", "Bx.Bxx.."]);

    from.sql("update stock set state = 'free' where state = 'allocated'").await;
    let breaches = reports::check(&from.db).await.unwrap();
    assert_eq!(Vec::from_iter(breaches.into_iter().map(|breach| breach.rule)), ["allocation_differs_from_stock"; 4]);
    from.db.close().await;
}

async fn returns(handover: &Handover, file: impl Into<Vec<u8>>, lists: Option<Lists>) -> Result<Vec<SeatId>> {
    let file: Vec<u8> = file.into();
    sheet::read(handover, file, Encoding::parse("")?, lists).await
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sellers_sheet_gives_the_same_returns_however_it_is_written(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSS\nSSSS")).await;
    let id = scene.hand(&[1, 2, 3, 5, 6, 7], "").await.unwrap();
    let (handover, expected) = (scene.handover(id).await, scene.seats(&[2, 3, 5]));
    let [returned, sold] = [Lists::Returned, Lists::Sold].map(Some);

    for (text, lists) in [
        ("zone,row,seat\nStalls,1,2\nStalls,1,3\nStalls,2,1\n", returned),
        ("Returns\r\n\r\n ROW ;Seat No.;Zone\r\n2;01;STALLS\r\n;;\r\n1;2.0;stalls\r\n1;3;Stalls", returned),
        ("列\t番号\n１列\t２〜３\n２列\t１番\n", returned),
        ("row,seat\n1,1\n2,\"2, 3\"\n", sold),
        ("列,番号,返券\n1,1,販売済\n1,2-3,\n2,1,\n2,2-3,完売\n", returned),
        ("row,seat,returned\n1,1,no\n1,2-3,X\n2,1,ｘ\n", None),
    ] {
        assert_eq!(returns(&handover, text, lists).await.unwrap(), expected, "{text}");
    }
    let workbook = xlsx::workbook(&[&xlsx::rows("row,seat\n1,2\n1,3\n2,1")]);
    assert_eq!(returns(&handover, workbook, returned).await.unwrap(), expected);
    let shift_jis = encoding_rs::SHIFT_JIS.encode("列,番号\n1,2-3\n2,1\n").0.into_owned();
    assert_eq!(invalid_field(returns(&handover, shift_jis.clone(), returned).await), "encoding");
    assert_eq!(
        sheet::read(&handover, shift_jis, Encoding::parse("shift_jis").unwrap(), returned).await.unwrap(),
        expected
    );

    for language in Language::all() {
        let export = String::from_utf8(sheet::write(&handover, Format::Csv, language).unwrap()).unwrap();
        assert_eq!(invalid_field(returns(&handover, &*export, None).await), "lists");
        let marked = export.lines().zip(["", "", "○", "〇", "○", "", ""]).map(|(line, mark)| format!("{line}{mark}\n"));
        let marked = String::from_iter(marked);
        assert_eq!(returns(&handover, &*marked, None).await.unwrap(), expected);
        assert_eq!(invalid_field(returns(&handover, marked, sold).await), "lists");
        assert_eq!(
            returns(&handover, sheet::write(&handover, Format::Xlsx, language).unwrap(), sold).await.unwrap(),
            []
        );
    }

    allocations::take_back(&scene.db, scene.operator, id, &scene.seats(&[1])).await.unwrap();
    let handover = scene.handover(id).await;
    for (text, lists, fault) in [
        (
            "zone,row,seat\nStalls,1,2\n\nStalls,1,4",
            returned,
            "Line 4: Stalls, row 1, seat 4 is not in this allocation.",
        ),
        ("row,seat\n2,1-4000000000", returned, "Line 2: Row 2, seat 4 is not in this allocation."),
        ("row,seat\n1,2-3\n1,3", returned, "Line 3: Stalls, row 1, seat 3 is already on line 2."),
        ("row,seat\n1,1", sold, "Line 2: Stalls, row 1, seat 1 was taken back earlier"),
        ("row,seat\n,2", returned, "Line 2: The row is missing."),
        ("date,row,seat\n2001/1/2,1,2", returned, "Line 2: The date is “2001/1/2”"),
        ("row,seat,returned\n1,2,○\n1,3,△", None, "Line 3: The mark “△” differs"),
        ("row,seat,returned\n1,2,\n1,3,済", None, "Line 3: The mark “済” could mean"),
        ("row,seat,returned\n1,2,\n1,3,販売済", None, "No seat is marked"),
        ("row,seat,returned\n1,2,\n1,3,sold", sold, "Only some of this sheet’s seats"),
        ("開演,row,seat\n3:07,1,2", returned, "Line 2: The date is “3:07”"),
    ] {
        let message = returns(&handover, text, lists).await.unwrap_err().to_string();
        assert!(message.starts_with(fault), "{message}");
    }
    let spoilt = xlsx::workbook(&[&xlsx::rows("row,seat\n1,a date")]);
    let message = returns(&handover, spoilt, returned).await.unwrap_err().to_string();
    assert!(message.starts_with("Line 2: ") && message.contains("date"), "{message}");
    scene.finish().await;
}
