//! A copy of the allow and deny lists, for apps that have no PostgreSQL.

use base::Result;
use sqlx::PgPool;
use uuid::Uuid;

use super::{Cassandra, cql, cql::LocalQuorum};
use crate::BATCH;

impl Cassandra {
    /// The entries that have those keys, each with whether it denies.
    pub(crate) async fn host_rules(&self, site: Uuid, keys: &[String]) -> Result<Vec<(bool, String)>> {
        let query = "select is_denied, host_key from @host_rule where site = ? and host_key in ?";
        self.cql.rows(query, LocalQuorum, (site, keys)).await
    }

    /// Returns whether there were any to copy.
    pub async fn copy_host_rules(&self, db: &PgPool) -> Result<bool> {
        let mut tx = db.begin().await?;
        // The lock keeps a second worker from writing an older state over a newer.
        let site =
            sqlx::query!("select site.id, hosts_copied_for from site, link_move for update of link_move skip locked");
        let Some(site) = site.fetch_optional(&mut *tx).await? else { return Ok(false) };
        if site.hosts_copied_for != Some(site.id) {
            sqlx::query!(
                "with noted as (update link_move set hosts_copied_for = $1)
                 insert into host_rule_to_copy (list, host_key) select list, host_key from host_rule",
                site.id
            )
            .execute(&mut *tx)
            .await?;
        }
        let rules = sqlx::query!(
            r#"delete from host_rule_to_copy as rule
               where id = any(array(select id from host_rule_to_copy order by id limit $1))
               returning host_key, list = 'deny' as "is_denied!",
                         exists (select from host_rule where (list, host_key) = (rule.list, rule.host_key)) as "stands!""#,
            BATCH as i64
        );
        let rules = rules.fetch_all(&mut *tx).await?;
        for (stands, statement) in [
            (true, "insert into @host_rule (site, host_key, is_denied) values (?, ?, ?)"),
            (false, "delete from @host_rule where site = ? and host_key = ? and is_denied = ?"),
        ] {
            let rows = rules
                .iter()
                .filter(|rule| rule.stands == stands)
                .map(|rule| (site.id, rule.host_key.clone(), rule.is_denied));
            let rows = Vec::from_iter(rows);
            self.cql.write_all(statement, LocalQuorum, cql::in_batches(&rows, |_, _| false, |row| row.1.len())).await?;
        }
        tx.commit().await?;
        Ok(!rules.is_empty())
    }
}
