//! A backup file, read as SQL for psql.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::Path,
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;

use super::run;

/// pg_dump writes this since PostgreSQL 17, and older servers refuse it.
const NEWER_SETTING: &[u8] = b"SET transaction_timeout = 0;";
const HEADER_LINES: usize = 40;

pub enum Script {
    Compressed(File),
    Plain(File),
}

impl Script {
    /// Reads it to its end, so that a damaged file is refused before the site is touched.
    pub fn open(path: &Path) -> Result<Self> {
        let unreadable = || format!("cannot read {} as a backup", path.display());
        let script = Self::by_format(path).with_context(unreadable)?;
        let mut is_ours = false;
        for line in script.lines()? {
            is_ours |= line.with_context(unreadable)?.starts_with(b"CREATE UNIQUE INDEX one_live_ticket_per_seat ");
        }
        ensure!(is_ours, "{} is not a backup of a Zaseki site", path.display());
        Ok(script)
    }

    fn by_format(path: &Path) -> Result<Self> {
        let (mut file, mut opening) = (File::open(path)?, [0; 5]);
        file.read_exact(&mut opening).context("it is empty")?;
        match &opening {
            [0x1f, 0x8b, ..] => Ok(Self::Compressed(file)),
            b"PGDMP" => Self::from_archive(path),
            _ => bail!("it is neither compressed SQL nor an archive from pg_dump"),
        }
    }

    /// pg_dump's custom format, which only a pg_restore at least as new can read.
    fn from_archive(path: &Path) -> Result<Self> {
        let (sql, mut pg_restore) = (tempfile::tempfile()?, Command::new("pg_restore"));
        pg_restore
            .args(["--no-owner", "--no-privileges", "--file=-"])
            .stdin(File::open(path)?)
            .stdout(sql.try_clone()?);
        match run(&mut pg_restore) {
            Err(error) if error.to_string().contains("unsupported version") => Err(error.context(
                "a newer PostgreSQL wrote it. Restore it where it was made, such as under ./run, and back up again",
            )),
            outcome => outcome.map(|()| Self::Plain(sql)),
        }
    }

    pub fn write_to(&self, psql: &mut impl Write) -> io::Result<()> {
        for (number, line) in self.lines()?.enumerate() {
            let line = line?;
            if number >= HEADER_LINES || line != NEWER_SETTING {
                psql.write_all(&line)?;
                psql.write_all(b"\n")?;
            }
        }
        Ok(())
    }

    fn lines(&self) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>>> {
        let (Self::Compressed(file) | Self::Plain(file)) = self;
        let mut file = file.try_clone()?;
        file.rewind()?;
        let sql: Box<dyn Read> = match self {
            Self::Compressed(_) => Box::new(MultiGzDecoder::new(file)),
            Self::Plain(_) => Box::new(file),
        };
        Ok(BufReader::new(sql).split(b'\n'))
    }
}
