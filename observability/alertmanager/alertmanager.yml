route:
  receiver: people
  group_by: [alertname, suture_target]
  group_wait: 10s
  group_interval: 1m
  repeat_interval: 4h
  routes:
    - receiver: suture
      matchers:
        - remediation="suture"
      # Repeats are harmless, and one of them starts the next run once a cooldown is over.
      repeat_interval: 15m
      continue: true
    - receiver: suture
      matchers:
        - alertname="KubeJobFailed"
        - namespace="pinniped-supervisor"
        - job_name="pinniped-post-deploy-job"
      repeat_interval: 15m
      continue: true
    # People hear of every alert, whether or not Suture does.
    - receiver: people

receivers:
  # Add your pager or chat here.
  - name: people
  - name: suture
    webhook_configs:
      # Leave max_alerts unset: the alerts that it cuts off are never sent.
      - url: http://suture:8780/api/v1/alerts
        send_resolved: true
        http_config:
          authorization:
            credentials_file: /run/secrets/suture_alert_token
