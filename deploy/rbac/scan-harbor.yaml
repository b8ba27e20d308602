# For scanning a Supervisor that runs Harbor.
# Replace svc-harbor-domain-id with Harbor's namespace. Suture asks only for the metadata of
# the secrets there, but RBAC cannot say so: this right can read Harbor's private keys.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: suture-scan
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
  name: suture-scan
  namespace: svc-harbor-domain-id
  labels: {app.kubernetes.io/name: suture}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: suture-scan}
subjects:
  - {kind: ServiceAccount, name: suture, namespace: suture-system}
