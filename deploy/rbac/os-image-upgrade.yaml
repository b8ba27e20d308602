# For the os-image-upgrade runbook, on a Supervisor.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: suture-os-image-upgrade
  labels: {app.kubernetes.io/name: suture}
rules:
  - apiGroups: [cluster.x-k8s.io]
    resources: [clusters]
    verbs: [get, patch]
  - apiGroups: [cluster.x-k8s.io]
    resources: [clusterclasses]
    verbs: [get]
  - apiGroups: [cluster.x-k8s.io]
    resources: [machinedeployments, machines]
    verbs: [list]
  - apiGroups: [controlplane.cluster.x-k8s.io]
    resources: [kubeadmcontrolplanes]
    verbs: [list]
  - apiGroups: [run.tanzu.vmware.com]
    resources: [tanzukubernetesreleases, osimages]
    verbs: [list]
  - apiGroups: [kubernetes.vmware.com]
    resources: [kubernetesreleases]
    verbs: [list]
  - apiGroups: [imageregistry.vmware.com]
    resources: [clustercontentlibraryitems]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: suture-os-image-upgrade
  labels: {app.kubernetes.io/name: suture}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: suture-os-image-upgrade}
subjects:
  - {kind: ServiceAccount, name: suture, namespace: suture-system}
