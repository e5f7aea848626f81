//! For staff: how many are in a performance's waiting room.

use base::{Error, Result};
use leptos::prelude::*;
use ticketing::{
    programme::{Performance, Sale},
    waiting_room::Crowd,
};

use crate::{
    components::Notice,
    request::{Visit, t},
};

/// None without a room, or once the sale is over. The page around it does not fail with kv.
pub async fn crowd(visit: &Visit, performance: &Performance) -> Result<Option<AnyView>> {
    let is_in_use = matches!(performance.sale(), Sale::OpensAt(_) | Sale::Open | Sale::Paused);
    let Some(room) = performance.terms.waiting_room.filter(|_| is_in_use) else { return Ok(None) };
    let words = match visit.storefront().crowd(visit.actor()?, performance).await {
        Ok(Crowd { queued, shopping }) => t!("room-crowd", queued, shopping, most = room.shoppers),
        Err(Error::Unavailable(_) | Error::Down(_)) => t!("room-crowd-unknown"),
        Err(error) => return Err(error),
    };
    Ok(Some(view! { <Notice>{words}</Notice> }.into_any()))
}
