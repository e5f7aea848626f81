//! Breaks up to three things at once, and mends them. Its seed decides what, though not where in a request it lands.

use std::{fs::File, io::Write, sync::atomic::Ordering::Relaxed, thread::sleep, time::Duration};

use anyhow::{Context, Result};
use fastrand::Rng;

use super::{
    crowd::Crowd,
    site::{Part, Site},
};
use crate::{
    drill::ground::Ground,
    signals::{Frozen, children_of, freeze},
    wait::until,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Kill,
    Freeze,
    Cut,
    CutOneWay,
    Delay,
    FailOver,
    SkewClock,
    FillDisk,
}

pub const KINDS: [Kind; 8] = [
    Kind::Kill,
    Kind::Freeze,
    Kind::Cut,
    Kind::CutOneWay,
    Kind::Delay,
    Kind::FailOver,
    Kind::SkewClock,
    Kind::FillDisk,
];

/// What a mending must undo, besides cuts and deaths.
#[derive(Default)]
struct Damage {
    frozen: Vec<Frozen>,
    delayed: Vec<Part>,
    full: Option<Part>,
}

pub struct Nemesis {
    pub faults: usize,
    rng: Rng,
    /// The kinds that have not been used yet come first.
    unused: Vec<Kind>,
    log: File,
}

impl Nemesis {
    pub fn new(ground: &Ground, seed: u64) -> Result<Self> {
        Ok(Self { faults: 0, rng: Rng::with_seed(seed), unused: KINDS.into(), log: ground.log("nemesis")? })
    }

    /// Returns once the sale has gone on for a while.
    pub fn strike(&mut self, site: &mut Site, crowd: &Crowd) -> Result<()> {
        let mut kinds = Vec::from_iter((0..self.rng.usize(1..=3)).map(|_| self.next_kind()));
        // Before the others, since whoever promotes a standby first makes sure that it has everything.
        kinds.sort_by_key(|kind| *kind != Kind::FailOver);
        kinds.dedup_by(|a, b| a == b && *a == Kind::FailOver);
        let mut damage = Damage::default();
        for kind in kinds {
            let began = crowd.history.now();
            let what =
                self.inflict(kind, site, &mut damage).with_context(|| format!("the nemesis could not {kind:?}"))?;
            writeln!(self.log, "{began} {kind:?} {what}")?;
            self.faults += 1;
            sleep(Duration::from_millis(self.rng.u64(..500)));
        }
        // One in ten outlasts the apps' patience with every part.
        sleep(Duration::from_millis(if self.rng.u8(..10) == 0 { 8_000 } else { self.rng.u64(300..2_500) }));

        writeln!(self.log, "{} mending", crowd.history.now())?;
        mend(site, damage)?;
        let booked = crowd.booked.load(Relaxed);
        until("the sale goes on", || Ok(crowd.booked.load(Relaxed) > booked + 10 || crowd.is_over.load(Relaxed)))?;
        writeln!(self.log, "{} selling", crowd.history.now())?;
        sleep(Duration::from_millis(self.rng.u64(1_000..5_000)));
        Ok(())
    }

    fn next_kind(&mut self) -> Kind {
        // A failover stops every write until the old primary has come back as the standby, so it is rare.
        let is_kept = |kind: Kind, rng: &mut Rng| kind != Kind::FailOver || rng.u8(..4) == 0;
        while self.unused.is_empty() {
            let kind = KINDS[self.rng.usize(..KINDS.len())];
            self.unused.extend(is_kept(kind, &mut self.rng).then_some(kind));
        }
        self.unused.swap_remove(self.rng.usize(..self.unused.len()))
    }

    fn inflict(&mut self, kind: Kind, site: &mut Site, damage: &mut Damage) -> Result<String> {
        let (mut part, (from, to)) = (Part::ALL[self.rng.usize(..Part::ALL.len())], self.two_that_talk(site));
        match kind {
            Kind::Kill => {
                // The stand-in would forget its payments, which Stripe does not.
                part = if part == Part::Stripe { site.primary() } else { part };
                site.kill(part);
            }
            Kind::Freeze => {
                if let Some(pid) = site.pid(part) {
                    damage.frozen.extend(freeze(pid));
                    damage.frozen.extend(children_of(pid).into_iter().flatten().flat_map(freeze));
                }
            }
            Kind::Cut | Kind::CutOneWay => {
                site.network.cut(site.host(from), site.host(to))?;
                if kind == Kind::Cut {
                    site.network.cut(site.host(to), site.host(from))?;
                }
                return Ok(format!("{from:?} from {to:?}"));
            }
            Kind::Delay => {
                site.network.delay(site.host(part))?;
                damage.delayed.push(part);
            }
            Kind::FailOver => {
                site.mend()?;
                site.fail_over()?;
                part = site.primary();
            }
            Kind::SkewClock => {
                let seconds = [-7_200, -600, -45, 45, 600, 7_200][self.rng.usize(..6)];
                return site.set_clock(seconds).map(|()| format!("by {seconds} s"));
            }
            Kind::FillDisk => {
                part = *damage.full.insert(site.primary());
                site.database.fill_disk(site.host(part))?;
            }
        }
        Ok(format!("{part:?}"))
    }

    fn two_that_talk(&mut self, site: &Site) -> (Part, Part) {
        let (app, primary) = (Part::APPS[self.rng.usize(..3)], site.primary());
        let client = if self.rng.u8(..4) == 0 { Part::Worker } else { app };
        let pairs = [
            (client, primary),
            (client, primary),
            (client, Part::Kv),
            (client, Part::Stripe),
            (Part::Lb, app),
            (Part::Stripe, Part::Lb),
            (site.standby(), primary),
        ];
        let (one, other) = pairs[self.rng.usize(..pairs.len())];
        if self.rng.bool() { (one, other) } else { (other, one) }
    }
}

fn mend(site: &mut Site, Damage { frozen, delayed, full }: Damage) -> Result<()> {
    drop(frozen);
    site.network.heal()?;
    delayed.into_iter().try_for_each(|part| site.network.hurry(site.host(part)))?;
    full.into_iter().try_for_each(|part| site.database.free_disk(site.host(part)))?;
    site.set_clock(0)?;
    site.mend()
}
