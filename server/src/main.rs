//! The `zaseki` binary and its command line.

mod admission;
mod api;
mod assets;
mod backup;
mod canary;
mod check;
mod click_queue;
mod connections;
mod demo;
mod flags;
mod health_probe;
mod kafka;
mod kv;
mod link_services;
mod link_store;
mod live;
mod redirects;
mod router;
mod second_factor;
mod serve;
mod settings;
mod shutdown;
mod stripe_webhook;
mod telemetry;
mod up;
mod worker;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
    /// Bring the database's schema up to date, and Cassandra's if links are kept there
    Migrate(link_store::Both),
    /// Work on the short links as a whole
    #[command(subcommand)]
    Links(link_store::Command),
    /// Verify the rules of booking and money from the data; exit 1 and name each breach
    Check(settings::Database),
    /// Write the whole site to one file, also during a sale
    Backup(backup::Backup),
    /// Put a site back from a backup
    Restore(backup::Restore),
    /// Give a new release a share of the traffic, compare it with the old, and promote it or roll it back
    Canary(canary::Options),
    /// Let an admin who has lost their second factor sign in with the password alone
    RemoveSecondFactor(second_factor::Options),
    /// List every route that an app serves
    Routes {
        /// Add each route's lane, and the right that it needs
        #[arg(long)]
        policies: bool,
    },
}

impl Cli {
    /// Shows each flag's value as its environment variable, so that an error names the setting either way.
    fn parse_naming_settings() -> Self {
        let name_value =
            |argument: clap::Arg| match argument.get_env().and_then(|name| name.to_str()).map(str::to_owned) {
                Some(name) => argument.value_name(&*name.leak()),
                None => argument,
            };
        let matches = Self::command().mut_subcommands(|command| command.mut_args(name_value)).get_matches();
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    telemetry::logs::start();
    // Cassandra's driver brings a second provider, and with two rustls would choose neither.
    #[expect(deprecated, reason = "fred, sqlx and lettre are all built with ring")]
    let _ = rustls::crypto::ring::default_provider().install_default();

    // `cargo leptos watch` starts the binary with no arguments.
    let command = Cli::parse_naming_settings().command.unwrap_or_else(|| Command::Serve(serve::Options::parse()));
    let outcome = match command {
        Command::Up(options) => up::run(options).await,
        Command::Serve(options) => serve::run(options).await,
        Command::Worker(options) => worker::run(options).await,
        Command::Migrate(stores) => stores.migrate().await,
        Command::Links(command) => command.run().await,
        Command::Check(database) => check::run(&database).await,
        Command::Backup(options) => backup::backup(&options).await,
        Command::Restore(options) => backup::restore(&options).await,
        Command::Canary(options) => canary::run(options).await,
        Command::RemoveSecondFactor(options) => second_factor::remove(options).await,
        Command::Routes { policies } => router::print(policies).map_err(Into::into),
    };
    outcome.map_or_else(
        |error| {
            // Many errors quote their own cause.
            let mut causes: Vec<_> = error.chain().map(|cause| cause.to_string()).collect();
            causes.dedup_by(|cause, quoting| quoting.contains(cause.as_str()));
            eprintln!("error: {}", causes.join(": "));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
