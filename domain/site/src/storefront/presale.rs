//! A customer gives a presale's code, and is then shown the sale as it stands for them.

use base::{Error, Result, actor::Actor, ids::PerformanceId, msg};
use chrono::{DateTime, Utc};
use ticketing::{
    orders::Pass,
    pricing::discount::fold,
    programme::{Performance, Sale},
};
use uuid::Uuid;

use super::{Snapshot, Storefront};

/// All that a code changes on a map. Those who have the same share one live feed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    at: DateTime<Utc>,
    block: Option<String>,
}

impl Opening {
    /// None for a code that is spent.
    pub fn of(pass: &Pass) -> Option<Self> {
        (!pass.is_spent).then(|| Self { at: pass.opens_at, block: pass.block.clone() })
    }
}

impl Storefront {
    /// What a code that was typed is still good for, among `dates`: one pass at least. A wrong one counts as a guess.
    pub async fn try_presale_code(
        &self,
        viewer: Option<Actor>,
        dates: &[PerformanceId],
        typed: &str,
    ) -> Result<Vec<Pass>> {
        let look_up = async {
            let mut passes = Pass::all(&self.db, dates, Some(&fold(typed)), &[]).await?;
            passes.first().ok_or_else(|| Error::invalid("code", msg!("presale-code-not-valid")))?.require_unspent()?;
            passes.retain(|pass| !pass.is_spent);
            Ok(passes)
        };
        self.guessing(viewer, look_up).await
    }

    /// Of the codes that a browser has kept, the one that counts. Once the sale is open, only one with a block does, so
    /// the orders of those who came to a presale are batched like any other.
    pub async fn kept_pass(&self, id: PerformanceId, tokens: &[Uuid]) -> Result<Option<Pass>> {
        if tokens.is_empty() {
            return Ok(None);
        }
        let is_early = is_early(&self.snapshots.performance(id).await?);
        let passes = Pass::all(&self.db, &[id], None, tokens).await?;
        Ok(passes.into_iter().find(|pass| is_early || pass.block.is_some()))
    }

    /// For whoever has such a code, the sale opens with the presale, and from then on its block's seats are free.
    /// No cache keeps the result.
    pub async fn opened(&self, mut snapshot: Snapshot, opening: Option<&Opening>) -> Result<Snapshot> {
        let Some(Opening { at, block }) = opening else { return Ok(snapshot) };
        let performance = &mut snapshot.performance;
        let at = performance.hall.time_zone.at(*at);
        performance.terms.sale_opens_at = performance.terms.sale_opens_at.map(|sale| sale.min(at));
        if let Some(block) = block.as_ref().filter(|_| at.utc() <= performance.as_of) {
            snapshot.availability = snapshot.availability.opening(&self.db, performance, block).await?;
        }
        Ok(Snapshot { is_personal: true, ..snapshot })
    }
}

/// A pause hides that the sale has yet to open.
fn is_early(performance: &Performance) -> bool {
    matches!(performance.sale(), Sale::OpensAt(_) | Sale::Paused)
}
