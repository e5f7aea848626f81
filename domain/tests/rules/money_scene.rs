//! A scene that takes money: its Stripe is a stand-in that sends no webhooks, and its worker runs when it is told to.

use std::ops::Deref;

use base::{
    Result,
    actor::{Actor, Role},
    ids::BookingId,
};
use site::{
    payments::{Payments, stripe::Account},
    publishing,
    publishing::Amendment,
    storefront::Storefront,
};
use sqlx::postgres::PgConnectOptions;
use stripe_stand_in::{Options, StandIn, Webhooks};
use ticketing::{
    box_office,
    box_office::{discounts, discounts::Details},
    ledger::Tender,
    orders,
    orders::{Booking, Choices, Order, Shopper},
    payments::{
        checkout, concerns, desk,
        desk::{Refunding, Taking},
    },
    pricing::{Discount, Method, Tariff},
    programme::Terms,
};
use uuid::Uuid;

use crate::{
    scene::{SITE, Scene},
    valkey::Valkey,
};

pub struct Paying {
    pub scene: Scene,
    pub stripe: StandIn,
    pub payments: Payments,
    pub storefront: Storefront,
    _valkey: Valkey,
}

impl Deref for Paying {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl Scene {
    pub async fn with_seller(self) -> Self {
        let insert = "insert into seller (name, address, phone, email, responsible)
                      values ('Small Hall', 'Tokyo', '03-0000-0000', 'box@example.com', 'Aki')";
        self.sql(insert).await;
        self
    }

    /// With every way to pay.
    pub async fn with_tariff(&self, tariff: Tariff) -> Self {
        let tariff = Tariff { payment_methods: Method::ALL.into(), ..tariff };
        let terms = Terms { prices: self.performance.terms.prices.clone(), tariff, ..Terms::default() };
        let starts_at = self.performance.starts_at.utc().into();
        let amendment = |_: &_| Ok(Amendment { starts_at, terms, status: None });
        publishing::amend(&self.db, &self.links, self.operator, self.performance.id, None, amendment).await.unwrap();
        self.reloaded().await
    }

    pub async fn add_code(&self, code: &str, yen: i64) {
        let discount = Discount::Amount(self.performance.currency.amount(yen));
        discounts::create(&self.db, self.operator, None, &Details { code, discount, ..Details::default() })
            .await
            .unwrap();
    }

    pub async fn book_with(&self, actor: Actor, seats: &[usize], choices: Choices) -> Result<Booking> {
        let shopper = Shopper { can_pay_online: true, ..actor.into() };
        Ok(orders::book(&self.db, shopper, &Order { choices, ..self.order(seats) }).await?.booking)
    }

    pub async fn as_it_stands(&self, booking: BookingId) -> Booking {
        box_office::booking(&self.db, self.operator, booking).await.unwrap()
    }

    /// Charged, paid and due.
    pub async fn balance(&self, booking: &Booking) -> [i64; 3] {
        let balance = self.as_it_stands(booking.id).await.balance;
        [balance.charged, balance.paid, balance.due()]
    }

    pub async fn take_cash(&self, booking: BookingId, amount: i64) -> Result<()> {
        let taking = Taking { booking, tender: Tender::Cash, amount, due_seen: None };
        desk::take(&self.db, self.operator, None, taking).await.map(drop)
    }

    pub async fn pay_back(&self, booking: BookingId, amount: i64, by_hand: Option<Tender>) -> Result<()> {
        let refunding = Refunding { booking, amount, reason: "A pillar.", by_hand, paid_seen: None };
        desk::refund(&self.db, self.operator, None, refunding).await.map(drop)
    }

    /// The kind and the amount of each that is open, in the order of the alphabet.
    pub async fn open_concerns(&self) -> Vec<(&'static str, i64)> {
        let open = concerns::list(&self.db, self.operator, 0).await.unwrap().items;
        let mut open = Vec::from_iter(open.iter().map(|concern| (concern.kind.name(), concern.amount.minor)));
        open.sort();
        open
    }
}

impl Paying {
    pub async fn new(options: PgConnectOptions) -> Self {
        Self::on(Scene::new(options).await).await
    }

    pub async fn on(scene: Scene) -> Self {
        let (scene, valkey) = (scene.with_seller().await.with_tariff(Tariff::default()).await, Valkey::start().await);
        // A live key has the higher rate.
        let stripe =
            StandIn::start(Options { secret_key: "sk_live_stand_in".into(), ..Options::default() }).await.unwrap();
        stripe.set_webhooks(Webhooks::Drop);
        let account = Account {
            secret_key: stripe.secret_key().into(),
            webhook_secret: stripe.webhook_secret().into(),
            url: Some(stripe.url().parse().unwrap()),
        };
        let payments =
            Payments::new(scene.db.clone(), &valkey.client, Uuid::nil(), SITE.parse().unwrap(), account).unwrap();
        let storefront =
            Storefront::new(scene.db.clone(), &valkey.client, Uuid::nil(), 100.0).with_payments(payments.clone());
        Self { scene, stripe, payments, storefront, _valkey: valkey }
    }

    /// Opens the payment page for what is due, and returns its session.
    pub async fn start_paying(&self, booking: &Booking, method: Method) -> Result<Option<String>> {
        self.storefront.pay(buyer(booking), booking.id, method).await?;
        Ok(checkout::live(&self.db, booking.id).await?.and_then(|live| live.session))
    }

    pub async fn return_from_paying(&self, booking: &Booking) -> Result<()> {
        self.storefront.look_at_payment(buyer(booking), booking.id).await.map(drop)
    }

    /// Returns the session.
    pub async fn pay_by_card(&self, booking: &Booking) -> String {
        let session = self.start_paying(booking, Method::Card).await.unwrap().unwrap();
        self.stripe.pay(&session).unwrap();
        self.return_from_paying(booking).await.unwrap();
        session
    }

    /// A new customer's order, which awaits payment.
    pub async fn card_order(&self, seats: &[usize], code: &str) -> (Actor, Booking) {
        let [customer] = self.customers().await;
        (customer, self.book_with(customer, seats, Choices::new([], code, Method::Card)).await.unwrap())
    }

    /// With its session.
    pub async fn paid_order(&self, seats: &[usize]) -> (Actor, Booking, String) {
        let (customer, booking) = self.card_order(seats, "").await;
        let session = self.pay_by_card(&booking).await;
        (customer, booking, session)
    }

    /// Takes up each refund that has not ended, however long it was going to wait.
    pub async fn send_refunds(&self) {
        self.sql(
            "update refund set check_at = now() where check_at is not null; update postponed set check_at = now()",
        )
        .await;
        while self.payments.send_refunds().await.unwrap() {}
    }

    pub async fn reconcile(&self) {
        self.sql("update reconciling set due_at = now()").await;
        assert!(self.payments.reconcile_if_due().await.unwrap());
    }

    /// How many refunds Stripe has made of it, and their sum.
    pub fn refunded(&self, order: &str) -> (usize, i64) {
        let totals = self.stripe.totals(order);
        (totals.refunds, totals.refunded)
    }

    pub fn last_refund(&self) -> String {
        self.stripe.refunds().last().unwrap()["id"].as_str().unwrap().to_owned()
    }
}

fn buyer(booking: &Booking) -> Actor {
    Actor::new(booking.customer.unwrap(), Role::Customer)
}
