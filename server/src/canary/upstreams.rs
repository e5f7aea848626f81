//! lb's list of apps: one `server` line for each.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tokio::process::Command;

pub struct Upstreams {
    file: PathBuf,
    /// A copy of the file, kept until the canary has ended, in case it is killed.
    copy: PathBuf,
    reload: String,
    original: String,
    /// Each app's address, and its parameters other than its weight.
    apps: Vec<(String, String)>,
}

impl Upstreams {
    pub fn open(file: &Path, reload: &str) -> Result<Self> {
        let copy = file.with_added_extension("before-canary");
        ensure!(
            !copy.exists(),
            "another canary is running, or was killed. If none runs, move {} back to {}, and reload lb",
            copy.display(),
            file.display(),
        );
        let original = fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        let apps = Vec::from_iter(original.lines().filter_map(app_in));
        let is_one_a_line = original.lines().all(|line| code_of(line).matches(';').count() <= 1);
        ensure!(is_one_a_line, "{} must have one directive on each line", file.display());
        ensure!(!apps.is_empty(), "{} has no `server` line", file.display());
        Ok(Self { file: file.into(), copy, reload: reload.into(), original, apps })
    }

    pub fn addresses(&self) -> Vec<String> {
        self.apps.iter().map(|(address, _)| address.clone()).collect()
    }

    pub async fn share_with(&self, new: &[String], percent: u32) -> Result<()> {
        fs::write(&self.copy, &self.original).with_context(|| format!("cannot write {}", self.copy.display()))?;
        let (old_weight, new_weight) = weights(self.apps.len() as u32, new.len() as u32, percent);
        let old = self.apps.iter().map(|(address, parameters)| line(address, old_weight, parameters));
        self.put(&(self.other_lines() + &String::from_iter(old) + &self.lines_of(new, new_weight))).await
    }

    pub async fn hand_over_to(&self, new: &[String]) -> Result<()> {
        self.put(&(self.other_lines() + &self.lines_of(new, 1))).await?;
        Ok(fs::remove_file(&self.copy)?)
    }

    /// In place, since the file may be mounted into a container.
    pub async fn restore(&self) -> Result<()> {
        if self.copy.exists() {
            self.put(&self.original).await?;
            fs::remove_file(&self.copy)?;
        }
        Ok(())
    }

    fn other_lines(&self) -> String {
        self.original.lines().filter(|line| app_in(line).is_none()).map(|line| format!("{line}\n")).collect()
    }

    /// With the parameters of the first old app.
    fn lines_of(&self, new: &[String], weight: u32) -> String {
        new.iter().map(|address| line(address, weight, &self.apps[0].1)).collect()
    }

    async fn put(&self, list: &str) -> Result<()> {
        fs::write(&self.file, list).with_context(|| format!("cannot write {}", self.file.display()))?;
        self.reload().await
    }

    async fn reload(&self) -> Result<()> {
        let status = Command::new("sh").args(["-c", &self.reload]).status().await?;
        ensure!(status.success(), "`{}` failed", self.reload);
        Ok(())
    }
}

fn code_of(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code)
}

fn app_in(line: &str) -> Option<(String, String)> {
    let words = code_of(line).trim().strip_suffix(';')?.split_whitespace().filter(|word| !word.starts_with("weight="));
    match Vec::from_iter(words)[..] {
        ["server", address, ref parameters @ ..] if !parameters.contains(&"down") => {
            Some((address.to_owned(), parameters.iter().map(|word| format!(" {word}")).collect()))
        }
        _ => None,
    }
}

fn line(address: &str, weight: u32, parameters: &str) -> String {
    format!("server {address} weight={weight}{parameters};\n")
}

/// Of each old app and each new one.
fn weights(old: u32, new: u32, percent: u32) -> (u32, u32) {
    ((100 - percent) * new, percent * old)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_new_apps_get_their_share_between_them() {
        for (old, new, percent) in [(3, 1, 10), (3, 3, 1), (1, 2, 50)] {
            let (each_old, each_new) = weights(old, new, percent);
            assert_eq!(100 * new * each_new, percent * (old * each_old + new * each_new));
        }
    }

    #[test]
    fn only_the_servers_in_use_are_replaced() -> Result<()> {
        let (file, others) = (tempfile::NamedTempFile::new()?, "# server a:1;\nzone apps 256k;\nserver d:4 down;\n");
        fs::write(&file, format!("server b:2 weight=9 max_fails=0; # first\n{others}server c:3;\n"))?;
        let upstreams = Upstreams::open(file.path(), "true")?;
        assert_eq!((upstreams.addresses(), upstreams.other_lines()), (vec!["b:2".into(), "c:3".into()], others.into()));
        assert_eq!(upstreams.lines_of(&["e:5".into()], 7), "server e:5 weight=7 max_fails=0;\n");
        Ok(())
    }
}
