//! A hall's plan as a file that imports again to the same hall.

use domain::{
    ids::HallId,
    inventory::{self, Layout, hall},
    sheets,
};

use crate::web::{Path, Reply, Visit, download};

pub async fn pretix(visit: Visit, Path(id): Path<HallId>) -> Reply {
    let hall = hall::get(visit.db(), visit.actor()?, id).await?;
    let layout = Layout::of(visit.db(), &hall).await?;
    Ok(download("plan.json", "application/json", inventory::pretix::write(&hall.name, &layout.plan)))
}

pub async fn seat_list(visit: Visit, Path(id): Path<HallId>) -> Reply {
    let layout = Layout::of(visit.db(), &hall::get(visit.db(), visit.actor()?, id).await?).await?;
    Ok(download("seats.csv", sheets::CSV, inventory::seat_list::write(&layout.plan)?))
}
