global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: hotboard
    static_configs:
      # One entry for each `hotboard start` or `serve`: its HOST and HOTBOARD_METRICS_PORT.
      - targets: ["127.0.0.1:9464"]
