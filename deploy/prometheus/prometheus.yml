global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["127.0.0.1:9093"]

scrape_configs:
  # Each app by its own port: lb does not pass /metrics on.
  - job_name: zaseki
    static_configs:
      - targets: ["127.0.0.1:3001"]
        labels: { instance: app-1 }
      - targets: ["127.0.0.1:3002"]
        labels: { instance: app-2 }
      - targets: ["127.0.0.1:3003"]
        labels: { instance: app-3 }

  # No app can see that lb is down, so the blackbox exporter visits the site as a customer would.
  - job_name: zaseki-lb
    metrics_path: /probe
    params:
      module: [http_2xx]
      target: ["https://tickets.example.org/healthz"]
    static_configs:
      - targets: ["127.0.0.1:9115"]
        labels: { instance: lb }

  # The node exporter, for the disks. Add the database's machine, if it has its own.
  - job_name: zaseki-machine
    static_configs:
      - targets: ["127.0.0.1:9100"]
