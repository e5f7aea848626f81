//! Which seat is in which category belongs to the production. The hall only gives the starting point.

use base::{Error, Result, error::Refusal};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::repaint::{Paint, repaint},
    halls::{Category, Layout, PlanEdit},
    pricing::Prices,
};

use crate::scene::{Scene, invalid_field, refusal};

impl Scene {
    async fn paint(&self, seats: &[usize], name: &str) -> Result<()> {
        let category = Category { name: name.into(), color: String::new() };
        self.repaint(&Paint::Seats { seats: self.seats(seats), category }).await
    }

    async fn repaint(&self, paint: &Paint) -> Result<()> {
        let (show, key) = (self.performance.show_id, self.performance.layout_key);
        repaint(&self.db, self.operator, show, key.hall, Some(key.paint), paint).await.map(drop)
    }

    /// The first letter of each seat's category.
    async fn categories(&self) -> String {
        let layout = self.reloaded().await.performance.layout(&self.db).await.unwrap();
        layout.seats().map(|(_, seat)| &seat.category[..1]).collect()
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn repainting_the_hall_changes_only_shows_that_come_later(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;

    scene.replan(PlanEdit::SetCategory { seats: scene.seats(&[1, 2]), category: "B".into() }).await.unwrap();

    assert_eq!(scene.categories().await, "SSSSSSBB");
    assert_eq!(scene.sell("Ben", &[1]).await.unwrap().tickets[0].price.minor, 6000);
    assert_eq!(scene.another_performance().await.categories().await, "BBSSSSBB");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn repainting_a_production_reaches_its_dates_and_nothing_else(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (same_show, other_show) = (scene.another_date().await, scene.another_performance().await);

    scene.paint(&[5, 6], "B").await.unwrap();

    assert_eq!([same_show.categories().await, other_show.categories().await], ["SSSSBBBB", "SSSSSSBB"]);
    assert_eq!(same_show.sell("Ben", &[5]).await.unwrap().tickets[0].price.minor, 3000);
    let hall = Layout::of(&scene.db, &scene.performance.hall).await.unwrap();
    assert_eq!(hall.seat(scene.seat(5)).unwrap().category, "S");
    assert_eq!(
        scene.history(scene.performance.show_id.0).await[1..],
        ["Changed the categories, Stalls, row A, seat 5; Stalls, row A, seat 6: S > B"]
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_new_category_waits_for_a_price_and_sold_tickets_keep_theirs(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[7]).await.unwrap();

    scene.paint(&[7, 8], "Box").await.unwrap();

    let scene = scene.reloaded().await;
    assert_eq!(scene.performance.terms.prices, Prices::from([("S".into(), 6000)]));
    assert_eq!(scene.performance.unpriced, ["Box"]);
    assert_eq!(scene.map().await, "......Bx");
    assert_eq!(box_office::booking(&scene.db, scene.operator, ben.id).await.unwrap().tickets[0].category, "B");
    assert_eq!(refusal(scene.sell("Cho", &[8]).await), Refusal::NoPrice);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_date_whose_every_category_is_new_does_not_become_free(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;

    scene.paint(&[1, 2, 3, 4, 5, 6, 7, 8], "Box").await.unwrap();

    assert_eq!(refusal(scene.book(aki, &[1]).await), Refusal::NoPrice);
    assert_eq!(refusal(scene.hold(aki, &[1]).await), Refusal::NoPrice);
    assert_eq!(refusal(ticketing::orders::book(&scene.db, aki, &scene.order_best(1)).await), Refusal::SoldOut);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn seats_that_the_hall_gains_or_loses_leave_the_other_paint_alone(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.paint(&[1], "VIP").await.unwrap();

    scene.replan(PlanEdit::AddRow { zone: "Balcony".into(), label: "Z".into() }).await.unwrap();
    assert_eq!(scene.categories().await, "VSSSSSBBBB");
    assert_eq!(scene.reloaded().await.performance.unpriced, ["VIP"]);

    scene.remove(&[1]).await.unwrap();
    assert_eq!(scene.categories().await, "SSSSSBBBB");
    assert!(scene.reloaded().await.performance.unpriced.is_empty());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_stale_or_faulty_repainting_changes_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.paint(&[1], "B").await.unwrap();

    scene.paint(&[1], "B").await.unwrap();
    assert!(matches!(scene.paint(&[2], "B").await, Err(Error::Stale(_))));
    let scene = scene.reloaded().await;
    assert_eq!(invalid_field(scene.paint(&[2], " ").await), "category");
    let stranger = Paint::OverTheHall([(base::ids::SeatId(999), "B".into())].into());
    assert_eq!(invalid_field(scene.repaint(&stranger).await), "seats");
    assert_eq!(scene.categories().await, "BSSSSSBB");

    scene.repaint(&Paint::OverTheHall([(scene.seat(8), "S".into())].into())).await.unwrap();
    assert_eq!(scene.categories().await, "SSSSSSBS");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sale_that_waits_for_a_repainting_is_at_the_new_price(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;

    let (painted, sold) = scene.in_turn(scene.paint(&[1], "B"), scene.sell("Ben", &[1])).await;

    painted.unwrap();
    let ticket = &sold.unwrap().tickets[0];
    assert_eq!((&*ticket.category, ticket.price.minor), ("B", 3000));
    scene.finish().await;
}
