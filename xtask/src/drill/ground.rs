//! Where a drill takes place: the binary under test, and a folder for its servers' files and logs.

use std::{
    fs::{self, DirBuilder, File},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use uuid::Uuid;

use super::site::{MAIL_DOMAIN, Site};
use crate::stack::Stack;

#[derive(Clone)]
pub struct Ground {
    pub zaseki: PathBuf,
    pub folder: PathBuf,
    /// Multiplies every time bound.
    pub slack: u32,
    /// For the servers that a drill starts, since loopback is open to every user of the machine.
    pub password: String,
    /// The folder of another PostgreSQL than the one on PATH, for the servers that a drill starts.
    pub postgres: Option<PathBuf>,
}

impl Ground {
    pub fn new(zaseki: &Path, drill: &str, slack: u32) -> Result<Self> {
        let folder = std::env::temp_dir().join(format!("zaseki-drill-{drill}-{}", std::process::id()));
        DirBuilder::new().mode(0o700).create(&folder)?;
        Ok(Self { slack, ..Self::at(zaseki, &folder)? })
    }

    /// In a folder that may have been used before.
    pub fn at(zaseki: &Path, folder: &Path) -> Result<Self> {
        let zaseki = zaseki.canonicalize().with_context(|| format!("cannot find {}", zaseki.display()))?;
        DirBuilder::new().recursive(true).mode(0o700).create(folder.join("logs"))?;
        let password =
            fs::read_to_string(folder.join("password")).unwrap_or_else(|_| Uuid::new_v4().simple().to_string());
        Ok(Self { zaseki, folder: folder.canonicalize()?, slack: 1, password, postgres: None })
    }

    /// A `zaseki up` whose mail catcher refuses every domain but the customers'.
    pub fn stack(&self) -> Result<(Stack, Site)> {
        self.stack_with(&[])
    }

    pub fn stack_with(&self, settings: &[(&str, String)]) -> Result<(Stack, Site)> {
        let stack = self.start_stack(settings)?;
        let site = Site::with_new_admin(self, stack.url_of("lb"), stack.url_of("database"), stack.url_of("mail"))?;
        Ok((stack, site))
    }

    /// The same, on which nobody has done anything.
    pub fn empty_stack(&self) -> Result<Stack> {
        self.start_stack(&[])
    }

    fn start_stack(&self, settings: &[(&str, String)]) -> Result<Stack> {
        let log = self.log("up")?;
        Stack::start(&self.zaseki, &self.folder.join("stack"), |up| {
            up.envs(settings.iter().cloned());
            up.env("MP_SMTP_ALLOWED_RECIPIENTS", format!("@{MAIL_DOMAIN}$")).env_remove("ZASEKI_LINK_URL").stderr(log)
        })
    }

    /// A server's own folder, which it runs in.
    pub fn home(&self, server: &str) -> Result<PathBuf> {
        let home = self.folder.join(server);
        DirBuilder::new().recursive(true).mode(0o700).create(&home)?;
        Ok(home)
    }

    pub fn log(&self, name: &str) -> Result<File> {
        Ok(File::options().create(true).append(true).open(self.log_path(name))?)
    }

    pub fn log_path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("logs/{name}.log"))
    }

    /// The folder of a drill that failed is the evidence, so it stays.
    pub fn leave(self, passed: bool) -> Result<()> {
        if passed {
            fs::remove_dir_all(&self.folder)?;
        } else {
            eprintln!("    The logs and every answer are in {}", self.folder.display());
        }
        Ok(())
    }
}
