# For scanning a cluster that runs CAPV: the manager's pods and their log.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: suture-scan
  namespace: capv-system
  labels: {app.kubernetes.io/name: suture}
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: suture-scan
  namespace: capv-system
  labels: {app.kubernetes.io/name: suture}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: suture-scan}
subjects:
  - {kind: ServiceAccount, name: suture, namespace: suture-system}
