//! Sharing an app's live maps among those who ask. An address may have a part of what is still free,
//! so a school gets a thousand, and those who take all that they can leave room for the rest.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use base::{Error, Result};
use ipnet::IpNet;

/// For one app. More are refused, and their maps work as they do without JavaScript.
const MOST_VIEWERS: usize = 10_000;

pub struct Places {
    scale: f64,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    all: usize,
    by_network: HashMap<IpNet, usize>,
}

/// Free again once it is dropped.
pub struct Place {
    places: Arc<Places>,
    address: IpAddr,
}

impl Places {
    /// `scale` multiplies every share, as it does the token buckets.
    pub fn new(scale: f64) -> Arc<Self> {
        Arc::new(Self { scale, taken: Mutex::default() })
    }

    pub fn take(self: &Arc<Self>, address: IpAddr) -> Result<Place> {
        let mut taken = self.lock();
        let free = MOST_VIEWERS - taken.all;
        if free == 0 {
            return Err(Error::Overloaded);
        }
        let held = |network| taken.by_network.get(&network).copied().unwrap_or_default();
        if shares(address).any(|(network, share)| held(network) as f64 >= free as f64 * share * self.scale) {
            return Err(Error::RateLimited { seconds: 30 });
        }
        taken.all += 1;
        shares(address).for_each(|(network, _)| *taken.by_network.entry(network).or_default() += 1);
        Ok(Place { places: self.clone(), address })
    }

    pub fn taken(&self) -> usize {
        self.lock().all
    }

    fn lock(&self) -> MutexGuard<'_, Taken> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = self.places.lock();
        taken.all -= 1;
        for (network, _) in shares(self.address) {
            if let Some(held @ 2..) = taken.by_network.remove(&network) {
                taken.by_network.insert(network, held - 1);
            }
        }
    }
}

/// One subscriber, and the block around it: with IPv6, one person can have the whole of that.
fn shares(address: IpAddr) -> impl Iterator<Item = (IpNet, f64)> {
    let address = address.to_canonical();
    let prefixes = if address.is_ipv4() { [32, 24] } else { [64, 48] };
    prefixes.map(|prefix| IpNet::new_assert(address, prefix).trunc()).into_iter().zip([0.125, 0.5])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grab(places: &Arc<Places>, address: impl Fn(usize) -> String) -> Vec<Place> {
        (0..MOST_VIEWERS).filter_map(|number| places.take(address(number).parse().unwrap()).ok()).collect()
    }

    #[test]
    fn a_school_gets_a_thousand_maps_and_twenty_greedy_addresses_leave_room_for_others() {
        let places = Places::new(1.0);

        let greedy: Vec<_> = (0..20).map(|host| grab(&places, |_| format!("10.{host}.0.1"))).collect();

        assert_eq!(greedy[0].len(), 1_112);
        assert!(grab(&places, |number| format!("11.{}.{}.1", number / 256, number % 256)).len() > 900);
        drop(greedy);
        assert_eq!((places.taken(), places.lock().by_network.len()), (0, 0));
    }

    #[test]
    fn the_many_addresses_of_one_ipv6_subscriber_get_a_third_at_most() {
        let places = Places::new(1.0);

        assert_eq!(grab(&places, |number| format!("2001:db8:0:0::{number:x}")).len(), 1_112);
        assert_eq!(grab(&places, |number| format!("2001:db8:0:{number:x}::1")).len(), 3_334);
    }
}
