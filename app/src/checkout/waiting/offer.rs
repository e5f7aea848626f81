//! What the review of held seats adds when the waiting list has offered them.

use base::{
    Result,
    ids::{PerformanceId, SeatId},
};
use leptos::prelude::*;
use ticketing::{
    halls::Layout,
    waiting_list::{self, State},
};

use crate::{
    components::{Notice, Tone},
    request::{Visit, t},
};

#[derive(Clone, Copy)]
pub struct Offer {
    is_apart: bool,
}

impl Offer {
    /// None if the visitor came by `held` in the ordinary way.
    pub async fn find(visit: &Visit, id: PerformanceId, layout: &Layout, held: &[SeatId]) -> Result<Option<Self>> {
        let entry = waiting_list::entry(visit.db(), visit.require_buyer()?, id).await?;
        let is_offered = entry.is_some_and(|entry| entry.state == State::Offered);
        Ok(is_offered.then(|| Self { is_apart: waiting_list::are_apart(layout, held) }))
    }

    pub fn notice(self) -> Option<AnyView> {
        self.is_apart.then(|| view! { <Notice tone=Tone::Warn>{t!("list-seats-apart")}</Notice> }.into_any())
    }
}
