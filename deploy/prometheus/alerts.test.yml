# Run by `promtool test rules`. A series has one value a minute.
rule_files:
  - alerts.yml
evaluation_interval: 1m

tests:
  - name: 96% within each target is quiet
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_app_requests_total{route="/shows", status="200"}', values: 0+100x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/shows", le="0.3"}', values: 0+96x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/shows", le="1"}', values: 0+100x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/shows", le="+Inf"}', values: 0+100x30 }
      - { series: 'zaseki_app_requests_total{route="/{code}", status="302"}', values: 0+100x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/{code}", le="0.05"}', values: 0+96x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/{code}", le="0.1"}', values: 0+100x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/{code}", le="+Inf"}', values: 0+100x30 }
    promql_expr_test:
      - eval_time: 20m
        expr: &firing count by (alertname, traffic, lane, instance) (ALERTS{alertstate="firing"})
        exp_samples: []

  - name: 94% within 300 ms is slow, however many quick redirects and probes there are
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_app_requests_total{route="/shows", status="200"}', values: 0+100x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/shows", le="0.3"}', values: 0+94x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/shows", le="1"}', values: 0+100x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/shows", le="+Inf"}', values: 0+100x30 }
      - { series: 'zaseki_app_requests_total{route="/{code}", status="302"}', values: 0+9000x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/{code}", le="0.05"}', values: 0+9000x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/{code}", le="0.3"}', values: 0+9000x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/{code}", le="+Inf"}', values: 0+9000x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/{code}", le="1"}', values: 0+9000x30 }
      - { series: 'zaseki_app_requests_total{route="/readyz", status="200"}', values: 0+9000x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/readyz", le="0.3"}', values: 0+9000x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/readyz", le="1"}', values: 0+9000x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/readyz", le="+Inf"}', values: 0+9000x30 }
    promql_expr_test:
      - eval_time: 4m
        expr: *firing
        exp_samples: []
      - eval_time: 20m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="AppSlow", traffic="app"}', value: 1 }

  - name: 94% of redirects within 50 ms is slow
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_app_requests_total{route="/{code}", status="302"}', values: 0+100x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/{code}", le="0.05"}', values: 0+94x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/{code}", le="0.1"}', values: 0+100x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/{code}", le="+Inf"}', values: 0+100x30 }
    promql_expr_test:
      - eval_time: 20m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="RedirectsSlow", traffic="redirects"}', value: 1 }

  - name: a slow store, missing caches, dropped events and stale lists each have their alert
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_link_store_seconds_bucket{le="0.05"}', values: 0+94x30 }
      - { series: 'zaseki_link_store_seconds_bucket{le="0.1"}', values: 0+100x30 }
      - { series: 'zaseki_link_store_seconds_bucket{le="+Inf"}', values: 0+100x30 }
      - { series: "zaseki_link_store_seconds_count", values: 0+100x30 }
      - { series: 'zaseki_cache_lookups_total{level="l1"}', values: 0+15000x30 }
      - { series: 'zaseki_cache_lookups_total{level="database"}', values: 0+5000x30 }
      - { series: 'zaseki_link_events_total{outcome="dropped"}', values: 0+1x30 }
      - { series: 'zaseki_link_events_total{outcome="retried"}', values: 0+5x30 }
      - { series: "zaseki_link_screening_delay_seconds", values: 10000+60x30 }
    promql_expr_test:
      - eval_time: 20m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="LinkStoreSlow"}', value: 1 }
          - { labels: '{alertname="LinkCachesMissing"}', value: 1 }
          - { labels: '{alertname="LinkEventsDropped"}', value: 1 }
          - { labels: '{alertname="KafkaRefusing"}', value: 1 }
          - { labels: '{alertname="ScreeningBehind"}', value: 1 }

  - name: a region without its store, one that is cut off, and follow-ups that pile up
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_link_store_up{instance="app-1"}', values: 0x30 }
      - { series: 'zaseki_link_replication_lag_seconds{from="east"}', values: 0+60x30 }
      - { series: 'zaseki_link_replication_lag_seconds{from="west"}', values: 1x30 }
      - { series: "zaseki_link_follow_ups_waiting", values: 2000+100x30 }
    promql_expr_test:
      - eval_time: 20m
        expr: count by (alertname, from) (ALERTS{alertstate="firing", alertname=~"Link.*"})
        exp_samples:
          - { labels: '{alertname="LinkStoreDown"}', value: 1 }
          - { labels: '{alertname="LinkRegionBehind", from="east"}', value: 1 }
          - { labels: '{alertname="LinkFollowUpsWaiting"}', value: 1 }

  - name: cold links on a quiet site, and lists half an hour old, are quiet
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_cache_lookups_total{level="database"}', values: 0+100x30 }
      - { series: 'zaseki_link_events_total{outcome="dropped"}', values: 7x30 }
      - { series: "zaseki_link_screening_delay_seconds", values: 1800x30 }
    promql_expr_test:
      - eval_time: 20m
        expr: *firing
        exp_samples: []

  - name: a few slow requests on an idle site are quiet
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_app_requests_total{route="/shows", status="200"}', values: 0+2x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/shows", le="0.3"}', values: 0+0x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/shows", le="1"}', values: 0+2x30 }
      - { series: 'zaseki_app_request_seconds_bucket{route="/shows", le="+Inf"}', values: 0+2x30 }
    promql_expr_test:
      - eval_time: 20m
        expr: *firing
        exp_samples: []

  - name: bookings that fail page although redirects are well, and the page ends after the fault
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x200 }
      - { series: 'zaseki_app_requests_total{route="/{code}", status="302"}', values: 0+900000x200 }
      - { series: 'zaseki_app_requests_total{route="/api/v1/bookings", status="201"}', values: 0+900x200 }
      - { series: 'zaseki_app_requests_total{route="/api/v1/bookings", status="503"}', values: 0x120 100+100x14 1500x65 }
    promql_expr_test:
      - eval_time: 120m
        expr: *firing
        exp_samples: []
      - eval_time: 135m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="BudgetBurningFast", traffic="app"}', value: 1 }
      - eval_time: 175m
        expr: *firing
        exp_samples: []

  - name: 0.3% of redirects failing is a ticket and no page
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x90 }
      - { series: 'zaseki_app_requests_total{route="/{code}", status="302"}', values: 0+997x90 }
      - { series: 'zaseki_app_requests_total{route="/{code}", status="503"}', values: 0+3x90 }
    promql_expr_test:
      - eval_time: 30m
        expr: *firing
        exp_samples: []
      - eval_time: 90m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="BudgetBurningSlowly", traffic="redirects"}', value: 1 }

  - name: failures within the budget, taken seats, rate limits and draining are quiet
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x90 }
      - { series: 'zaseki_app_requests_total{route="/api/v1/bookings", status="201"}', values: 0+2000x90 }
      - { series: 'zaseki_app_requests_total{route="/api/v1/bookings", status="500"}', values: 0+1x90 }
      - { series: 'zaseki_app_requests_total{route="/api/v1/bookings", status="409"}', values: 0+500x90 }
      - { series: 'zaseki_app_requests_total{route="/api/v1/bookings", status="429"}', values: 0+500x90 }
      - { series: 'zaseki_app_requests_total{route="/readyz", status="503"}', values: 0+500x90 }
    promql_expr_test:
      - eval_time: 90m
        expr: *firing
        exp_samples: []

  - name: only lasting overload pages
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_app_refusals_total{lane="holding", reason="overloaded"}', values: 0+60x30 }
      - { series: 'zaseki_app_refusals_total{lane="confirming", reason="overloaded"}', values: 0x8 5000x21 }
      - { series: 'zaseki_app_refusals_total{lane="browsing", reason="rate_limited"}', values: 0+900x30 }
    promql_expr_test:
      - eval_time: 12m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="Overloaded", lane="holding"}', value: 1 }

  - name: a restart is quiet, then one app stays down, then all
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1 0 1 1 1 0x15 }
      - { series: 'up{job="zaseki", instance="app-2"}', values: 1x9 0x10 }
    promql_expr_test:
      - eval_time: 2m
        expr: *firing
        exp_samples: []
      - eval_time: 8m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="AppDown", instance="app-1"}', value: 1 }
      - eval_time: 13m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="AllAppsDown"}', value: 1 }
          - { labels: '{alertname="AppDown", instance="app-1"}', value: 1 }
          - { labels: '{alertname="AppDown", instance="app-2"}', value: 1 }

  - name: lb is down, then well, then its probe is down
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'probe_success{job="zaseki-lb", instance="lb"}', values: 0x4 1x4 stale }
      - { series: 'up{job="zaseki-lb", instance="lb"}', values: 1x9 0x5 }
    promql_expr_test:
      - eval_time: 3m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="LbDown", instance="lb"}', value: 1 }
      - eval_time: 7m
        expr: *firing
        exp_samples: []
      - eval_time: 13m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="LbDown", instance="lb"}', value: 1 }

  - name: each shared part alerts once, and the worker only for a fault of its own
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x40 }
      - { series: 'zaseki_database_up{instance="app-1"}', values: 0x4 1x35 }
      - { series: 'zaseki_database_up{instance="app-2"}', values: 0x4 1x35 }
      - { series: 'zaseki_kv_up', values: 1x4 0x4 1x30 }
      - { series: 'zaseki_worker_up', values: 0x14 1x25 }
      - { series: 'zaseki_cache_up', values: 1x14 0x9 1x15 }
    promql_expr_test:
      - eval_time: 4m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="DatabaseDown"}', value: 1 }
      - eval_time: 9m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="KvDown"}', value: 1 }
      - eval_time: 14m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="WorkerDown"}', value: 1 }
      - eval_time: 24m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="CacheDown"}', value: 1 }
      - eval_time: 30m
        expr: *firing
        exp_samples: []

  - name: a job waits too long, and becomes a dead letter
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_queue_oldest_wait_seconds', values: 0+60x14 0x15 }
      - { series: 'zaseki_queue_dead_letters', values: 0x14 1x15 }
    promql_expr_test:
      - eval_time: 9m
        expr: *firing
        exp_samples: []
      - eval_time: 14m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="QueueStuck"}', value: 1 }
      - eval_time: 25m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="DeadLetters"}', value: 1 }

  - name: a standby falls behind, and then goes
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_database_replication_lag_seconds', values: 1x4 45x9 0x15 }
      - { series: 'zaseki_database_standbys', values: 1x14 0x15 }
    promql_expr_test:
      - eval_time: 4m
        expr: *firing
        exp_samples: []
      - eval_time: 14m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="ReplicationLagging"}', value: 1 }
      - eval_time: 20m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="StandbyLost"}', value: 1 }

  - name: a site that never had a standby is quiet
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x30 }
      - { series: 'zaseki_database_standbys', values: 0x30 }
    promql_expr_test:
      - eval_time: 20m
        expr: *firing
        exp_samples: []

  - name: a backup that is a day late is missed until one is taken
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x40 }
      - { series: 'zaseki_backup_age_seconds', values: 93000+60x24 0+60x15 }
    promql_expr_test:
      - eval_time: 9m
        expr: *firing
        exp_samples: []
      - eval_time: 20m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="BackupMissing"}', value: 1 }
      - eval_time: 30m
        expr: *firing
        exp_samples: []

  - name: one deferred letter is quiet, and many raise a ticket
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x160 }
      - { series: 'zaseki_queue_deferred', values: 1x79 50x80 }
    promql_expr_test:
      - eval_time: 75m
        expr: *firing
        exp_samples: []
      - eval_time: 150m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="JobsDeferred"}', value: 1 }

  - name: archiving fails, a disk fills, and the certificate nears its end
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x60 }
      - { series: 'zaseki_database_archiving_fails', values: 0x19 1x40 }
      - { series: 'node_filesystem_avail_bytes{job="zaseki-machine", fstype="ext4", instance="a"}', values: 50x19 5x40 }
      - { series: 'node_filesystem_size_bytes{job="zaseki-machine", fstype="ext4", instance="a"}', values: 100x60 }
      - { series: 'probe_ssl_earliest_cert_expiry{job="zaseki-lb", instance="lb"}', values: 865200x60 }
    promql_expr_test:
      - eval_time: 19m
        expr: *firing
        exp_samples: []
      - eval_time: 50m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="ArchivingFails"}', value: 1 }
          - { labels: '{alertname="DiskFilling", instance="a"}', value: 1 }
          - { labels: '{alertname="CertificateExpiring", instance="lb"}', value: 1 }

  - name: a concern, an unsent refund and a missed comparison each raise a ticket until they end
    interval: 1m
    input_series:
      - { series: 'up{job="zaseki", instance="app-1"}', values: 1x40 }
      - { series: 'zaseki_money_concerns', values: 0x9 1x14 0x15 }
      - { series: 'zaseki_money_refund_wait_seconds', values: 3000+60x24 0x15 }
      - { series: 'zaseki_money_comparison_age_seconds', values: 93000+60x24 0+60x15 }
    promql_expr_test:
      - eval_time: 9m
        expr: *firing
        exp_samples: []
      - eval_time: 20m
        expr: *firing
        exp_samples:
          - { labels: '{alertname="MoneyNeedsAttention"}', value: 1 }
          - { labels: '{alertname="RefundsUnsent"}', value: 1 }
          - { labels: '{alertname="LedgerNotCompared"}', value: 1 }
      - eval_time: 30m
        expr: *firing
        exp_samples: []
