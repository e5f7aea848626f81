//! Load that does not wait for its answers, on one thread, so that the site has nearly all of a small machine.
//! It prints a [`Tally`](tally::Tally) as JSON.

mod bookings;
mod links;
mod mix;
mod pace;
mod site;
mod tally;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};
use site::Site;

#[derive(Parser)]
struct Options {
    origin: String,
    /// A file with one customer's header on each line, as `name: value`
    customers: PathBuf,
    #[command(subcommand)]
    work: Work,
}

#[derive(Subcommand)]
enum Work {
    /// Book one seat after another through the API
    Book(bookings::Steady),
    /// Let every customer ask for the best seats at once, while others watch the map
    SellOut(bookings::SellOut),
    /// Browse, hold, confirm and cancel, as people do
    Mix(mix::Mix),
    /// Follow links, and make new ones
    Links(links::Links),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Options { origin, customers, work } = Options::parse();
    let site = Site::new(origin, &std::fs::read_to_string(customers)?)?;
    match work {
        Work::Book(steady) => steady.run(&site).await,
        Work::SellOut(rush) => rush.run(&site).await?,
        Work::Mix(mix) => mix.run(&site).await,
        Work::Links(links) => links.run(&site).await,
    }
    println!("{}", site.tally.summary());
    Ok(())
}
