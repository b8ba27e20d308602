# For the capv-datacenter runbook, on a bootstrap or management cluster.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: suture-capv-datacenter
  labels: {app.kubernetes.io/name: suture}
rules:
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    resources: [vsphereclusters]
    verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: suture-capv-datacenter
  labels: {app.kubernetes.io/name: suture}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: suture-capv-datacenter}
subjects:
  - {kind: ServiceAccount, name: suture, namespace: suture-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: suture-capv-datacenter
  namespace: capv-system
  labels: {app.kubernetes.io/name: suture}
rules:
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [capv-controller-manager]
    verbs: [get, patch]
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
  name: suture-capv-datacenter
  namespace: capv-system
  labels: {app.kubernetes.io/name: suture}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: suture-capv-datacenter}
subjects:
  - {kind: ServiceAccount, name: suture, namespace: suture-system}
