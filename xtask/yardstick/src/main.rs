//! What the benchmark of Cassandra needs besides Zaseki and wrk.

mod bare;
mod fill;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use links::store::cassandra::Address;

#[derive(Parser)]
enum Command {
    /// Copy made-up links into a site's keyspace, and write their codes to a file, one a line
    Fill { store: Address, count: usize, codes: PathBuf },
    /// Read random ones of those links, and print how many a second
    Read {
        #[command(flatten)]
        load: bare::Load,
        codes: PathBuf,
    },
    /// Claim new codes with one conditional write each, and print how many a second
    Claim(bare::Load),
}

#[tokio::main]
async fn main() -> Result<()> {
    match Command::parse() {
        Command::Fill { store, count, codes } => fill::run(&store, count, &codes).await?,
        Command::Read { load, codes } => println!("{}", load.read(&codes).await?),
        Command::Claim(load) => println!("{}", load.claim().await?),
    }
    Ok(())
}
