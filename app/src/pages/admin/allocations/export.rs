//! An allocation's seats as a file for its seller.

use base::{ids::AllocationId, sheets};
use ticketing::{
    allocations,
    allocations::{sheet, sheet::Format},
};

use crate::request::{Reply, Visit, download, language, paths};

pub async fn csv(paths::AllocationCsv(id): paths::AllocationCsv, visit: Visit) -> Reply {
    file(&visit, id, Format::Csv).await
}

pub async fn xlsx(paths::AllocationXlsx(id): paths::AllocationXlsx, visit: Visit) -> Reply {
    file(&visit, id, Format::Xlsx).await
}

async fn file(visit: &Visit, id: AllocationId, format: Format) -> Reply {
    let (handover, language) = (allocations::get(visit.db(), visit.actor()?, id).await?, language::of_a_file());
    let (extension, content_type) = match format {
        Format::Csv => ("csv", sheets::CSV),
        Format::Xlsx => ("xlsx", sheets::XLSX),
    };
    let name =
        format!("{} {}.{extension}", handover.performance.starts_at.format("%F %H%M"), handover.allocation.seller);
    let file = sheets::in_turn(move || sheet::write(&handover, format, language)).await?;
    Ok(download(&name, content_type, file))
}
