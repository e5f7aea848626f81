//! One token bucket. `bucket.lua` is the same arithmetic, run inside kv.

#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub name: &'static str,
    pub burst: f64,
    pub per_second: f64,
}

impl Rate {
    pub(super) fn scaled(self, scale: f64) -> Self {
        Self { burst: (self.burst * scale).max(1.0), per_second: self.per_second * scale, ..self }
    }
}

/// Kept as what has been taken, so that a bucket which is not stored is a full one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bucket {
    taken: f64,
    at: f64,
}

impl Bucket {
    /// Returns 0 if there was a token, or else the seconds until there is.
    pub fn take(&mut self, rate: Rate, now: f64) -> f64 {
        let taken = (self.taken - (now - self.at).max(0.0) * rate.per_second).max(0.0) + 1.0;
        if taken > rate.burst {
            return (taken - rate.burst) / rate.per_second;
        }
        *self = Self { taken, at: now };
        0.0
    }

    pub(super) fn give_back(&mut self) {
        self.taken -= 1.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_then_only_the_steady_rate() {
        let (rate, mut bucket) = (Rate { name: "test", burst: 3.0, per_second: 0.5 }, Bucket::default());
        let waits = [0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 2.0, 100.0].map(|now| bucket.take(rate, now));
        assert_eq!(waits, [0.0, 0.0, 0.0, 2.0, 1.0, 0.0, 2.0, 0.0]);
    }
}
