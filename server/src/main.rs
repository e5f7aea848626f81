//! The `zaseki` binary and its command line.

mod admission;
mod api;
mod assets;
mod check;
mod click_queue;
mod demo;
mod kv;
mod live;
mod redirects;
mod router;
mod serve;
mod settings;
mod shutdown;
mod up;
mod worker;

use std::{io::IsTerminal, process::ExitCode};

use clap::{Parser, Subcommand};
use tracing_subscriber::EnvFilter;

/// Reserved-seat booking for theatres and halls.
#[derive(Parser)]
#[command(name = "zaseki", version, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Start the whole stack on this machine: database, kv, cache, mail catcher, apps, worker, lb
    Up(up::Options),
    /// Run one app
    Serve(serve::Options),
    /// Run the relay and the worker, which send the mail
    Worker(worker::Options),
    /// Bring the database's schema up to date
    Migrate(settings::Database),
    /// Verify the booking rules from the data; exit 1 and name each breach
    Check(settings::Database),
    /// List every route that an app serves
    Routes,
}

#[tokio::main]
async fn main() -> ExitCode {
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,zaseki=info".into()))
        .with_ansi(std::io::stderr().is_terminal())
        .with_writer(std::io::stderr)
        .init();

    // `cargo leptos watch` starts the binary with no arguments.
    let command = Cli::parse().command.unwrap_or_else(|| Command::Serve(serve::Options::parse()));
    let outcome = match command {
        Command::Up(options) => up::run(options).await,
        Command::Serve(options) => serve::run(options).await,
        Command::Worker(options) => worker::run(options).await,
        Command::Migrate(database) => database.open_migrated(1).await.map(drop),
        Command::Check(database) => check::run(&database).await,
        Command::Routes => {
            router::table().iter().for_each(|route| println!("{route}"));
            Ok(())
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
