//! A hall's plan as a file that imports again to the same hall.

use base::sheets;
use ticketing::{
    halls::{Layout, hall},
    plan_files,
};

use crate::request::{Reply, Visit, download, language, paths};

pub async fn pretix(paths::HallJson(id): paths::HallJson, visit: Visit) -> Reply {
    let hall = hall::get(visit.db(), visit.actor()?, id).await?;
    let layout = Layout::of(visit.db(), &hall).await?;
    Ok(download("plan.json", "application/json", plan_files::pretix::write(&hall.name, &layout.plan)))
}

pub async fn seat_list(paths::HallCsv(id): paths::HallCsv, visit: Visit) -> Reply {
    let layout = Layout::of(visit.db(), &hall::get(visit.db(), visit.actor()?, id).await?).await?;
    Ok(download("seats.csv", sheets::CSV, plan_files::seat_list::write(&layout.plan, language::of_a_file())?))
}
