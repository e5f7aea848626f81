//! The same for an unreserved area, of which the model knows only counts. A single-use code opens a block in it.

use base::{Result, actor::Actor, error::Refusal};
use proptest::{prelude::*, sample::Index};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders,
    orders::{Booking, Choices, Order, Which},
    shop,
};

use super::{CUSTOMERS, LIMIT, explore};
use crate::{
    areas::{entry_numbers, floor},
    scene::{Scene, refusal},
};

const PUBLIC: usize = 4;
const BLOCKED: usize = 2;

#[derive(Clone, Debug)]
enum Step {
    Hold(usize, usize),
    Release(usize),
    HoldsRunOut,
    Book { who: usize, count: usize, with_code: bool },
    Replay(Index),
    Cancel(Index),
}

fn step() -> impl Strategy<Value = Step> {
    let wish = || (0..CUSTOMERS, 1..=3_usize);
    prop_oneof![
        2 => wish().prop_map(|(who, count)| Step::Hold(who, count)),
        1 => (0..CUSTOMERS).prop_map(Step::Release),
        1 => Just(Step::HoldsRunOut),
        5 => (wish(), any::<bool>()).prop_map(|((who, count), with_code)| Step::Book { who, count, with_code }),
        1 => any::<Index>().prop_map(Step::Replay),
        3 => any::<Index>().prop_map(Step::Cancel),
    ]
}

struct Sale {
    who: usize,
    order: Order,
    booking: Booking,
    public: usize,
    blocked: usize,
}

#[derive(Default)]
struct Model {
    holds: [usize; CUSTOMERS],
    /// The live ones.
    sales: Vec<Sale>,
    last_number: i32,
}

impl Model {
    fn sold(&self, count: impl Fn(&Sale) -> usize) -> usize {
        self.sales.iter().map(count).sum()
    }

    fn free(&self) -> usize {
        PUBLIC - self.sold(|sale| sale.public) - self.holds.iter().sum::<usize>()
    }

    /// `besides` is how many other places the customer goes on holding.
    fn refusal(&self, who: usize, count: usize, in_block: usize, besides: usize) -> Option<Refusal> {
        let booked = self.sold(|sale| if sale.who == who { sale.public + sale.blocked } else { 0 });
        if count > self.holds[who] + in_block + self.free() {
            Some(Refusal::SoldOut)
        } else {
            (booked + count + besides > LIMIT).then_some(Refusal::LimitExceeded)
        }
    }

    async fn take(&mut self, step: Step, scene: &Scene, customers: &[Actor]) {
        match step {
            Step::Hold(who, count) => {
                let result = scene.hold(customers[who], &Vec::from_iter(1..=count)).await;
                if answered(result, self.refusal(who, count, 0, 0)).is_some() {
                    self.holds[who] = count;
                }
            }
            Step::Release(who) => {
                shop::release(&scene.db, customers[who], scene.performance.id).await.unwrap();
                self.holds[who] = 0;
            }
            Step::HoldsRunOut => {
                scene.pass_minutes(21).await;
                self.holds = Default::default();
            }
            Step::Book { who, count, with_code } => {
                let choices = Choices::default().with_presale(if with_code { "1234" } else { "" });
                let order = Order { choices, ..scene.order(&Vec::from_iter(1..=count)) };
                let in_block = if with_code && self.sold(|sale| sale.blocked) == 0 { BLOCKED } else { 0 };
                let own = count.min(self.holds[who]);
                let expected = self.refusal(who, count, in_block, self.holds[who] - own);
                let result = orders::book(&scene.db, customers[who], &order).await;
                if let Some(orders::Receipt { booking, .. }) = answered(result, expected) {
                    assert_eq!(entry_numbers(&booking), Vec::from_iter((self.last_number + 1..).take(count)));
                    let blocked = in_block.min(count - own);
                    self.last_number += count as i32;
                    self.holds[who] -= own;
                    self.sales.push(Sale { who, order, booking, public: count - blocked, blocked });
                }
            }
            Step::Replay(_) | Step::Cancel(_) if self.sales.is_empty() => {}
            Step::Replay(sale) => {
                let sale = sale.get(&self.sales);
                let again = orders::book(&scene.db, customers[sale.who], &sale.order).await.unwrap();
                assert_eq!((again.replayed, entry_numbers(&again.booking)), (true, entry_numbers(&sale.booking)));
            }
            Step::Cancel(sale) => {
                let sale = self.sales.remove(sale.index(self.sales.len()));
                scene.cancel(customers[sale.who], &sale.booking, Which::All).await.unwrap();
            }
        }
    }
}

#[track_caller]
fn answered<T: std::fmt::Debug>(result: Result<T>, expected: Option<Refusal>) -> Option<T> {
    let Some(expected) = expected else { return Some(result.unwrap()) };
    assert_eq!(refusal(result), expected);
    None
}

async fn play(scene: &Scene, steps: Vec<Step>) {
    let scene = scene.another_performance().await.with_limit(LIMIT as i32).await;
    scene.block(&Vec::from_iter(PUBLIC + 1..=PUBLIC + BLOCKED)).await.unwrap();
    let presale = sqlx::query(
        "with made as (insert into presale (id, show_id, name, opens_at, block_name)
                       values ($1, $2, 'Fans', now(), 'house')),
              dated as (insert into presale_date (performance_id, presale_id) values ($1, $1))
         insert into presale_code (id, presale_id, code, folded, is_single_use) values ($1, $1, '1234', '1234', true)",
    );
    presale.bind(scene.performance.id.0).bind(scene.performance.show_id.0).execute(&scene.db).await.unwrap();
    let customers: [_; CUSTOMERS] = scene.customers().await;
    let mut model = Model::default();
    for step in steps {
        model.take(step, &scene, &customers).await;
        let map = scene.map().await;
        let expected = [model.free(), model.holds.iter().sum(), BLOCKED - model.sold(|sale| sale.blocked)];
        assert_eq!(['.', 'h', 'x'].map(|letter| map.matches(letter).count()), expected);
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn any_sequence_of_requests_for_places_ends_as_the_model_says(_: PgPoolOptions, options: PgConnectOptions) {
    explore(Scene::with_plan(options, &floor(PUBLIC + BLOCKED)).await, step, play).await;
}
