# docs/server/runbook.md has a section for each alert. `page` means now, and `ticket` the next working day.
groups:
  # Redirects are counted apart, or their numbers would hide any failure to book.
  - name: zaseki-traffic
    rules:
      - record: traffic:requests:rate5m
        labels: { traffic: app }
        expr: >-
          sum(rate(zaseki_app_requests_total{route!~"/[{]code[}]|/healthz|/readyz.*|/metrics"}[5m]))
      - record: traffic:requests:rate5m
        labels: { traffic: redirects }
        expr: >-
          sum(rate(zaseki_app_requests_total{route="/{code}"}[5m]))
      - record: traffic:failures:rate5m
        labels: { traffic: app }
        expr: >-
          sum(rate(zaseki_app_requests_total{route!~"/[{]code[}]|/healthz|/readyz.*|/metrics", status=~"5.."}[5m])) or vector(0)
      - record: traffic:failures:rate5m
        labels: { traffic: redirects }
        expr: >-
          sum(rate(zaseki_app_requests_total{route="/{code}", status=~"5.."}[5m])) or vector(0)
      - record: traffic:seconds:p95
        labels: { traffic: app }
        expr: >-
          histogram_quantile(0.95, sum by (le) (rate(zaseki_app_request_seconds_bucket{route!~"/[{]code[}]|/healthz|/readyz.*|/metrics"}[5m])))
      - record: traffic:seconds:p95
        labels: { traffic: redirects }
        expr: >-
          histogram_quantile(0.95, sum by (le) (rate(zaseki_app_request_seconds_bucket{route="/{code}"}[5m])))

      # At a burn rate of 1, the 0.1% of requests that may fail lasts exactly its 30 days.
      - record: traffic:burn:5m
        expr: traffic:failures:rate5m / traffic:requests:rate5m / 0.001
      - record: traffic:burn:30m
        expr: sum_over_time(traffic:failures:rate5m[30m]) / sum_over_time(traffic:requests:rate5m[30m]) / 0.001
      - record: traffic:burn:1h
        expr: sum_over_time(traffic:failures:rate5m[1h]) / sum_over_time(traffic:requests:rate5m[1h]) / 0.001
      - record: traffic:burn:6h
        expr: sum_over_time(traffic:failures:rate5m[6h]) / sum_over_time(traffic:requests:rate5m[6h]) / 0.001
      - record: traffic:burn:3d
        expr: sum_over_time(traffic:failures:rate5m[3d]) / sum_over_time(traffic:requests:rate5m[3d]) / 0.001

  # Each target is a bucket's edge, so the estimate of p95 crosses it exactly when the true one does.
  - name: zaseki-targets
    rules:
      # Below 60 requests in five minutes, a few slow uploads would be the p95.
      - alert: AppSlow
        expr: traffic:seconds:p95{traffic="app"} > 0.3 and traffic:requests:rate5m > 0.2
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "Pages and the API are missing their target, a p95 of 300 ms."

      - alert: RedirectsSlow
        expr: traffic:seconds:p95{traffic="redirects"} > 0.05 and traffic:requests:rate5m > 0.2
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "Redirects are missing their target, a p95 of 50 ms."

      # 2% of the budget in an hour, or 5% in six. The short window ends the alert soon after the fault.
      - alert: BudgetBurningFast
        expr: (traffic:burn:1h > 14.4 and traffic:burn:5m > 14.4) or (traffic:burn:6h > 6 and traffic:burn:30m > 6)
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "Failures ({{ $labels.traffic }}) will spend the 99.9% budget within five days."

      - alert: BudgetBurningSlowly
        expr: traffic:burn:3d > 1 and traffic:burn:6h > 1
        for: 1h
        labels: { severity: ticket }
        annotations:
          summary: "Failures ({{ $labels.traffic }}) are running above the 99.9% budget."

      # Rate limits and the waiting room refuse by design, and a sale's first seconds may overflow.
      - alert: Overloaded
        expr: sum by (lane) (rate(zaseki_app_refusals_total{reason="overloaded"}[2m])) > 0.5
        for: 3m
        labels: { severity: page }
        annotations:
          summary: "The {{ $labels.lane }} lane keeps refusing requests for overload."

  - name: zaseki-links
    rules:
      - alert: LinkStoreDown
        expr: min(zaseki_link_store_up) == 0 unless min(zaseki_database_up) == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "An app cannot read its link store, so links that no cache has answer 503."

      - alert: LinkRegionBehind
        expr: max by (from) (zaseki_link_replication_lag_seconds) > 30
        for: 2m
        labels: { severity: ticket }
        annotations:
          summary: "Links from {{ $labels.from }} are not arriving in another region."

      - alert: LinkFollowUpsWaiting
        expr: min_over_time(max(zaseki_link_follow_ups_waiting)[15m:1m]) > 1000
        labels: { severity: ticket }
        annotations:
          summary: "The worker is behind with auditing, screening and purging the links in Cassandra."

      - alert: LinkStoreSlow
        expr: >-
          histogram_quantile(0.95, sum by (le) (rate(zaseki_link_store_seconds_bucket[5m]))) > 0.05
          and sum(rate(zaseki_link_store_seconds_count[5m])) > 0.2
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "Reading a link from its store takes longer than a redirect may, at the p95."

      # On a quiet site most links are cold, and that costs nothing.
      - alert: LinkCachesMissing
        expr: >-
          sum(rate(zaseki_cache_lookups_total{level="database"}[5m])) > 50
          and sum(rate(zaseki_cache_lookups_total{level="database"}[5m])) / sum(rate(zaseki_cache_lookups_total[5m])) > 0.2
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "The caches answer fewer than 80% of the lookups of links."

      - alert: LinkEventsDropped
        expr: sum(rate(zaseki_link_events_total{outcome="dropped"}[10m])) > 0
        labels: { severity: ticket }
        annotations:
          summary: "Kafka is not keeping up, and link events are being dropped."

      - alert: KafkaRefusing
        expr: sum(rate(zaseki_link_events_total{outcome="retried"}[5m])) > 0
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "Kafka takes no link events. They wait in memory, and are lost if an app restarts."

      - alert: ScreeningBehind
        expr: max(zaseki_link_screening_delay_seconds) > 3 * 3600
        labels: { severity: ticket }
        annotations:
          summary: "Web Risk's lists are more than three hours old, or screening has stood still for that long."

  # Every app reports the shared parts. A part is down if any app cannot reach it.
  - name: zaseki-parts
    rules:
      - alert: LbDown
        expr: probe_success{job="zaseki-lb"} == 0 or up{job="zaseki-lb"} == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "The site does not answer through lb, or its probe is not running."

      - alert: AllAppsDown
        expr: absent(up{job="zaseki"} == 1)
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "No app answers."

      - alert: AppDown
        expr: up{job="zaseki"} == 0
        for: 2m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: DatabaseDown
        expr: min(zaseki_database_up) == 0
        for: 30s
        labels: { severity: page }
        annotations:
          summary: "The database is unreachable. Nothing can be booked."

      - alert: KvDown
        expr: min(zaseki_kv_up) == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "kv is unreachable. Nobody can sign in, and mail waits."

      - alert: CacheDown
        expr: min(zaseki_cache_up) == 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "cache is unreachable. Links are read from the database."

      # Without the database or kv it cannot work, and those have their own alerts.
      - alert: WorkerDown
        expr: max(zaseki_worker_up) == 0 unless (min(zaseki_database_up) == 0 or min(zaseki_kv_up) == 0)
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "No worker is running. Mail and waiting lists have stopped."

      # A job that fails by its own fault does not count, nor does a mass mailing that is moving.
      - alert: QueueStuck
        expr: max(zaseki_queue_oldest_wait_seconds) > 300
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "A job has waited for more than five minutes."

      - alert: JobsDeferred
        expr: max(zaseki_queue_deferred) > 20
        for: 1h
        labels: { severity: ticket }
        annotations:
          summary: "Many jobs keep failing, or wait for a newer worker."

      - alert: DeadLetters
        expr: max(zaseki_queue_dead_letters) > 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "Jobs have been given up on, and wait for staff."

      - alert: ReplicationLagging
        expr: max(zaseki_database_replication_lag_seconds) > 30
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "A standby is more than 30 seconds behind."

      # A standby that has gone reports no lag at all.
      - alert: StandbyLost
        expr: max(zaseki_database_standbys) < max(max_over_time(zaseki_database_standbys[1d]))
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "The database has fewer standbys than it had within the last day."

  - name: zaseki-money
    rules:
      - alert: MoneyNeedsAttention
        expr: max(zaseki_money_concerns) > 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "A failed refund, a dispute or money that fits no order waits at /admin/attention."

      # At 20 a second, the refunds of the largest hall are sent within the hour.
      - alert: RefundsUnsent
        expr: max(zaseki_money_refund_wait_seconds) > 3600
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "A refund has waited for more than an hour to reach Stripe."

      - alert: LedgerNotCompared
        expr: min(zaseki_money_comparison_age_seconds) > 26 * 3600
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "The ledger has not been compared with Stripe for more than a day."

  - name: zaseki-upkeep
    rules:
      - alert: BackupMissing
        expr: min(zaseki_backup_age_seconds) > 26 * 3600
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "No backup has succeeded for more than a day."

      - alert: ArchivingFails
        expr: max(zaseki_database_archiving_fails) == 1
        for: 15m
        labels: { severity: page }
        annotations:
          summary: "PostgreSQL cannot archive its log, which will fill its disk."

      - alert: DiskFilling
        expr: >-
          node_filesystem_avail_bytes{job="zaseki-machine", fstype!~"tmpfs|squashfs|overlay"} / node_filesystem_size_bytes < 0.1
        for: 10m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.mountpoint }} on {{ $labels.instance }} is more than 90% full."

      - alert: CertificateExpiring
        expr: probe_ssl_earliest_cert_expiry{job="zaseki-lb"} - time() < 10 * 86400
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "The site's certificate expires within ten days."
