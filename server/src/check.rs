//! `zaseki check`.

use anyhow::{Result, bail, ensure};
use tracing::{instrument::WithSubscriber, subscriber::NoSubscriber};

use crate::settings::Database;

pub async fn run(database: &Database) -> Result<()> {
    let db = database.open(1).await?;
    // On a large site it is slow, and sqlx would warn of that by printing the whole query.
    let breaches = match ticketing::reports::check(&db).with_subscriber(NoSubscriber::new()).await {
        Err(_) if !base::database::is_in_use(&db).await? => bail!("the database in DATABASE_URL holds no site"),
        breaches => breaches?,
    };
    breaches.iter().for_each(|breach| println!("{breach}"));
    let places = if breaches.len() == 1 { "place" } else { "places" };
    ensure!(breaches.is_empty(), "the booking rules are broken in {} {places}", breaches.len());
    println!("The booking rules hold.");
    Ok(())
}
