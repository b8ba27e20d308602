# For the kapp-controller-conflict runbook, on a Supervisor. Any namespace may hold a cluster, so this
# is bound in all of them, where it can read any secret by name. To narrow that, bind the role with
# a RoleBinding in each vSphere Namespace instead.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: suture-kapp-controller-conflict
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
  - apiGroups: [cluster.x-k8s.io]
    resources: [clusters]
    verbs: [get]
  - apiGroups: [cluster.x-k8s.io]
    resources: [machines]
    verbs: [list]
  - apiGroups: [controlplane.cluster.x-k8s.io]
    resources: [kubeadmcontrolplanes]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: suture-kapp-controller-conflict
  labels: {app.kubernetes.io/name: suture}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: suture-kapp-controller-conflict}
subjects:
  - {kind: ServiceAccount, name: suture, namespace: suture-system}
