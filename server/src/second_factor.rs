//! `zaseki remove-second-factor`, for an only admin who has lost their app and their recovery codes.

use anyhow::Result;
use clap::Args;

use crate::settings::Database;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    database: Database,
    /// The account's mail address
    email: String,
}

pub async fn remove(Options { database, email }: Options) -> Result<()> {
    match accounts::second_factor::remove_by_address(&database.open_migrated(1).await?, &email).await? {
        true => println!("{email} can now sign in with the password alone, and set up a new second factor."),
        false => println!("{email} has no second factor."),
    }
    Ok(())
}
