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
    let file = plan_files::pretix::write(&hall.name, &layout.plan);
    Ok(download(&format!("{}.json", hall.name), "application/json", file))
}

pub async fn seat_list(paths::HallCsv(id): paths::HallCsv, visit: Visit) -> Reply {
    let hall = hall::get(visit.db(), visit.actor()?, id).await?;
    let file = plan_files::seat_list::write(&Layout::of(visit.db(), &hall).await?.plan, language::of_a_file())?;
    Ok(download(&format!("{}.csv", hall.name), sheets::CSV, file))
}
