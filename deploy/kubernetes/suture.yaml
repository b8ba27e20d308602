# The worker's config in Kubernetes. Temporal and PostgreSQL are yours to provide.
version: 1

temporal:
  address: temporal-frontend.temporal:7233
  namespace: suture

server:
  # Tokens cross the pod network in the clear. Set tls here, or rely on a mesh that encrypts it.
  listen: 0.0.0.0:8780
  allowPlainHttp: true

dataFolder: /tmp/suture

storage:
  postgres:
    url: jdbc:postgresql://postgres.suture-system:5432/suture
    user: suture
    password: file:/run/secrets/suture/database-password

targets:
  local:
    kubernetes:
      inCluster: true

users:
  admin:
    roles: [admin]
    token: file:/run/secrets/suture/admin-token
  alertmanager:
    roles: [alerter]
    token: file:/run/secrets/suture/alert-token
