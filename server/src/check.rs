//! `zaseki check`.

use anyhow::{Result, ensure};

use crate::settings::Database;

pub async fn run(database: &Database) -> Result<()> {
    let breaches = domain::reports::check(&database.open(1).await?).await?;
    breaches.iter().for_each(|breach| println!("{breach}"));
    ensure!(breaches.is_empty(), "the booking rules are broken in {}", domain::text::count(breaches.len(), "place"));
    println!("The booking rules hold.");
    Ok(())
}
