# For the harbor-tls-label runbook, on a Supervisor.
# Replace svc-harbor-domain-id with Harbor's namespace. Suture asks only for the metadata of
# the secrets there, but RBAC cannot say so: this right can read Harbor's private keys.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: suture-harbor-tls-label
  labels: {app.kubernetes.io/name: suture}
rules:
  - apiGroups: [packaging.carvel.dev]
    resources: [packageinstalls]
    verbs: [list]
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list]
  - apiGroups: [controlplane.cluster.x-k8s.io]
    resources: [kubeadmcontrolplanes]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: suture-harbor-tls-label
  labels: {app.kubernetes.io/name: suture}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: suture-harbor-tls-label}
subjects:
  - {kind: ServiceAccount, name: suture, namespace: suture-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: suture-harbor-tls-label
  namespace: vmware-system-supervisor-services
  labels: {app.kubernetes.io/name: suture}
rules:
  - apiGroups: [packaging.carvel.dev]
    resources: [packageinstalls]
    verbs: [get, list, patch]
  - apiGroups: [kappctrl.k14s.io]
    resources: [apps]
    verbs: [get]
  # Overlays: those already attached are read, and Suture's own is created and taken back.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: suture-harbor-tls-label
  namespace: vmware-system-supervisor-services
  labels: {app.kubernetes.io/name: suture}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: suture-harbor-tls-label}
subjects:
  - {kind: ServiceAccount, name: suture, namespace: suture-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: suture-harbor-tls-label
  namespace: svc-harbor-domain-id
  labels: {app.kubernetes.io/name: suture}
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: suture-harbor-tls-label
  namespace: svc-harbor-domain-id
  labels: {app.kubernetes.io/name: suture}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: suture-harbor-tls-label}
subjects:
  - {kind: ServiceAccount, name: suture, namespace: suture-system}
