//! PostgreSQL on two hosts, each with a disk of its own: a primary behind a virtual address, and its synchronous standby.

use std::{
    fs::{self, File, Permissions},
    io::Write,
    net::Ipv4Addr,
    os::unix::fs::PermissionsExt,
    path::PathBuf,
    process::Command,
};

use anyhow::Result;

use crate::{
    drill::{
        ground::Ground,
        servers::{
            Process,
            network::{Host, Network},
            output_of,
            postgres::{HERE, Postgres, STANDBY, hand_over, psql, unprivileged},
        },
    },
    wait::until,
};

const VIRTUAL: Ipv4Addr = Ipv4Addr::new(10, 77, 100, 1);
const PORT: u16 = 5432;
/// Each image takes only the room that is used.
const DISK: u64 = 16 << 30;

pub struct Database<'a> {
    ground: &'a Ground,
    /// Which of the two hosts.
    pub primary: usize,
}

impl<'a> Database<'a> {
    /// Leaves both stopped.
    pub fn create(ground: &'a Ground, network: &Network, [first, second]: [&Host; 2]) -> Result<Self> {
        let database = Self { ground, primary: 0 };
        [first, second].into_iter().try_for_each(|host| database.mount_disk(host))?;
        drop(Postgres::create(ground, &first.name, None)?);
        let append = |file, text: &str| {
            Ok::<_, anyhow::Error>(
                File::options().append(true).open(ground.home(&first.name)?.join(file))?.write_all(text.as_bytes())?,
            )
        };
        append("pg_hba.conf", "host all,replication all 10.77.0.0/16 scram-sha-256\n")?;
        // Either can be the standby, so both have its name.
        let settings = format!("cluster_name = '{STANDBY}'\nsynchronous_standby_names = '{STANDBY}'\n");
        append(
            "postgresql.conf",
            &(settings + "max_connections = 200\nshared_buffers = 512MB\nwal_keep_size = 2GB\n"),
        )?;

        let _primary = database.spawn(first)?;
        until("the primary takes queries", || psql(&database.url_at(first.address(1)), "select").map(|_| true))?;
        let copy = ["-D", HERE, "--write-recovery-conf", "--checkpoint=fast", "-d", &database.url_at(first.address(1))];
        database.tool(second, "pg_basebackup", &copy)?;
        network.route(VIRTUAL, first)?;
        Ok(database)
    }

    pub fn url(&self) -> String {
        self.url_at(VIRTUAL)
    }

    pub fn spawn(&self, host: &Host) -> Result<Process> {
        // After a kill its process id may have gone to another process.
        let _ = fs::remove_file(self.ground.home(&host.name)?.join("postmaster.pid"));
        let mut postgres = unprivileged(self.ground, "postgres")?;
        postgres.args(["-D", HERE, "-h", "0.0.0.0", "-k", "", "-p", &PORT.to_string()]);
        host.run(|| Process::spawn(self.ground, &host.name, &mut postgres))
    }

    pub fn has_its_standby(&self) -> Result<bool> {
        Ok(psql(
            &self.url(),
            "select count(*) from pg_stat_replication where sync_state = 'sync' and state = 'streaming'",
        )? == "1")
    }

    /// The old primary is dead. It is left ready to start as the new one's standby.
    pub fn fail_over(&mut self, network: &Network, old: &Host, new: &Host) -> Result<()> {
        let url = self.url_at(new.address(1));
        until("the standby is promoted", || Ok(psql(&url, "select not pg_is_in_recovery() or pg_promote()")? == "t"))?;
        network.route(VIRTUAL, new)?;
        self.primary = 1 - self.primary;
        psql(&url, "checkpoint")?;
        let _ = fs::remove_file(self.ground.home(&old.name)?.join("postmaster.pid"));
        // It refuses for as long as one of the killed processes is still finishing a write.
        let rewind = ["-D", HERE, "--write-recovery-conf", "--source-server", &url];
        until("the old primary is rewound", || self.tool(old, "pg_rewind", &rewind).map(|()| true))
    }

    pub fn fill_disk(&self, host: &Host) -> Result<()> {
        let disk = nix::sys::statvfs::statvfs(&self.ground.home(&host.name)?)?;
        let bytes = disk.blocks_free() * disk.fragment_size();
        // It fails, having taken all that there is.
        Command::new("fallocate").args(["--length", &bytes.to_string()]).arg(self.filler(host)?).output()?;
        Ok(())
    }

    pub fn free_disk(&self, host: &Host) -> Result<()> {
        Ok(fs::remove_file(self.filler(host)?)?)
    }

    fn filler(&self, host: &Host) -> Result<PathBuf> {
        Ok(self.ground.home(&host.name)?.join("filler"))
    }

    fn url_at(&self, address: Ipv4Addr) -> String {
        format!("postgres://zaseki:{}@{address}:{PORT}/postgres", self.ground.password)
    }

    fn tool(&self, host: &Host, program: &str, arguments: &[&str]) -> Result<()> {
        let mut tool = unprivileged(self.ground, program)?;
        tool.current_dir(self.ground.home(&host.name)?).args(arguments);
        host.run(|| output_of(&mut tool)).map(drop)
    }

    /// The mount ends with the network.
    fn mount_disk(&self, host: &Host) -> Result<()> {
        let (image, home) = (self.ground.folder.join(format!("{}.disk", host.name)), self.ground.home(&host.name)?);
        File::create(&image)?.set_len(DISK)?;
        output_of(Command::new("mkfs.ext4").args(["-q", "-m", "0"]).arg(&image))?;
        output_of(Command::new("mount").args(["-o", "loop"]).arg(image).arg(&home))?;
        fs::remove_dir(home.join("lost+found"))?;
        fs::set_permissions(&home, Permissions::from_mode(0o700))?;
        hand_over(&home)
    }
}
