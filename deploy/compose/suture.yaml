# The worker's config under Docker Compose.
version: 1

temporal:
  address: temporal:7233
  namespace: suture
  uiUrl: http://127.0.0.1:8233

server:
  # The port is published on the host's loopback only.
  listen: 0.0.0.0:8780
  allowPlainHttp: true
  publicUrl: http://127.0.0.1:8780

dataFolder: /tmp/suture

storage:
  postgres:
    url: jdbc:postgresql://postgres:5432/suture
    user: suture
    password: env:SUTURE_DB_PASSWORD

targets:
  main:
    kubernetes:
      kubeconfig: /credentials/kubeconfig

users:
  admin:
    roles: [admin]
    token: env:SUTURE_ADMIN_TOKEN
  alertmanager:
    roles: [alerter]
    token: env:SUTURE_ALERT_TOKEN
