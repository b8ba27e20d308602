apiVersion: 1
providers:
  - name: suture
    type: file
    options:
      path: /etc/grafana/dashboards
