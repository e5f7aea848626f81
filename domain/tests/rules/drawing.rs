//! Saving what was drawn in the hall editor.

use base::{Result, error::Refusal};
use drafting::{Draft, Point};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{self, repaint::Paint},
    halls::{Area, Category, Layout, PlanEdit, hall},
};

use crate::scene::{Scene, invalid_field, refusal};

impl Scene {
    async fn redraw(&self, change: impl FnOnce(&mut Draft)) -> Result<()> {
        let hall = hall::get(&self.db, self.operator, self.layout.key.hall).await?;
        let mut draft = Layout::of(&self.db, &hall).await?.draft()?;
        change(&mut draft);
        self.replan(PlanEdit::Redraw(draft)).await
    }
}

/// Gives the first seats these numbers.
fn numbered(numbers: &[u8]) -> impl FnOnce(&mut Draft) {
    move |draft| draft.seats.iter_mut().zip(numbers).for_each(|(seat, number)| seat.number = number.to_string())
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_taken_seat_can_be_moved_but_its_number_stays_its_own(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.sell("Ben", &[2]).await.unwrap();
    scene.hold(aki, &[3]).await.unwrap();
    let sold = box_office::sold_seats(&scene.db, scene.operator, scene.layout.key.hall).await.unwrap();
    assert_eq!(sold, [scene.seat(2)]);

    for numbers in [&[1, 9][..], &[2, 1], &[1, 2, 9]] {
        assert_eq!(refusal(scene.redraw(numbered(numbers)).await), Refusal::SeatsSold);
    }
    let takes_its_number = |draft: &mut Draft| draft.seats[0].number = draft.seats.remove(1).number;
    assert_eq!(refusal(scene.redraw(takes_its_number).await), Refusal::SeatsSold);
    assert_eq!(refusal(scene.redraw(|draft| drop(draft.seats.remove(1))).await), Refusal::SeatsSold);
    assert_eq!(invalid_field(scene.redraw(|draft| draft.seats[0].row.clear()).await), "plan");

    scene.redraw(|draft| draft.seats[1].at.y = 999.0).await.unwrap();
    let scene = scene.reloaded().await;
    assert_eq!((scene.layout.seat(sold[0]).unwrap().at.y, scene.map().await.as_str()), (999.0, ".Bh....."));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn renumbered_seats_take_their_blocks_and_categories_along(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.block_run(&[1, 2]).await.unwrap();
    let category = Category { name: "X".into(), color: String::new() };
    let (paint, hall) = (Paint::Seats { seats: scene.seats(&[1]), category }, scene.layout.key.hall);
    box_office::repaint::repaint(&scene.db, scene.operator, scene.performance.show_id, hall, None, &paint)
        .await
        .unwrap();
    let state = async || {
        let scene = scene.reloaded().await;
        let layout = scene.performance.layout(&scene.db).await.unwrap();
        assert!(layout.plan.categories().iter().any(|category| category.name == "X"));
        let categories: String = layout.seats().map(|(_, seat)| seat.category.as_str()).collect();
        let run = "select string_agg(number, '' order by number) from run_block join seat on id = seat_id";
        let run: String = sqlx::query_scalar(run).fetch_one(&scene.db).await.unwrap();
        format!("{categories} {} {run}", scene.count("stock where state = 'blocked'").await)
    };

    scene.redraw(numbered(&[3, 1, 2])).await.unwrap();
    assert_eq!(state().await, "SSXSSSBB 2 13");
    assert_eq!(scene.reloaded().await.map().await, "x.x.....");

    // Seat 3 becomes seat 7, and a new one gets its number.
    let insert = |draft: &mut Draft| {
        draft.seats.push(drafting::Seat { was: None, at: Point::default(), ..draft.seats[2].clone() });
        draft.seats[2].number = "7".into();
    };
    scene.redraw(insert).await.unwrap();
    assert_eq!(state().await, "SSSSSSXBB 2 17");

    scene.redraw(|draft| draft.seats[..7].iter_mut().for_each(|seat| seat.zone = "Pit".into())).await.unwrap();
    assert_eq!(state().await, "SSSSSSXBB 2 17");
    assert_eq!(scene.reloaded().await.map().await, "x.....x..");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_area_passes_through_the_editor_and_moves_as_one(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.replan(PlanEdit::SetArea(Area::new("Floor", "S", 10).unwrap())).await.unwrap();
    let before = scene.reloaded().await.layout;

    scene.redraw(|draft| draft.areas.clear()).await.unwrap();
    assert_eq!(scene.reloaded().await.layout.key, before.key);
    scene.redraw(|draft| draft.areas[0].at.x += 100.0).await.unwrap();

    let after = scene.reloaded().await.layout;
    let steps = before.seats().map(|(id, seat)| (after.seat(id).unwrap().at.x - seat.at.x).round());
    assert_eq!(Vec::from_iter(steps), [vec![0.0; 8], vec![100.0; 10]].concat());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_drawing_from_before_a_renumbering_is_not_saved_over_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.block_run(&[1]).await.unwrap();
    let (stale, mut theirs) = (scene.layout.draft().unwrap(), scene.layout.draft().unwrap());
    numbered(&[9])(&mut theirs);
    for _ in ["saved", "sent again"] {
        scene.replan(PlanEdit::Redraw(theirs.clone())).await.unwrap();
    }

    assert_eq!(invalid_field(scene.replan(PlanEdit::Redraw(stale)).await), "plan");

    assert_eq!(scene.count("stock where state = 'blocked'").await, 1);
    scene.finish().await;
}
