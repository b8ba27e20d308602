# A config as release 0.1.0 read it. Every later release must read it the same.
version: 1
temporal: {address: "temporal.example.com:7233", namespace: suture, taskQueue: fixes, uiUrl: "https://temporal.example.com"}
server: {listen: "0.0.0.0:8780", publicUrl: "https://suture.example.com", allowPlainHttp: true}
dataFolder: state
storage: {sqlite: suture.db}
targets:
  prod:
    kubernetes: {kubeconfig: supervisor.yaml, context: prod}
  here:
    kubernetes: {inCluster: true}
  installer:
    site: jump
    host: {folder: ~/.config/tanzu}
  aws:
    tkgi:
      api: api.tkgi.example.com
      client: suture
      clientSecret: file:tkgi.secret
      caCert: tkgi-ca.pem
      bosh: {environment: bosh.example.com, client: ops_manager, clientSecret: "env:BOSH_SECRET", caCert: bosh-ca.pem}
      clusters: {payments: prod}
users:
  alertmanager: {roles: [alerter], token: "env:ALERT_TOKEN"}
  ana:
    roles: [operator, {role: approver, targets: [prod]}]
    groups: [sre]
policy:
  approval: {expiry: 12h, remindEvery: 4h, verifiedOnly: true}
  restraint: {cooldown: 1h, maxAttempts: 2, attemptPeriod: 2d}
  limits: {attempts: 5, renewal: 1h, siteWorker: 45s, deadlines: {AwaitReconcile: 20m}}
  rules:
    - name: routine
      runbooks: [pinniped-job]
      approval: {auto: true, autoCovers: [irreversible]}
    - name: production
      targets: ["prod*"]
      approval: {quorum: 2, groups: [sre], allowOwnRun: false}
      restraint:
        maxApplying: 1
        windows:
          - {days: [sat, sun], from: "22:00", to: "04:00", zone: Europe/Berlin}
routes:
  - matchers: ['alertname="ControlPlaneStuck"', 'env=~"prod|here"']
    runbook: kapp-controller-conflict
    target: ${env}
    parameters:
      namespace: ${exported_namespace}
      cluster: ${cluster_name}
  - matchers: ['alertname="SutureHarborTlsLabel"', 'suture_target="here"']
    ignore: true
scan: {enabled: true, interval: 5m}
notifications:
  - name: on-call
    slack: file:slack-webhook.url
  - name: pager
    webhook: env:PAGER_URL
    token: file:pager.token
    events: [needs-attention, escalated]
    targets: [prod]
