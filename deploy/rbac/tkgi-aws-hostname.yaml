# For the tkgi-aws-hostname runbook, on a TKGI cluster that is also a Kubernetes target.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: suture-tkgi-aws-hostname
  labels: {app.kubernetes.io/name: suture}
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: suture-tkgi-aws-hostname
  labels: {app.kubernetes.io/name: suture}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: suture-tkgi-aws-hostname}
subjects:
  - {kind: ServiceAccount, name: suture, namespace: suture-system}
