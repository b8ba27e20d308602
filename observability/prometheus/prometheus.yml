global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - rules/*.yml

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["alertmanager:9093"]

scrape_configs:
  # The rules expect this job name. List every worker, those on sites too: only a site's own
  # worker can scan its targets.
  - job_name: suture
    static_configs:
      - targets: ["suture:8780"]
